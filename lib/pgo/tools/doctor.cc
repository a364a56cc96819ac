// Lists the machine's tools, with their versions and problems.

#include <algorithm>
#include <array>

#include "absl/strings/str_join.h"
#include "base/status.h"
#include "base/table/builder.h"
#include "base/text/json_writer.h"
#include "model/diagnostic_codes.h"
#include "model/diagnostics_json.h"
#include "model/format_version.h"
#include "perfkit/pgo/toolchain.h"
#include "pgo/tools/tools.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;

struct Sought {
  std::string_view name;
  std::string_view needed_for;
};

// Compilers come first, since other tools may lie beside them.
constexpr auto kSought = std::to_array<Sought>({
    {pgo::kClang, "PGO of C and C++"},
    {pgo::kRustc, "PGO and self-profiles of Rust"},
    {pgo::kGcc, "PGO with GCC"},
    {"cargo", "building Rust projects"},
    {pgo::kProfdata, "pgo merge"},
    {pgo::kGcovTool, "merging GCC's profiles"},
    {pgo::kBolt, "BOLT"},
    {pgo::kMergeFdata, "bolt merge --no-native"},
    {pgo::kPerf, "BOLT from samples"},
    {"valgrind", "valgrind run"},
});

bool IsCompiler(const InstalledTool& tool) {
  return (tool.name == pgo::kClang || tool.name == pgo::kRustc) && tool.llvm != 0;
}

InstalledTool Examine(const pgo::ToolFinder& finder, std::string_view name, const fs::path& path) {
  const absl::StatusOr<InstalledTool> probed = finder.Probe(name, path.native());
  InstalledTool tool = probed.value_or(InstalledTool{.name = std::string(name), .path = path});
  const std::string problem((probed.ok() ? finder.CheckRuntime(tool) : probed.status()).message());
  tool.problem = problem.substr(0, problem.find("; its last output"));
  return tool;
}

void PairUpGcc(const InstalledTool& compiler, Toolchains& found) {
  const uint32_t major = pgo::MajorVersionOf(compiler);
  ToolchainFit& fit = found.fits.emplace_back(ToolchainFit{.compiler = compiler.path});
  for (const InstalledTool& tool : found.tools) {
    if (tool.name == pgo::kGcovTool && pgo::MajorVersionOf(tool) == major)
      fit.mergers.push_back(tool.path);
  }
  if (!fit.mergers.empty()) return;
  found.diagnostics.push_back(Diagnose("no_fitting_merger", "no gcov-tool fits ", compiler.path,
                                       "; to get one: apt install gcc-", major));
}

void PairUp(Toolchains& found) {
  for (const InstalledTool& compiler : found.tools) {
    if (compiler.name == pgo::kGcc && compiler.problem.empty()) PairUpGcc(compiler, found);
    if (!IsCompiler(compiler)) continue;
    const pgo::MergerNeeds needs{.raw_version = compiler.raw_version, .compiler = compiler};
    ToolchainFit& fit = found.fits.emplace_back(ToolchainFit{.compiler = compiler.path});
    for (const InstalledTool& merger : pgo::FittingMergers(found.tools, needs)) {
      fit.mergers.push_back(merger.path);
    }
    if (fit.mergers.empty()) {
      found.diagnostics.push_back(Diagnose("no_fitting_merger", "no llvm-profdata fits ",
                                           compiler.path,
                                           "; to get one: ", pgo::HowToGetMerger(needs)));
    }
  }
}

Table FitTable(const Toolchains& toolchains) {
  TableBuilder table({{"compiler", "Compiler"}, {"mergers", "Fitting merger, best first"}});
  for (const ToolchainFit& fit : toolchains.fits) {
    const std::vector<std::string> mergers(fit.mergers.begin(), fit.mergers.end());
    table.AddRow({fit.compiler.native(), mergers.empty() ? "none" : absl::StrJoin(mergers, ", ")});
  }
  return std::move(table).Finish();
}

}  // namespace

absl::StatusOr<Toolchains> DiscoverToolchains(const Environment& environment,
                                              const Monitor& monitor) {
  const pgo::ToolFinder finder(environment, {}, monitor);
  Toolchains found;
  std::vector<fs::path> rust_folders;
  for (const auto& [name, needed_for] : kSought) {
    const std::vector<fs::path> paths = finder.Search(name, rust_folders);
    if (paths.empty()) {
      found.diagnostics.push_back(Diagnose("missing_tool", "found no ", name, ", which is for ",
                                           needed_for, "; to get it: ", pgo::HowToGet(name)));
    }
    for (const fs::path& path : paths) {
      const InstalledTool& tool = found.tools.emplace_back(Examine(finder, name, path));
      RETURN_IF_ERROR(monitor.Report("asking tools", found.tools.size(), 0));
      if (!tool.problem.empty()) found.diagnostics.push_back(Diagnose("broken_tool", tool.problem));
      if (name == pgo::kRustc && IsCompiler(tool)) {
        std::ranges::move(finder.FoldersOf(tool), std::back_inserter(rust_folders));
      }
    }
  }
  PairUp(found);
  return found;
}

Table ToTable(const Toolchains& toolchains) {
  TableBuilder table({{"name", "Tool"},
                      {"version", "Version"},
                      {"llvm", "LLVM", Measure::kId},
                      {"raw_version", "Raw", Measure::kId},
                      {"indexed_version", "Indexed", Measure::kId},
                      {"path", "Path"},
                      {"problem", "Problem"}});
  for (const InstalledTool& tool : toolchains.tools) {
    table.AddRow({tool.name, tool.version, tool.llvm == 0 ? Cell(std::nullopt) : Cell(tool.llvm),
                  tool.raw_version, tool.indexed_version, tool.path.native(), tool.problem});
  }
  return std::move(table).Finish();
}

Document Describe(const Toolchains& toolchains) {
  Table tools = ToTable(toolchains);
  tools.columns.pop_back();  // The diagnostics below tell of each problem.
  Document document{{std::move(tools)}};
  if (!toolchains.fits.empty()) document.blocks.emplace_back(FitTable(toolchains));
  if (toolchains.diagnostics.empty()) {
    document.blocks.emplace_back(Document::Paragraph{"Nothing is missing."});
  }
  for (const Diagnostic& diagnostic : toolchains.diagnostics) {
    document.blocks.emplace_back(Document::Paragraph{diagnostic.message});
  }
  return document;
}

absl::Status WriteToolchainsJson(const Toolchains& toolchains, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Key("tools").Objects(toolchains.tools, [&](const InstalledTool& tool) {
      json.Field("name", tool.name);
      json.Field("path", tool.path.native());
      json.Field("version", tool.version);
      json.Field("llvm", tool.llvm == 0 ? std::nullopt : std::optional(tool.llvm));
      json.Field("raw_version", tool.raw_version);
      json.Field("indexed_version", tool.indexed_version);
      json.Field("problem", tool.problem.empty() ? std::nullopt : std::optional(tool.problem));
    });
    json.Key("fits").Objects(toolchains.fits, [&](const ToolchainFit& fit) {
      json.Field("compiler", fit.compiler.native());
      json.Key("mergers").Array(fit.mergers,
                                [&](const fs::path& path) { json.Value(path.native()); });
    });
    WriteDiagnosticsField(json, toolchains.diagnostics);
  });
  return json.Finish();
}

}  // namespace perfkit
