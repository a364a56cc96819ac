#include "commands/valgrind/costs.h"

#include <filesystem>
#include <set>

#include "failure.h"
#include "input.h"
#include "perfkit/parsers/callgrind.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::cli {

CostProfile ReadCosts(const std::vector<std::string>& names, const ReadOptions& options) {
  std::vector<CostInput> inputs;
  std::set<std::string> seen;
  for (const std::string& name : names) {
    if (!seen.insert(name).second) continue;
    if (name == "-" || IsUrl(name)) {
      inputs.emplace_back(Must(OpenInput(name, options)));
    } else {
      inputs.emplace_back(std::filesystem::path(name));
    }
  }
  return Must(ReadCallgrind(inputs, options));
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
