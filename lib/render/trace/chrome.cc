// Chrome's trace event format, with the records that crox writes, in the order of the file.
#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/dialects/dialect.h"
#include "analysis/events/walk.h"
#include "base/saturating.h"
#include "base/text/escape.h"
#include "model/compilers.h"
#include "model/diagnostic_codes.h"
#include "render/trace/encoder.h"

namespace perfkit::trace {
namespace {

using events::Record;

std::string Quoted(std::string_view text) {
  std::string quoted;
  AppendJsonString(quoted, text);
  return quoted;
}

// Collects the intervals that the nesting walk shortens because they overlap.
struct ClipFinder {
  struct State {};

  State Enter(const Interval& interval, const State& /*parent*/) {
    const absl::StatusOr<Record> record = records.Read(interval.index);
    error.Update(record.status());
    if (record.ok() && record->second != interval.end) clipped.push_back(interval);
    return {};
  }
  void Leave(const State& /*state*/, uint64_t /*self*/) {}
  const absl::Status& status() const { return error; }

  events::RecordCursor records;
  std::vector<Interval> clipped;
  absl::Status error;
};

// The last in the file comes first. A sound profile has none, and is spared the walk.
absl::StatusOr<std::vector<Interval>> FindClipped(TracedProfile& process, const Monitor& monitor) {
  const events::Store& store = process.profile.store();
  ClipFinder finder{.records = events::RecordCursor(store)};
  if (FindDiagnostic(process.diagnostics, "overlapping_intervals") != nullptr) {
    RETURN_IF_ERROR(WalkNesting(store, *process.labels, finder, monitor).status());
  }
  return std::move(finder.clipped);
}

// A label between two fixed pieces of a record, escaped once.
class Pieces {
 public:
  Pieces(const StringPool& labels, std::string_view before, std::string_view after)
      : labels_(&labels), before_(before), after_(after) {}

  const std::string& Of(uint32_t label) {
    if (label >= pieces_.size() || pieces_[label].empty()) [[unlikely]]
      Make(label);
    return pieces_[label];
  }

 private:
  void Make(uint32_t label) {
    pieces_.resize(labels_->size());
    pieces_[label] = Cat(before_, Quoted((*labels_)[label]), after_);
  }

  const StringPool* labels_;
  std::string_view before_;
  std::string_view after_;
  std::vector<std::string> pieces_;
};

// Prints timestamps. They have sixteen digits, of which neighbours share all but the last few.
class TimestampPrinter {
 public:
  std::string_view Print(uint64_t value) {
    if (const uint64_t high = value / 10'000; high != high_ || high == 0) [[unlikely]] {
      high_ = high;
      size_ = std::to_chars(digits_.data(), digits_.data() + digits_.size(), value).ptr -
              digits_.data();
    } else {
      auto low = static_cast<uint32_t>(value % 10'000);
      for (size_t place = 1; place <= 4; ++place, low /= 10) {
        digits_[size_ - place] = static_cast<char>('0' + (low % 10));
      }
    }
    return {digits_.data(), size_};
  }

 private:
  uint64_t high_ = 0;
  std::array<char, 20> digits_{};
  size_t size_ = 0;
};

// Writes one process's intervals, each followed by a comma.
class IntervalWriter {
 public:
  IntervalWriter(TracedProfile& process, Output& out) : process_(&process), out_(&out) {}

  void Write(const Record& record) {
    const events::EventName name = process_->labels->Of(record.event_id);
    out_->Append(names_.Of(name.label()));
    out_->Append(kinds_.Of(process_->labels->Of(record.kind_id).label()));

    // Rounding the two ends, instead of the start and the length, keeps a child in its parent.
    const uint64_t start = process_->Ticks(SaturatingAdd(process_->origin, record.first));
    const uint64_t end = process_->Ticks(SaturatingAdd(process_->origin, record.second));
    out_->Append(timestamps_.Print(start));
    out_->Append(R"(,"dur":)");
    out_->AppendNumber(end - start);

    out_->Append(PlaceOf(record.thread));
    if (name.has_arguments()) {
      out_->Append(ArgumentsOf(record));
    } else {
      out_->Append("null},\n");
    }
  }

