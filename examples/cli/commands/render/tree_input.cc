#include "tree_input.h"

#include <algorithm>
#include <filesystem>
#include <variant>

#include "failure.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/analysis/cost_tree.h"
#include "perfkit/base/compression.h"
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

// Unpacks only the start, which is enough for one block of any compression.
bool StartsAsCallgrind(const Source& source, ReadOptions options) {
  std::string scratch(std::min<uint64_t>(source.size(), 160 << 10), '\0');
  const auto start = source.Read(0, scratch);
  if (!start.ok()) return false;
  options.recover = true;
  const auto unpacked = Decompress(BorrowBytes(*start), options);
  return unpacked.ok() && IsCallgrindOutput(*unpacked->source);
}

bool IsCallgrind(const CostInput& input, const ReadOptions& options) {
  const auto* path = std::get_if<fs::path>(&input);
  if (path != nullptr && fs::is_directory(*path)) return HoldsCallgrindOutput(*path, options);
  const auto source = path != nullptr ? OpenFile(*path, options) : std::get<SharedSource>(input);
  return source.ok() && StartsAsCallgrind(**source, options);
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
  if (IsCallgrind(inputs.front(), options)) {
    tree = Must(EstimateCallTree(Must(ReadCallgrind(inputs, options)), {.event = event_}));
  } else if (event_.empty()) {
    tree = Must(BuildCallTree(ToProfiles(inputs, options), {.monitor = options.monitor}));
  } else {
    WrongCall("--event is for Callgrind output, and " + names.front() + " is not that");
  }
  console.Warn(tree.diagnostics);
  return tree;
}

}  // namespace perfkit::cli
