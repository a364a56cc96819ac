// What clang's events work on, and in which phase.

#include <algorithm>
#include <array>

#include "analysis/dialects/clang/dialect.h"
#include "analysis/dialects/clang/names.h"

namespace perfkit::clang {
namespace {

enum Phase : uint8_t {
  kOther,
  kParsing,
  kInstantiation,
  kEvaluation,
  kIr,
  kDebugInfo,
  kOptimizer,
  kMachineCode,
  kLinking,
};

constexpr auto kPhases = std::to_array<std::string_view>(
    {"start-up and output", "parsing", "instantiation", "constant evaluation", "IR generation",
     "debug info", "optimizer", "machine code", "linking"});
static_assert(kPhases.size() <= SubjectRules::kMostPhases);

struct KnownLabel {
  std::string_view start;
  SubjectRules::LabelFacts facts;
};

// The first that a label starts with counts. A function that is only parsed has no qualified name.
constexpr auto kLabels = std::to_array<KnownLabel>({
    {"Source", {Subject::kHeader, kParsing}},
    {"Frontend", {Subject::kNothing, kParsing}},
    {"ParseClass", {Subject::kDeclaration, kParsing}},
    {"InstantiateClass", {Subject::kClassInstance, kInstantiation}},
    {"InstantiateFunction", {Subject::kFunctionInstance, kInstantiation}},
    {"PerformPendingInstantiations", {Subject::kNothing, kInstantiation}},
    {"EvaluateAsInitializer", {Subject::kDeclaration, kEvaluation}},
    {"Evaluate", {Subject::kNothing, kEvaluation}},
    {"CodeGen Function", {Subject::kFunction, kIr}},
    {"Debug", {Subject::kNothing, kDebugInfo}},
    {"Backend", {Subject::kNothing, kOptimizer}},
    {"Thin backend", {Subject::kNothing, kOptimizer}},
    {"Run ThinLTO backend", {Subject::kNothing, kOptimizer}},
    {"opt", {Subject::kNothing, kOptimizer}},
    {"CodeGenPasses", {Subject::kNothing, kMachineCode}},
    {"codegen", {Subject::kNothing, kMachineCode}},
    {"OptFunction", {Subject::kSymbol}},
    {"ExecuteLinker", {Subject::kNothing, kLinking}},
    {"Run", {}},  // Their argument is the name of a pass.
});

SubjectRules::LabelFacts FactsOf(std::string_view label) {
  const auto* known = std::ranges::find_if(
      kLabels, [&](const auto& each) { return label.starts_with(each.start); });
  if (known != kLabels.end()) return known->facts;
  const bool is_pass = label.find("Pass") != std::string_view::npos || label.ends_with("Analysis");
  return {is_pass ? Subject::kSymbol : Subject::kNothing};
}

// A pass works on "f", on the cycle "(f, g)", on "loop %1 in function f", or on a module.
std::optional<std::string_view> SymbolIn(std::string_view argument) {
  constexpr std::string_view kInFunction = " in function ";
  if (const size_t at = argument.find(kInFunction); at != std::string_view::npos)
    return argument.substr(at + kInFunction.size());
  if (argument.starts_with('(')) return argument.substr(1, argument.find_first_of(",)") - 1);
  const bool is_mangled =
      argument.starts_with('_') || argument.starts_with('?') || argument.starts_with('\1');
  const bool is_plain = argument.find_first_of("[<% ./\\") == std::string_view::npos;
  return is_plain || (is_mangled && argument.find('/') == std::string_view::npos)
             ? std::optional(argument)
             : std::nullopt;
}

std::optional<NamedItem> ItemIn(Subject subject, std::string_view argument) {
  if (subject != Subject::kSymbol) return ItemNamed(argument);
  const std::optional<std::string_view> symbol = SymbolIn(argument);
  return symbol ? ItemNamed(Demangled(*symbol)) : std::nullopt;
}

std::string_view ModuleOf(std::string_view family) {
  const size_t end = family.substr(0, family.find("operator ")).rfind("::");
  return end == std::string_view::npos ? "<global>" : family.substr(0, end);
}

}  // namespace

constexpr SubjectRules kSubjects = {
    .phases = kPhases,
    .facts_of = FactsOf,
    .item_in = ItemIn,
    .module_of = ModuleOf,
};

}  // namespace perfkit::clang
