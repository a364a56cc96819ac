// Instances that many files make, of which the linker keeps one.

#include <algorithm>
#include <map>

#include "analysis/dialects/clang/advice/advisers.h"
#include "analysis/dialects/clang/names.h"
#include "base/text/text.h"
#include "base/text/utf8.h"
#include "parsers/cxx/command.h"

namespace perfkit::clang {
namespace {

struct Instance {
  std::string name;
  size_t first_step = 0;
  Savings savings;
};

// Whether another file could spell it, and it is none of a library's internals.
bool CanBeNamed(std::string_view instance, std::string_view family) {
  const auto has = [](std::string_view text, const char* part) {
    return text.find(part) != std::string_view::npos;
  };
  return !has(instance, "(lambda") && !has(instance, "(anonymous") && !has(instance, "(unnamed") &&
         !has(family, "::_") && !family.starts_with('_');
}

struct Place {
  std::string location;
  bool is_own_template = false;
};

// Where the template is defined if that is an own file, or else where an own file first names it.
std::optional<Place> PlaceOf(const RecordedBuild& build, const RecordedStep& step,
                             std::string_view instance) {
  if (!step.source || !build.files[*step.source].is_scanned) return Place{step.location, true};
  const std::string_view outermost = instance.substr(0, instance.find('<'));
  const std::string name(outermost.substr(outermost.rfind(':') + 1));
  std::vector<uint32_t> files = step.headers;
  files.push_back(*step.source);
  std::erase_if(files, [&](uint32_t file) { return !build.files[file].is_own; });
  std::optional<Place> place;
  for (const uint32_t file : files) {
    const auto found = build.files[file].definitions.find(name);
    if (found == build.files[file].definitions.end() || outermost.starts_with("std::")) continue;
    place = {Shown(build, file, found->second.line), true};
    if (found->second.provision > Provision::kDeclared) break;
  }
  // The standard's "regex" is short for "basic_regex<char>".
  const std::string alias = name.starts_with("basic_") ? name.substr(name.find('_') + 1) : name;
  for (const uint32_t file : files) {
    const auto found = build.files[file].mentions.find(Cat("::", alias));
    if (!place && found != build.files[file].mentions.end())
      place = {Shown(build, file, found->second)};
  }
  return place;
}

std::map<uint32_t, Savings> InstancesIn(const BuildEvidence& evidence,
                                        const std::vector<size_t>& steps) {
  std::map<uint32_t, Savings> instances;
  for (const size_t step : steps) {
    for (const auto& [instance, time] : evidence.steps[step].instance_times)
      instances[instance].Add(step, time);
  }
  return instances;
}

std::vector<Instance> CostliestInstances(const BuildEvidence& evidence) {
  constexpr size_t kLeastFiles = 3;
  std::vector<size_t> running;
  for (size_t step = 0; step < evidence.steps.size(); ++step) {
    if (evidence.graph.steps[step].runs) running.push_back(step);
  }
  std::vector<Instance> instances;
  for (auto& [number, savings] : InstancesIn(evidence, running)) {
    const std::string& name = evidence.instances[number];
    if (savings.count() >= kLeastFiles &&
        CanBeNamed(name, ItemNamed(name).value_or(NamedItem()).family))
      instances.push_back({name, savings.times().front().first, std::move(savings)});
  }
  std::ranges::stable_sort(instances, std::greater(),
                           [](auto& each) { return each.savings.total(); });
  return instances;
}

}  // namespace

void AdviseOnTemplates(const BuildEvidence& evidence, const Propose& propose) {
  constexpr size_t kMost = 8;
  constexpr size_t kLongestName = 200;
  size_t proposed = 0;
  for (Instance& instance : CostliestInstances(evidence)) {
    // What no own file names is a library's own business.
    const std::optional<Place> place =
        PlaceOf(evidence.build, evidence.build.steps[instance.first_step], instance.name);
    if (!place) continue;
    const std::string problem =
        Cat("is instantiated and compiled in each of ", Counted(instance.savings.count(), "file"),
            ", which takes ", Took(instance.savings.total()), " with all that it pulls in.");
    instance.savings.KeepOne();
    propose(
        {.code = "repeated_template",
         .subject = ShortenedTo(kLongestName, instance.name),
         .location = place->location,
         .problem = problem,
         .advice = place->is_own_template
                       ? "Declare it `extern template` in the header, and instantiate it in one "
                         "source file. That spares only functions that are not inline, so define "
                         "a class's members outside the class."
                       : "Use it in one source file only, behind functions of your own. `extern "
                         "template` spares less, since most of a library's functions are inline.",
         .after = instance.savings.TakenFrom(evidence.graph),
         .least_percent = place->is_own_template ? 2.0 : 5.0,
         .rows = {Grouping::kGeneric, {std::string(instance.name)}}});
    if (++proposed == kMost) break;
  }
}

// What nearly every file of a target instantiates is taken to come from its precompiled header.
void AdviseOnPrecompiledTemplates(const BuildEvidence& evidence, const Propose& propose) {
  for (const Target& target : TargetsOf(evidence)) {
    if (!target.precompiled) continue;
    const RecordedStep& header = evidence.build.steps[*target.precompiled];
    if (header.settings.contains(cxx::kInstantiatesSetting)) continue;
    Savings all;
    for (auto& [instance, savings] : InstancesIn(evidence, target.steps)) {
      if (savings.count() * 10 < target.steps.size() * 9) continue;
      savings.KeepOne();
      for (const auto& [step, time] : savings.times()) all.Add(step, time);
    }
    propose(
        {.code = "precompile_templates",
         .subject = header.crate.name,
         .location = target.location,
         .problem = Cat("is precompiled, but the templates that it uses are instantiated again in ",
                        target.description, ", which takes ", Took(all.total()), "."),
         .advice = Cat("Compile with -f", cxx::kInstantiatesSetting, ", as CMake does by itself."),
         .after = all.TakenFrom(evidence.graph)});
  }
}

}  // namespace perfkit::clang
