#include "analysis/build/what_if.h"

#include <algorithm>

#include "analysis/build/headers.h"
#include "analysis/summary/cpu_time.h"
#include "base/containers.h"
#include "base/status.h"
#include "base/text/path_text.h"
#include "model/build_terms.h"
#include "model/diagnostic_codes.h"

namespace perfkit {
namespace {

using Steps = std::vector<size_t>;

absl::Status CheckFactor(const WhatIf& what_if) {
  constexpr double kLargest = 1e6;
  if (what_if.factor >= 0 && what_if.factor <= kLargest) return absl::OkStatus();
  return InvalidArgument("the factor for '", what_if.step, "' must be from 0 to a million");
}

class WhatIfs {
 public:
  WhatIfs(const Dialect& dialect, BuildEvidence& evidence)
      : rules_(dialect.crates),
        build_(&evidence.build),
        graph_(&evidence.graph),
        edited_files_(&evidence.edited_files) {}

  absl::Status Scale(const WhatIf& what_if) {
    RETURN_IF_ERROR(CheckFactor(what_if));
    const auto exact = std::ranges::find(build_->steps, what_if.step, &RecordedStep::name);
    ASSIGN_OR_RETURN(const Steps steps,
                     exact != build_->steps.end()
                         ? Steps{static_cast<size_t>(exact - build_->steps.begin())}
                         : Called(what_if.step));
    for (const size_t step : steps) graph_->steps[step].factor = what_if.factor;
    NoteIfFresh(steps);
    return absl::OkStatus();
  }

  absl::Status Remove(const std::string& package) {
    ASSIGN_OR_RETURN(const Steps steps, Called(package));
    for (const size_t step : steps) graph_->steps[step].is_goal = false;
    *graph_ =
        WithoutNeeds(std::move(*graph_), [&](size_t /*user*/, const RecordedStep::Need& need) {
          return std::ranges::binary_search(steps, need.step);
        });
    NoteIfFresh(steps);
    return absl::OkStatus();
  }

  absl::Status Touch(const std::vector<std::string>& crates) {
    Steps edited;
    edited_files_->clear();
    for (const std::string& crate : crates) {
      ASSIGN_OR_RETURN(const std::optional<uint32_t> file, FileCalled(crate));
      if (file) {
        edited_files_->insert(*file);
        Append(edited, ReadersOf(*build_, *file));
        continue;
      }
      ASSIGN_OR_RETURN(Steps steps, Called(crate));
      // An edit leaves the script's program alone, and reruns it only if it names no input.
      std::erase_if(steps, [&](size_t index) {
        const RecordedStep& step = build_->steps[index];
        if (step.name == crate || step.crate.role != kBuildScriptRole) return false;
        return !step.is_own || !step.settings.contains("watches");
      });
      Append(edited, steps);
    }
    BuildGraph whole = *graph_;
    for (BuildGraph::Step& step : whole.steps) step.runs = true;
    whole = OnlyDependentsOf(std::move(whole), edited);
    for (size_t step = 0; step < whole.steps.size(); ++step) {
      if (whole.steps[step].runs) NoteIfFresh({step});
    }
    *graph_ = OnlyDependentsOf(std::move(*graph_), edited);
    return absl::OkStatus();
  }

  void NoteUntimedSteps() {
    for (size_t step = 0; step < build_->steps.size(); ++step) NoteIfFresh({step});
  }

  const std::vector<std::string>& fresh() const { return fresh_; }

 private:
  // By the end of its path. An own file goes before a library's.
  absl::StatusOr<std::optional<uint32_t>> FileCalled(const std::string& name) const {
    const std::string path = PathFrom(build_->root, name);
    const std::string ending = Cat("/", NormalPath(name));
    for (const bool is_own : {true, false}) {
      std::optional<uint32_t> found;
      std::vector<std::string> paths;
      for (uint32_t index = 0; index < build_->files.size(); ++index) {
        const SourceFile& file = build_->files[index];
        if (file.path == path) return index;
        if (file.is_own != is_own || !file.path.ends_with(ending)) continue;
        found = index;
        paths.emplace_back(RelativeIfInside(build_->root, file.path));
      }
      if (paths.size() > 1) return InvalidArgument("'", name, "' may mean ", SomeOf(paths));
      if (found) return found;
    }
    return std::nullopt;
  }

