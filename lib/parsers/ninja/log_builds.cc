// Nothing in ninja's log marks a new build. Within one, ends rise and no output comes twice, and a
// run's stamp less its time in the build tells about when that ninja started.

#include <algorithm>
#include <optional>
#include <span>

#include "absl/container/flat_hash_set.h"
#include "parsers/ninja/log.h"

namespace perfkit::ninja {
namespace {

// Files are stamped by a coarse clock, which also drifts from ninja's.
uint64_t ToleranceAt(const LoggedRun& run) { return 25'000'000 + (run.end / 1000); }

struct Dated {
  const LoggedRun* run = nullptr;
  uint64_t origin = 0;  // When its ninja started, or a little before. 0 when unknown.

  uint64_t latest_origin() const { return run->stamp - run->start; }
};

uint64_t OriginOf(const LoggedRun& run, bool is_stamped_at_end) {
  return run.stamp == 0 ? 0 : run.stamp - (is_stamped_at_end ? run.end : run.start);
}

class Piece {
 public:
  bool Has(const LoggedRun& run) const { return outputs_.contains(run.outputs.front()); }

  bool EndedBefore(const Dated& next) const {
    return best_.origin > 0 && next.origin > best_.latest_origin() + ToleranceAt(*next.run);
  }

  // Only an object's stamp is sure not to be older than its run: a copy or a link may keep one.
  bool StartedAfter(const Dated& next) const {
    return next.origin > 0 && next.run->outputs.front().ends_with(".o") &&
           next.latest_origin() + ToleranceAt(*next.run) < best_.origin;
  }

  // Two builds cannot share the log, so then it was rewritten.
  bool Overlaps(const Piece& next) const {
    return next.origin() > 0 && next.origin() + ToleranceAt(*next.best_.run) < origin() + end_;
  }

  void Add(const Dated& dated) {
    runs_.push_back(dated.run);
    outputs_.insert(dated.run->outputs.begin(), dated.run->outputs.end());
    end_ = std::max(end_, dated.run->end);
    if (dated.origin > best_.origin) best_ = dated;
  }

  const std::vector<const LoggedRun*>& runs() const { return runs_; }
  uint64_t origin() const { return best_.origin; }
  uint64_t end() const { return end_; }

 private:
  std::vector<const LoggedRun*> runs_;
  absl::flat_hash_set<std::string> outputs_;
  Dated best_;
  uint64_t end_ = 0;
};

std::vector<Piece> Cut(const std::vector<Dated>& runs, bool is_in_order) {
  std::vector<Piece> pieces;
  for (const Dated& dated : runs) {
    if (pieces.empty() || pieces.back().Has(*dated.run) || pieces.back().EndedBefore(dated) ||
        (is_in_order &&
         (dated.run->end < pieces.back().end() || pieces.back().StartedAfter(dated)))) {
      pieces.emplace_back();
    }
    pieces.back().Add(dated);
  }
  return pieces;
}

// How many of the first pieces are what is left of rewriting: one line for each output, in no
// order.
size_t CountRewritten(const std::vector<Piece>& pieces) {
  Piece all;
  bool is_mixed = false;
  size_t count = 0;
  for (; count < pieces.size(); ++count) {
    const auto& runs = pieces[count].runs();
    if (std::ranges::any_of(runs, [&](auto* run) { return all.Has(*run); })) break;
    for (const LoggedRun* run : runs) all.Add({run});
    is_mixed |= count > 0 && pieces[count - 1].Overlaps(pieces[count]);
  }
  return is_mixed ? count : 0;
}

std::vector<Piece> CutByDate(std::span<const Piece> mixed, bool is_stamped_at_end) {
  std::vector<Dated> runs;
  for (const Piece& piece : mixed) {
    for (const LoggedRun* run : piece.runs())
      runs.push_back({run, OriginOf(*run, is_stamped_at_end)});
  }
  std::ranges::stable_sort(runs, {}, &Dated::origin);
  return Cut(runs, /*is_in_order=*/false);
}

}  // namespace

std::vector<LoggedBuild> SplitIntoBuilds(const Log& log,
                                         const std::function<bool(const std::string&)>& may_stay) {
  const bool stamps_outputs = log.version == 5;
  std::vector<Dated> runs;
  runs.reserve(log.runs.size());
  for (const LoggedRun& run : log.runs) {
    const bool may_be_old = may_stay(run.outputs.front());
    runs.push_back(
        {&run, stamps_outputs && may_be_old ? 0 : OriginOf(run, stamps_outputs || may_be_old)});
  }
  std::vector<Piece> pieces = Cut(runs, /*is_in_order=*/true);

  // `ninja -t restat` stamps the outputs' times in any version, and the right guess cuts less.
  const std::span mixed = std::span(pieces).first(CountRewritten(pieces));
  std::vector<Piece> dated = CutByDate(mixed, /*is_stamped_at_end=*/true);
  if (!stamps_outputs) {
    std::vector<Piece> by_start = CutByDate(mixed, /*is_stamped_at_end=*/false);
    if (by_start.size() <= dated.size()) dated = std::move(by_start);
  }
  dated.insert(dated.end(), pieces.begin() + std::ssize(mixed), pieces.end());

  std::vector<LoggedBuild> builds;
  builds.reserve(dated.size());
  for (const Piece& piece : dated) {
    LoggedBuild& build = builds.emplace_back(LoggedBuild{.start_time = piece.origin()});
    for (const LoggedRun* run : piece.runs()) build.runs.push_back(*run);
  }
  return builds;
}

}  // namespace perfkit::ninja
