// Which compilers and profile tools this machine has, and which of them work together.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/document.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/process/environment.h"

namespace perfkit {

struct InstalledTool {
  // "clang", "rustc", "gcc", "cargo", "llvm-profdata", "gcov-tool", "llvm-bolt", "merge-fdata",
  // "perf" or "valgrind".
  std::string name;
  std::filesystem::path path;
  std::string version;  // Its own, such as "19.1.7" or "1.95.0".
  uint32_t llvm = 0;    // The major version of the LLVM inside it, or 0.
  // The raw profiles that a compiler's programs write and an llvm-profdata reads, and the indexed
  // ones that go the other way. Unset for other tools, and for an LLVM too old or new to be known.
  std::optional<uint32_t> raw_version;
  std::optional<uint32_t> indexed_version;
  // Why it cannot do its job, and the remedy. Empty if it can.
  std::string problem;
};

struct ToolchainFit {
  std::filesystem::path compiler;
  // Each llvm-profdata or gcov-tool that reads its programs' profiles and writes what it reads,
  // best first.
  std::vector<std::filesystem::path> mergers;
};

struct Toolchains {
  std::vector<InstalledTool> tools;
  std::vector<ToolchainFit> fits;
  // What is missing or broken, and how to get it.
  Diagnostics diagnostics;
};

// Looks on the PATH of `environment`, for names such as clang-19 too, and among the tools of rustc.
// Runs every tool to ask for its version.
absl::StatusOr<Toolchains> DiscoverToolchains(const Environment& environment,
                                              const Monitor& monitor = {});

Table ToTable(const Toolchains& toolchains);  // One row per tool.
Document Describe(const Toolchains& toolchains);
absl::Status WriteToolchainsJson(const Toolchains& toolchains, Sink& sink);

}  // namespace perfkit
