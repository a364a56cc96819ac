#include "perfkit/cargo/result.h"

#include "analysis/results/parts.h"
#include "perfkit/cargo/record.h"

namespace perfkit {

Result ToResult(const Kept<Recording>& recording) {
  const auto facts = [=] {
    const ProcessOutcome& outcome = recording->outcome;
    return OneRow({{IdColumn("exit_code"), outcome.exit_code},
                   {IdColumn("signal"), outcome.signal},
                   {IdColumn("timed_out"), outcome.timed_out},
                   {{"wall_time", "", Measure::kNanoseconds}, outcome.wall_time.count()},
                   {{"run_id"}, recording->run_id},
                   {{"build_file"}, recording->build_file.native()}});
  };
  const auto profiles = [=] {
    return TableOf({{"path"}}, recording->profiles,
                   [](const auto& path) { return Cells{path.native()}; });
  };
  return Result({.tables = {{"facts", facts}, {"profiles", profiles}},
                 .diagnostics = recording->diagnostics});
}

}  // namespace perfkit
