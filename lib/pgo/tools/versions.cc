// Which versions of LLVM read and write which versions of profiles.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "base/text/text.h"
#include "pgo/tools/tools.h"

namespace perfkit::pgo {
namespace {

struct Formats {
  uint32_t llvm;
  uint32_t raw;
  uint32_t indexed;
};

constexpr auto kFormats = std::to_array<Formats>({
    {13, 7, 7},
    {14, 8, 7},
    {15, 8, 8},
    {16, 8, 9},
    {17, 8, 10},
    {18, 9, 11},
    {19, 10, 12},
    {20, 10, 12},
    {21, 10, 12},
    {22, 10, 13},
    {23, 11, 14},
});

constexpr uint32_t kNewestInDebian = 22;

bool ReadsRaw(const InstalledTool& merger, uint32_t version) {
  if (merger.raw_version) return merger.raw_version == version;
  return merger.llvm > kFormats.back().llvm ? version >= kFormats.back().raw
                                            : version < kFormats.front().raw;
}

bool WritesFor(const InstalledTool& merger, const InstalledTool& compiler) {
  return merger.llvm <= compiler.llvm ||
         (merger.indexed_version && merger.indexed_version == compiler.indexed_version);
}

}  // namespace

void SetLlvmVersion(InstalledTool& tool, uint32_t llvm) {
  tool.llvm = llvm;
  const auto formats = std::ranges::find(kFormats, llvm, &Formats::llvm);
  if (formats == kFormats.end() || tool.name == kBolt || tool.name == kMergeFdata) return;
  tool.raw_version = formats->raw;
  tool.indexed_version = formats->indexed;
}

std::string Misfit(const InstalledTool& merger, const MergerNeeds& needs) {
  if (merger.llvm == 0) return "";
  const std::string subject = Cat(merger.path, " (LLVM ", merger.llvm, ")");
  if (needs.raw_version && !ReadsRaw(merger, *needs.raw_version)) {
    return Cat(subject, " cannot read raw profiles of version ", *needs.raw_version);
  }
  if (merger.indexed_version && needs.indexed_version > merger.indexed_version) {
    return Cat(subject, " cannot read indexed profiles of version ", *needs.indexed_version);
  }
  // Nothing tells what an unknown LLVM writes, but its own tool reads that.
  if (needs.compiler && !needs.compiler->raw_version && merger.llvm != needs.compiler->llvm) {
    return Cat(subject, " is not known to read the profiles of ", needs.compiler->path, " (LLVM ",
               needs.compiler->llvm, ")");
  }
  if (needs.compiler && !WritesFor(merger, *needs.compiler)) {
    return Cat(subject, " writes profiles too new for ", needs.compiler->path, " (LLVM ",
               needs.compiler->llvm, ")");
  }
  return "";
}

std::vector<InstalledTool> FittingMergers(std::vector<InstalledTool> tools,
                                          const MergerNeeds& needs) {
  // Prefer a known fit to a likely one, then the version nearest the compiler's, or the oldest.
  const uint32_t ideal = needs.compiler ? needs.compiler->llvm : 0;
  std::multimap<std::pair<bool, int64_t>, InstalledTool> ranked;
  for (InstalledTool& tool : tools) {
    if (tool.name != kProfdata || tool.llvm == 0 || !Misfit(tool, needs).empty()) continue;
    const std::pair rank(!tool.raw_version && tool.llvm != ideal,
                         std::abs(int64_t{tool.llvm} - ideal));
    ranked.emplace(rank, std::move(tool));
  }
  tools.clear();
  for (auto& [rank, tool] : ranked) tools.push_back(std::move(tool));
  return tools;
}

std::string HowToGetMerger(const MergerNeeds& needs) {
  if (needs.compiler && Misfit(*needs.compiler, needs).empty()) {
    return needs.compiler->name == kRustc ? "rustup component add llvm-tools"
                                          : Cat("apt install llvm-", needs.compiler->llvm);
  }
  for (const Formats& formats : kFormats) {
    InstalledTool merger;
    SetLlvmVersion(merger, formats.llvm);
    if (Misfit(merger, needs).empty()) {
      return Cat("apt install llvm-", formats.llvm,
                 ", or for Rust: rustup component add llvm-tools");
    }
  }
  return "use the llvm-profdata and the compiler of the LLVM that built the instrumented program";
}

std::string HowToGet(std::string_view name) {
  const uint32_t newest = kNewestInDebian;
  if (name == kClang) return Cat("apt install clang-", newest, " libclang-rt-", newest, "-dev");
  if (name == kProfdata) return Cat("apt install llvm-", newest);
  if (name == kBolt || name == kMergeFdata) return Cat("apt install bolt-", newest);
  if (name == kGcovTool) return "apt install gcc";
  if (name == kPerf) return "apt install linux-perf";
  if (name == kRustc || name == "cargo") return "rustup toolchain install stable";
  return Cat("apt install ", name);
}

}  // namespace perfkit::pgo