  absl::StatusOr<Steps> Called(const std::string& name) const {
    Steps steps;
    for (size_t index = 0; index < build_->steps.size(); ++index) {
      const RecordedStep& step = build_->steps[index];
      if (step.name == name || PackageLabel(step) == name ||
          rules_->is_called(RunOf(*build_, step), name))
        steps.push_back(index);
    }
    if (!steps.empty()) return steps;
    for (const RecordedStep& user : build_->steps) {
      for (const RecordedStep::Need& need : user.needs) {
        const bool is_renamed = need.line && build_->lines[*need.line].name == name;
        if (is_renamed) return Called(PackageLabel(build_->steps[need.step]));
      }
    }
    std::vector<std::string> similar;
    for (const RecordedStep& step : build_->steps) {
      if (Lowercase(step.name).find(Lowercase(name.substr(0, 3))) != std::string::npos)
        similar.push_back(Cat("'", step.name, "'"));
    }
    return NotFound("the build has no step, ",
                    build_->is_cargos() ? "crate or package '" : "file or target '", name, "'",
                    similar.empty() ? "" : Cat("; it has ", SomeOf(similar)));
  }

  void NoteIfFresh(const Steps& steps) {
    const auto is_fresh = [&](size_t step) {
      return build_->steps[step].is_fresh() && !graph_->steps[step].runs;
    };
    if (std::ranges::all_of(steps, is_fresh)) fresh_.push_back(build_->steps[steps.back()].name);
  }

  const CrateRules* rules_;
  const RecordedBuild* build_;
  BuildGraph* graph_;
  std::set<uint32_t>* edited_files_;
  std::vector<std::string> fresh_;
};

}  // namespace

absl::StatusOr<WhatIf> WhatIf::Parse(std::string_view text) {
  const size_t equals = text.rfind('=');
  const std::optional<double> factor = ParseNumber<double>(Trimmed(text.substr(equals + 1)));
  if (equals == std::string_view::npos || equals == 0 || !factor)
    return InvalidArgument("'", text, "' is not STEP=FACTOR, such as syn=0.5 for twice as fast");
  WhatIf what_if{std::string(Trimmed(text.substr(0, equals))), *factor};
  RETURN_IF_ERROR(CheckFactor(what_if));
  return what_if;
}

absl::Status ApplyWhatIfs(const ExplainOptions& options, const Dialect& dialect,
                          BuildEvidence& evidence, Diagnostics& diagnostics) {
  if (options.clean || !options.touch.empty())
    evidence.graph = WithFreshSteps(std::move(evidence.graph));
  if (options.clean) evidence.edited_files.clear();
  WhatIfs edits(dialect, evidence);
  if (options.clean) edits.NoteUntimedSteps();
  for (const WhatIf& what_if : options.what_if) RETURN_IF_ERROR(edits.Scale(what_if));
  for (const std::string& package : options.without) RETURN_IF_ERROR(edits.Remove(package));
  if (!options.touch.empty()) RETURN_IF_ERROR(edits.Touch(options.touch));
  if (!options.without.empty() &&
      std::ranges::none_of(evidence.graph.steps, &BuildGraph::Step::runs))
    return InvalidArgument("without ", SomeOf(options.without), " nothing is left to build");
  if (edits.fresh().empty()) return absl::OkStatus();
  diagnostics.push_back(Diagnose("fresh_steps", "the prediction has no time for ",
                                 SomeOf(edits.fresh()),
                                 ", which did not have to run in this build; record a clean one"));
  return absl::OkStatus();
}

}  // namespace perfkit
