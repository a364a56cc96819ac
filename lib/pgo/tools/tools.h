// Finding the compilers' tools, asking for their versions, and judging which fit.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/pgo/toolchain.h"
#include "perfkit/process/environment.h"

namespace perfkit::pgo {

inline constexpr std::string_view kClang = "clang";
inline constexpr std::string_view kRustc = "rustc";
inline constexpr std::string_view kProfdata = "llvm-profdata";
inline constexpr std::string_view kBolt = "llvm-bolt";
inline constexpr std::string_view kMergeFdata = "merge-fdata";
inline constexpr std::string_view kGcc = "gcc";
inline constexpr std::string_view kGcovTool = "gcov-tool";
inline constexpr std::string_view kGcovDump = "gcov-dump";
inline constexpr std::string_view kPerf = "perf";

// Of its own version. 0 if that is unknown.
uint32_t MajorVersionOf(const InstalledTool& tool);

// What an llvm-profdata must be able to do.
struct MergerNeeds {
  std::optional<uint32_t> raw_version;
  std::optional<uint32_t> indexed_version;  // The newest among the inputs.
  std::optional<InstalledTool> compiler;    // That reads the output.
};

// Why `merger` will not do. Empty if it will, as far as is known.
std::string Misfit(const InstalledTool& merger, const MergerNeeds& needs);
// Those of `tools` that will do, best first.
std::vector<InstalledTool> FittingMergers(std::vector<InstalledTool> tools,
                                          const MergerNeeds& needs);
std::string HowToGetMerger(const MergerNeeds& needs);
std::string HowToGet(std::string_view name);

// Fills in `llvm` and the versions of profiles that follow from it.
void SetLlvmVersion(InstalledTool& tool, uint32_t llvm);

class ToolFinder {
 public:
  // Tools run in `directory`, where rustup may choose another toolchain.
  ToolFinder(Environment environment, std::filesystem::path directory, const Monitor& monitor)
      : environment_(std::move(environment)),
        directory_(std::move(directory)),
        monitor_(monitor.Silent()) {}

  // Each distinct NAME and NAME-19 in `folders`, and then on PATH.
  std::vector<std::filesystem::path> Search(std::string_view name,
                                            std::vector<std::filesystem::path> folders = {}) const;
  // Where a compiler keeps the tools that come with it.
  std::vector<std::filesystem::path> FoldersOf(const InstalledTool& compiler) const;

  // Runs `program`, which should be a `name`, to ask for its version.
  absl::StatusOr<InstalledTool> Probe(std::string_view name, std::string_view program) const;
  absl::StatusOr<InstalledTool> ProbeCompiler(std::string_view program) const;

  // An error if the library that instrumented programs link is not installed.
  absl::Status CheckRuntime(const InstalledTool& tool) const;

  // `given` if it fits, or for an empty one the best that is installed.
  absl::StatusOr<InstalledTool> ChooseMerger(std::string_view given,
                                             const MergerNeeds& needs) const;
  // `given`, or else the `name` that comes with that version of GCC, whose files no other reads.
  absl::StatusOr<InstalledTool> ChooseGccs(std::string_view name, uint32_t major,
                                           std::string_view given = "") const;
  // `given`, or else the newest. By its real path, which llvm-bolt needs to find its runtime.
  absl::StatusOr<InstalledTool> ChooseNewest(std::string_view name, std::string_view given) const;

  // Both streams of a program that must succeed.
  absl::StatusOr<std::string> Ask(std::vector<std::string> arguments) const;
  // All of its standard output, however long it takes. `input` may be empty.
  absl::StatusOr<std::string> Capture(std::vector<std::string> arguments,
                                      const std::filesystem::path& input = {}) const;

 private:
  absl::StatusOr<InstalledTool> Identify(std::string_view name, std::string_view program) const;
  absl::StatusOr<std::vector<InstalledTool>> IdentifyAll(
      std::string_view name, std::vector<std::filesystem::path> folders = {}) const;

  Environment environment_;
  std::filesystem::path directory_;
  Monitor monitor_;
};

}  // namespace perfkit::pgo
