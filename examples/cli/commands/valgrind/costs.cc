#include "commands/valgrind/costs.h"

#include <set>

#include "failure.h"
#include "input.h"
#include "perfkit/parsers/callgrind.h"

namespace perfkit::cli {

CostProfile ReadCosts(std::vector<std::string> names, const ReadOptions& options) {
  std::set<std::string> seen;
  std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
  return Must(ReadCallgrind(Locate(names, options), options));
}

void CostViewFlags::Declare(Arguments& arguments) {
  arguments.Option("--event", "NAME", view.event, "List functions by this event, not by Ir");
  arguments.Option("--top", "N", view.top, "List this many functions (20), or 0 for all");
  arguments.Flag("--inclusive", view.by_inclusive, "Order by cost with callees, not by own cost");
  format.Declare(arguments);
}

void CostViewFlags::Print(Console& console, CostProfile profile) const {
  console.Warn(profile.diagnostics);
  format.Print(console, ToResult(std::move(profile), view));
}

}  // namespace perfkit::cli
