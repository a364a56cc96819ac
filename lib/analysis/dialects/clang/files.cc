// The compilations of a C or C++ build. A trace that `record` kept has the command line
// "PROGRAM FLAG... -o OUTPUT -c SOURCE ", and any other is known by where it lies.

#include <algorithm>
#include <map>

#include "analysis/dialects/clang/dialect.h"
#include "base/text/path_text.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "parsers/compressed_names.h"
#include "parsers/cxx/layout.h"

namespace perfkit::clang {
namespace {

std::string_view After(std::string_view command, std::string_view flag) {
  const size_t found = command.find(flag);
  return found == std::string_view::npos ? "" : Trimmed(command.substr(found + flag.size()));
}

std::string MainSource(const Metadata& metadata) {
  return std::string(After(metadata.cmd, " -c "));
}

std::string OutputOf(const Metadata& metadata) {
  return std::string(After(metadata.cmd.substr(0, metadata.cmd.find(" -c ")), " -o "));
}

CrateRun Identify(std::string_view file, const std::optional<Metadata>& metadata) {
  const std::string output = metadata ? OutputOf(*metadata) : "";
  if (!output.empty()) {
    const std::string source = MainSource(*metadata);
    return {.crate = {source.empty() ? std::string(FileNameOf(output)) : source},
            .package = cxx::PlaceOfObject(output).target};
  }
  const cxx::ObjectPlace place =
      cxx::PlaceOfObject(ToValidUtf8(NormalPath(WithoutCompression(file))));
  return {.crate = {std::string(WithoutExtension(place.name))}, .package = place.target};
}

void ReadCommandLine(const Metadata& metadata, CrateRun& run) {
  run.is_own |= !cxx::IsVendored(NormalPath(MainSource(metadata)));
  if (OutputOf(metadata).empty()) return;
  const std::string flags = metadata.cmd.substr(0, metadata.cmd.find(" -o "));
  const std::string_view level = After(flags, " -O");
  run.mode = Cat("-O", level.empty() ? "0" : level.substr(0, level.find(' ')));
  run.costly_events.emplace();
  if (!After(flags, " -ftime-trace-granularity").empty())
    run.costly_events = {"of fine granularity"};
}

bool IsCalled(const CrateRun& run, std::string_view name) {
  const std::string path = Cat("/", run.crate.name);
  return name == run.crate.Label() || name == run.label || path.ends_with(Cat("/", name)) ||
         (!name.empty() && name == run.package);
}

std::string RepetitionKey(std::string_view file, const std::optional<Metadata>& metadata,
                          std::optional<uint64_t> /*event_count*/) {
  if (std::string output = metadata ? OutputOf(*metadata) : ""; !output.empty()) return output;
  const CrateRun run = Identify(file, metadata);
  // Files of one name may lie in several folders, and only their sources tell them from repeats.
  return Cat(run.crate.name, " ",
             run.package.empty() && metadata ? MainSource(*metadata) : run.package);
}

std::string VariantKey(const Metadata& metadata) { return metadata.cmd; }

// Nothing tells a file that a change removed from one that was up to date, so the user must say.
// Files that it added are new, unless they are most.
std::vector<std::string> MissingFiles(const Summary& recording, Lacking role, const Summary& other,
                                      const std::vector<std::string>& removed) {
  std::vector<std::string> labels;
  if (recording.crates.empty() || (recording.crates.size() == 1 && other.crates.size() == 1))
    return labels;
  std::map<std::string, size_t> held;
  for (const CrateRun& run : recording.crates) ++held[run.crate.name];
  for (const CrateRun& run : other.crates) {
    if (std::ranges::any_of(removed, [&](auto& name) { return IsCalled(run, name); })) continue;
    size_t& left = held[run.crate.name];
    left > 0 ? void(--left) : labels.push_back(run.label);
  }
  if (role == Lacking::kBase && 2 * labels.size() <= other.crates.size()) labels.clear();
  return labels;
}

}  // namespace

constexpr CrateRules kFiles = {
    .identify = Identify,
    .read_command_line = ReadCommandLine,
    .main_source = MainSource,
    .is_called = IsCalled,
    .repetition_key = RepetitionKey,
    .variant_key = VariantKey,
    // A header's items are the same in every file.
    .defines = [](const Crate&, std::string_view) { return false; },
    .ambiguous_runs =
        [](const std::vector<CrateRun>& runs) { return std::vector<bool>(runs.size()); },
    .missing_crates = MissingFiles,
    .costly_events_in_rows = [](const Summary&) { return std::optional<std::string>(); },
    // A compilation that fails leaves no trace.
    .reached_its_end = [](const CrateRun&) { return true; },
};

}  // namespace perfkit::clang
