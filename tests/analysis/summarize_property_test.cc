// Random profiles, set against a model that knows each event's parent because it made them.

#include <algorithm>
#include <map>
#include <random>

#include "base/text/text.h"
#include "perfkit/analysis/summarize.h"
#include "support/raw_profile.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

struct Made {
  std::string kind;
  std::string label;
  uint32_t thread;
  uint64_t first;
  uint64_t second;  // As in the file.
  uint64_t written_at;
  uint64_t self = 0;
  std::string own_item;  // What its argument names, if it has one.
  std::string item;      // That, or else the item of the nearest interval around it.
};

class Maker {
 public:
  explicit Maker(uint32_t seed) : random_(seed) {}

  uint64_t Below(uint64_t bound) { return random_() % bound; }

  std::vector<Made> Events() {
    for (uint32_t thread = 0, count = 1 + static_cast<uint32_t>(Below(4)); thread < count;
         ++thread) {
      uint64_t now = Below(uint64_t{1} << 40);
      for (uint64_t roots = 1 + Below(6); roots > 0; --roots)
        AddInterval(thread * 1000, 0, std::string(kUnattributedLabel), now);
    }
    std::ranges::stable_sort(events_, {}, &Made::written_at);
    return events_;
  }

 private:
  std::string Label() { return Cat("label ", Below(6)); }

  // Returns its length. A child may start or end exactly with its parent.
  uint64_t AddInterval(uint32_t thread, int depth, const std::string& outer_item, uint64_t& now) {
    constexpr std::array kKinds = {"Query",
                                   "GenericActivity",
                                   "QueryBlocked",
                                   "IncrementalLoadResult",
                                   "IncrementalResultHashing",
                                   "LLVM Pass"};
    const std::string own_item = Below(3) == 0 ? Cat("demo::m", Below(2), "::f", Below(3)) : "";
    const std::string& item = own_item.empty() ? outer_item : own_item;
    const uint64_t start = now += Below(3);
    uint64_t in_children = 0;
    for (uint64_t children = depth < 5 ? Below(4) : 0; children > 0; --children) {
      in_children += AddInterval(thread, depth + 1, item, now);
    }
    if (Below(2) == 0)
      events_.push_back({"QueryCacheHit", Label(), thread, now, RawProfile::kInstant, now});
    if (Below(20) == 0)
      events_.push_back(
          {"QueryCacheHitCount", Label(), thread, Below(9), RawProfile::kInteger, now});
    now += Below(3) * Below(1000) + (now == start ? 1 : 0);
    events_.push_back({kKinds[Below(kKinds.size())], Label(), thread, start, now, now,
                       now - start - in_children, own_item, item});
    return now - start;
  }

  std::mt19937_64 random_;
  std::vector<Made> events_;
};

// Spells each label in one of the ways that rustc does.
std::string Encode(const std::vector<Made>& events, Maker& maker) {
  RawProfile raw(8 + static_cast<uint32_t>(maker.Below(2)),
                 R"({"start_time":1,"process_id":2,"cmd":"rustc --crate-name demo "})");
  for (const Made& event : events) {
    uint64_t id = raw.String(event.label);
    if (!event.own_item.empty() || maker.Below(2) == 0) {
      id = raw.String(
          Cat(raw.Reference(id), "\x1E", event.own_item.empty() ? "{key}" : event.own_item));
    }
    if (maker.Below(2) == 0) {
      const auto position = static_cast<uint64_t>(&event - events.data());
      const uint64_t virtual_id = maker.Below(4) == 0 ? 100'000'000 - position : position;
      raw.Map(virtual_id, id);
      id = virtual_id;
    }
    raw.Event(raw.String(event.kind), id, event.thread, event.first, event.second);
  }
  const uint64_t largest_page = uint64_t{1} << maker.Below(14);
  return raw.Bytes([&] { return 1 + maker.Below(largest_page); });
}

