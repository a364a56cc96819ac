#include "perfkit/render/trace.h"

#include <set>
#include <utility>

#include "analysis/events/each_member.h"
#include "base/containers.h"
#include "model/diagnostic_codes.h"
#include "perfkit/base/quantity.h"
#include "render/trace/encoder.h"

namespace perfkit {
namespace {

using trace::TracedProfile;

// Above the largest that Linux gives out.
constexpr uint32_t kFirstSparePid = 5'000'000;

// Builds in containers, or on different days, repeat process ids. A viewer would mix their lanes.
class DistinctPids {
 public:
  uint32_t Claim(uint32_t pid) {
    while (!taken_.insert(pid).second) pid = next_spare_++;
    return pid;
  }

 private:
  std::set<uint32_t> taken_;
  uint32_t next_spare_ = kFirstSparePid;
};

struct Pass {
  TraceResult result;
  Unit unit;
};

absl::StatusOr<Pass> Encode(const ProfileSet& profiles, const TraceOptions& options,
                            uint64_t minimum_duration, trace::Output& out) {
  const auto encoder = options.format == TraceFormat::kChrome
                           ? trace::NewChromeEncoder(out)
                           : trace::NewPerfettoEncoder(out, profiles.options());
  const Monitor member_monitor = profiles.size() == 1 ? options.monitor : options.monitor.Silent();
  TraceResult result{.minimum_duration = minimum_duration};
  std::optional<Unit> unit;
  DistinctPids pids;
  UnknownLabelWatch unknown_labels;

  const auto survey = [&](size_t index, const Monitor& monitor) -> absl::StatusOr<TracedProfile> {
    ASSIGN_OR_RETURN(const Profile profile, profiles.OpenProfile(index, monitor));
    return TracedProfile::Survey(profile, options.collapse_threads, monitor);
  };
  const auto add = [&](size_t index, TracedProfile process) {
    if (!unit) unit = process.profile.unit();
    RETURN_IF_ERROR(CheckSameUnit(*unit, process.profile.unit(), profiles.NameOf(index)));
    process.pid = pids.Claim(process.pid);
    ASSIGN_OR_RETURN(const uint64_t kept, encoder->Add(process, minimum_duration, member_monitor));
    result.intervals_kept += kept;
    result.intervals_dropped += process.interval_count - kept;
    unknown_labels.See(profiles.NameOf(index), process.unknown, process.diagnostics);
    Append(result.diagnostics, process.diagnostics);
    return out.status();
  };
  const MemberWork<TracedProfile> work{
      .threads = options.threads, .analyse = survey, .collect = add};
  ASSIGN_OR_RETURN(Diagnostics diagnostics, ForEachMember(profiles, work, options.monitor));
  encoder->Finish();
  RETURN_IF_ERROR(out.Flush());

  Append(diagnostics, result.diagnostics);
  unknown_labels.AddDiagnosticTo(diagnostics);
  result.diagnostics = std::move(diagnostics);
  return Pass{.result = std::move(result), .unit = *unit};
}

// Rehearses until the trace fits. The first cut-off can fall short, since a name that a dropped
// interval paid for is then paid for by another.
absl::StatusOr<uint64_t> ChooseCutOff(const ProfileSet& profiles, const TraceOptions& options) {
  if (!options.max_size) return options.minimum_duration;
  for (uint64_t cut_off = options.minimum_duration;;) {
    trace::SizeMeter meter;
    trace::Output out(meter);
    RETURN_IF_ERROR(Encode(profiles, options, cut_off, out).status());
    if (meter.total() <= *options.max_size) return cut_off;

    const std::optional<uint64_t> higher = meter.CutOffFor(*options.max_size);
    if (!higher) {
      return FailedPrecondition("not even the longest intervals fit in a trace of ",
                                FormatBytes(*options.max_size), "; allow a larger size");
    }
    cut_off = *higher;
  }
}

Diagnostic DescribeTrimming(const Pass& pass, uint64_t max_size) {
  const TraceResult& result = pass.result;
  return Diagnose("trace_trimmed", "to fit in ", FormatBytes(max_size), ", the trace leaves out ",
                  FormatCount(result.intervals_dropped), " of ",
                  Counted(result.intervals_dropped + result.intervals_kept, "interval"),
                  ": those shorter than ", FormatCount(result.minimum_duration), " ",
                  pass.unit.is_time() ? "µs" : pass.unit.name);
}

}  // namespace

absl::StatusOr<TraceResult> WriteTrace(const ProfileSet& profiles, const TraceOptions& options,
                                       Sink& sink) {
  ASSIGN_OR_RETURN(const uint64_t cut_off, ChooseCutOff(profiles, options));
  trace::Output out(sink);
  ASSIGN_OR_RETURN(Pass pass, Encode(profiles, options, cut_off, out));

  Diagnostics& diagnostics = pass.result.diagnostics;
  if (cut_off > options.minimum_duration) {
    diagnostics.push_back(DescribeTrimming(pass, *options.max_size));
  }
  if (!pass.unit.is_time()) {
    diagnostics.push_back(Diagnose(
        "counts_as_time", "trace viewers know only time, but this trace holds ", pass.unit.name,
        ": read each ", options.format == TraceFormat::kChrome ? "µs" : "ns", " as a count of 1"));
  }
  return std::move(pass.result);
}

}  // namespace perfkit