  absl::Status status() const {
    RETURN_IF_ERROR(process_->labels->status());
    RETURN_IF_ERROR(strings_.status());
    return out_->status();
  }

 private:
  const std::string& PlaceOf(uint32_t thread) {
    if (thread != thread_) [[unlikely]] {
      thread_ = thread;
      place_ = Cat(R"(,"pid":)", process_->pid, R"(,"tid":)", process_->lane_of_thread[thread],
                   R"(,"args":)");
    }
    return place_;
  }

  std::string_view ArgumentsOf(const Record& record) {
    arguments_ = "{";
    size_t index = 0;
    for (const std::string_view argument : strings_.Arguments(record.event_id)) {
      absl::StrAppend(&arguments_, index == 0 ? "\"arg" : ",\"arg", index, "\":");
      AppendJsonString(arguments_, argument);
      ++index;
    }
    return arguments_ += "}},\n";
  }

  TracedProfile* process_;
  Output* out_;
  events::StringReader strings_{process_->profile.store(), events::StringReader::kRandomCache};
  Pieces names_{process_->labels->texts(), R"({"name":)", R"(,"cat":)"};
  Pieces kinds_{process_->labels->texts(), "", R"(,"ph":"X","ts":)"};
  TimestampPrinter timestamps_;
  std::optional<uint32_t> thread_;
  std::string place_;
  std::string arguments_;
};

class ChromeEncoder final : public Encoder {
 public:
  explicit ChromeEncoder(Output& out) : out_(&out) {}

  absl::StatusOr<uint64_t> Add(TracedProfile& process, uint64_t minimum_ticks,
                               const Monitor& monitor) override {
    ASSIGN_OR_RETURN(std::vector<Interval> clipped, FindClipped(process, monitor));
    out_->Append(std::exchange(is_first_, false) ? "[" : ",\n");
    out_->WroteOverhead();

    IntervalWriter writer(process, *out_);
    uint64_t kept = 0;
    const auto visit = [&](Record record) {
      if (!record.is_interval() || record.first > record.second) return;
      if (!clipped.empty() && clipped.back().index == record.index) [[unlikely]] {
        record.first = clipped.back().start;
        record.second = clipped.back().end;
        clipped.pop_back();
      }
      const uint64_t ticks = process.Ticks(record.second - record.first);
      if (ticks < minimum_ticks) return;
      writer.Write(record);
      out_->WroteInterval(ticks);
      ++kept;
    };
    RETURN_IF_ERROR(events::ScanRecords<EventOrder::kForwards>(
        process.profile.store(), monitor, visit, [&] { return writer.status(); }));
    WriteMetadata(process);
    return kept;
  }

  void Finish() override { out_->Append("]\n"); }

 private:
  void WriteMetadata(const TracedProfile& process) {
    const auto record = [&](std::string_view name, std::string_view key, const auto& value) {
      return Cat(R"({"name":")", name, R"(","cat":"","ph":"M","ts":0,"pid":)", process.pid,
                 R"(,"tid":0,"args":{")", key, "\":", value, "}}");
    };
    const Metadata metadata = process.profile.metadata().value_or(Metadata());
    // As crox does, it leaves a bare rustc's process without a name.
    const bool is_rustcs = DialectOf(process.profile).compiler == kRustc;
    if (const std::string crate =
            is_rustcs ? metadata.CrateName() : CrateOf(process.profile).Label();
        !crate.empty()) {
      out_->Append(record("process_name", "name", Quoted(crate)) + ",\n");
    }
    if (!process.is_time) {
      out_->Append(record("process_labels", "labels", Quoted(process.UnitWarning("1 µs"))) + ",\n");
    }
    out_->Append(record("process_sort_index", "sort_index", metadata.start_time / 1000));
  }

  Output* out_;
  bool is_first_ = true;
};

}  // namespace

std::unique_ptr<Encoder> NewChromeEncoder(Output& out) {
  return std::make_unique<ChromeEncoder>(out);
}

}  // namespace perfkit::trace
