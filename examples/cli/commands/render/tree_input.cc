#include "tree_input.h"

#include <filesystem>
#include <variant>

#include "failure.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/analysis/cost_tree.h"
#include "perfkit/parsers/callgrind.h"

namespace perfkit::cli {
namespace {

namespace fs = std::filesystem;

// A file or folder stays a path. Anything else can be read only once, so it is read now.
CostInput Locate(const std::string& name, const ReadOptions& options) {
  const fs::path path = CompleteProfilePath(name);
  std::error_code absent;
  if (name != "-" && (fs::is_directory(path, absent) || fs::is_regular_file(path, absent))) {
    return path;
  }
  return Must(OpenInput(name, options));
}

ProfileSet ToProfiles(const std::vector<CostInput>& inputs, const ReadOptions& options) {
  ProfileSet profiles(options);
  for (const CostInput& input : inputs) {
    if (const auto* path = std::get_if<fs::path>(&input)) {
      Must(profiles.AddPath(*path));
    } else {
      profiles.Add(std::get<SharedSource>(input));
    }
  }
  return profiles;
}

}  // namespace

void TreeInput::Declare(Arguments& arguments) {
  arguments.Option("--event", "NAME", event_, "For Callgrind output, show this event, not Ir");
  read_.Declare(arguments);
}

CallTree TreeInput::Load(const std::vector<std::string>& names, Console& console) const {
  const ReadOptions options = read_.Options(console);
  std::vector<CostInput> inputs;
  inputs.reserve(names.size());
  for (const std::string& name : names) inputs.push_back(Locate(name, options));

  CallTree tree;
  if (IsCallgrindOutput(inputs.front(), options)) {
    tree = Must(EstimateCallTree(Must(ReadCallgrind(inputs, options)), {.event = event_}));
  } else if (event_.empty()) {
    tree = Must(BuildCallTree(ToProfiles(inputs, options),
                              {.threads = options.threads, .monitor = options.monitor}));
  } else {
    WrongCall("--event is for Callgrind output, and " + names.front() + " is not that");
  }
  console.Warn(tree.diagnostics);
  return tree;
}

}  // namespace perfkit::cli