std::map<std::string, SummaryRow> ModelRows(const std::vector<Made>& events) {
  std::map<std::string, SummaryRow> rows;
  for (auto event = events.begin(); event != events.end(); ++event) {
    SummaryRow& row = rows[event->label];
    row.label = event->label;
    const std::string& kind = event->kind;
    if (kind == "QueryCacheHitCount") {
      row.number_of_cache_hits += event->first;
    } else if (kind == "QueryCacheHit") {
      const auto counts_it = [&](const Made& later) {
        return later.kind == "QueryCacheHitCount" && later.label == row.label;
      };
      if (std::none_of(event, events.end(), counts_it)) ++row.number_of_cache_hits;
    } else {
      const uint64_t length = event->second - event->first;
      const bool is_query = kind == "Query" || kind == "GenericActivity";
      row.self_time += event->self;
      if (kind != "IncrementalResultHashing") row.time += length;
      if (is_query) ++row.number_of_cache_misses;
      if (is_query || kind == "LLVM Pass") ++row.invocation_count;
      if (kind == "QueryBlocked") row.blocked_time += length;
      if (kind == "IncrementalLoadResult") row.incremental_load_time += event->self;
      if (kind == "IncrementalResultHashing") row.incremental_hashing_time += event->self;
    }
  }
  return rows;
}

// By item, or by module: an item's is all but the last part of its name.
std::map<std::string, uint64_t> ModelSelfTimes(const std::vector<Made>& events, Grouping by) {
  std::map<std::string, uint64_t> times;
  for (const Made& event : events) {
    if (event.second >= RawProfile::kInteger) continue;
    const size_t end = by == Grouping::kModule ? event.item.rfind("::") : std::string::npos;
    const bool waits = std::string_view(event.kind) == "QueryBlocked";
    times[waits ? std::string(kWaitingLabel) : event.item.substr(0, end)] += event.self;
  }
  return times;
}

uint64_t ModelTotalTime(const std::vector<Made>& events) {
  std::map<uint32_t, std::vector<uint64_t>> moments;
  for (const Made& event : events) {
    if (event.second >= RawProfile::kInteger) continue;
    moments[event.thread].push_back(event.first);
    moments[event.thread].push_back(event.second);
  }
  uint64_t total = 0;
  for (const auto& [thread, times] : moments)
    total += std::ranges::max(times) - std::ranges::min(times);
  return total;
}

TEST(SummarizeProperty, AgreesWithAPlainModel) {
  for (uint32_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    Maker maker(seed);
    const std::vector<Made> events = Maker(seed + 1000).Events();
    const Profile profile = Ok(Profile::Read(OwnBytes(Encode(events, maker))));
    const Summary summary = Ok(Summarize(profile));

    std::map<std::string, SummaryRow> rows;
    for (const SummaryRow& row : summary.rows) rows[row.label] = row;
    ASSERT_EQ(rows, ModelRows(events));
    ASSERT_EQ(summary.total_time, ModelTotalTime(events));
    ASSERT_EQ(summary.event_count, events.size());
    ASSERT_EQ(summary.diagnostics, Diagnostics());
    for (const Grouping by : {Grouping::kCrate, Grouping::kThread}) {
      ASSERT_EQ(Ok(Summarize(profile, {.by = by})).Totals().self_time, summary.Totals().self_time);
    }
    const auto names_item = [](const Made& each) {
      return !each.own_item.empty() && std::string_view(each.kind) == "Query";
    };
    if (std::ranges::none_of(events, names_item)) continue;
    ASSERT_EQ(Ok(Summarize(profile, {.by = Grouping::kGeneric})).Totals().self_time,
              summary.Totals().self_time);
    for (const Grouping by : {Grouping::kItem, Grouping::kModule}) {
      std::map<std::string, uint64_t> self_times;
      for (const SummaryRow& row : Ok(Summarize(profile, {.by = by})).rows) {
        self_times[row.label] += row.self_time - row.estimated_time;
        if (row.estimated_time > 0)
          self_times[std::string(kUnattributedLabel)] += row.estimated_time;
      }
      ASSERT_EQ(self_times, ModelSelfTimes(events, by));
    }
  }
}

}  // namespace
}  // namespace perfkit::test
