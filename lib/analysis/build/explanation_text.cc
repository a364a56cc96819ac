// An explanation for people: the answer first, and then what it rests on.

#include <algorithm>
#include <functional>
#include <iterator>
#include <span>

#include "absl/strings/str_join.h"
#include "analysis/summary/presenting.h"
#include "base/saturating.h"
#include "base/table/builder.h"
#include "base/text/escape.h"
#include "model/compilers.h"
#include "model/diagnostic_codes.h"
#include "model/percent.h"
#include "perfkit/analysis/explain.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

using Step = Explanation::Step;

ColumnSpec TimeColumn(const char* key, const char* heading) {
  return {key, heading, Measure::kNanoseconds};
}

std::string Percent(std::optional<double> percent) {
  return Cat(Fixed(percent.value_or(0), 0), "%");
}

std::string DescribeSaving(const Explanation& explanation, const Explanation::Finding& finding) {
  const auto part = [](uint64_t saving, uint64_t whole, const char* what) {
    constexpr uint64_t kMillisecond = 1'000'000;
    if (saving < kMillisecond) return Cat("no ", what);
    return Cat("about ", FormatDuration(saving), " of ", what, " (",
               Percent(PercentOf(saving, whole)), ")");
  };
  const bool is_predicted = explanation.is_what_if;
  return Cat(
      part(finding.wall_saving,
           is_predicted ? explanation.predicted_wall_time : explanation.wall_time, "wall time"),
      ", and ",
      part(finding.cpu_saving, is_predicted ? explanation.predicted_cpu_time : explanation.cpu_time,
           "CPU time"));
}

class Describer {
 public:
  Describer(const Explanation& explanation, size_t top) : explanation_(&explanation), top_(top) {}

  Document Describe() && {
    document_.blocks.emplace_back(Overview());
    AddFindings();
    AddCriticalPath();
    AddSteps();
    AddDependencies();
    AddHeaders();
    return std::move(document_);
  }

 private:
  template <typename T>
  std::span<const T> Top(const std::vector<T>& all) const {
    return std::span(all).first(top_ == 0 ? all.size() : std::min(top_, all.size()));
  }

  void Heading(std::string text) {
    document_.blocks.emplace_back(Document::Heading{std::move(text)});
  }
  void Say(std::string text) {
    document_.blocks.emplace_back(Document::Paragraph{std::move(text)});
  }

  static std::string FirstOf(size_t shown, size_t all) {
    return shown < all ? Cat(" (", shown, " of ", FormatCount(all), ")") : "";
  }

  Document::Facts Overview() const {
    const Explanation& it = *explanation_;
    Document::Facts facts;
    std::vector<std::string> words;
    std::ranges::transform(it.command, std::back_inserter(words), ShellWord);
    if (!words.empty()) facts.push_back({"Build", absl::StrJoin(words, " ")});
    const auto ran =
        std::ranges::count_if(it.steps, [](const Step& step) { return step.cause != "fresh"; });
    facts.push_back({"Wall time",
                     Cat(FormatDuration(it.wall_time), ", for ", Counted(ran, "step"),
                         it.fresh.empty()
                             ? ""
                             : Cat(" that needed ", FormatCount(it.fresh.size()), " fresh ones"))});
    facts.push_back(
        {"CPU time",
         Cat(it.is_cpu_time_estimated ? "about " : "", FormatDuration(it.cpu_time), ", which kept ",
             Counted(it.cores, "core"), " ", Percent(it.PercentOfCoresUsed()), " busy")});
    if (it.is_what_if) {
      const auto runs =
          std::ranges::count_if(it.steps, [](const Step& step) { return step.slack.has_value(); });
      facts.push_back(
          {"Predicted",
           Cat(FormatDuration(it.predicted_wall_time), " on ", Counted(it.predicted_cores, "core"),
               ", for ", Counted(runs, "step"), " and ", FormatDuration(it.predicted_cpu_time),
               " of CPU time. All below is about that build.")});
    }
    return facts;
  }

  void AddFindings() {
    const auto findings = Top(explanation_->findings);
    Heading(Cat("What to change", FirstOf(findings.size(), explanation_->findings.size())));
    size_t number = 0;
    for (const Explanation::Finding& finding : findings) {
      Say(Cat(++number, ". ", finding.subject, " ", finding.problem));
      Document::Facts facts = {{"Do", finding.advice},
                               {"Saves", DescribeSaving(*explanation_, finding)}};
      if (!finding.location.empty()) facts.insert(facts.begin(), {"Where", finding.location});
      document_.blocks.emplace_back(std::move(facts));
    }
    const bool is_whole = std::ranges::all_of(
        explanation_->diagnostics,
        [](const Diagnostic& each) { return DoubtOf(each) != Doubt::kMissingEvidence; });
    if (findings.empty() && !is_whole)
      Say("Nothing was found, but the recording is not whole, as the warnings say.");
    if (findings.empty() && is_whole)
      Say("Nothing is worth changing: no change that perfkit knows would save 2% and a tenth of a "
          "second.");
    if (findings.size() > 1)
      Say("Each saving is an estimate for that change alone, so they do not add up.");
    if (explanation_->has_items || std::ranges::none_of(explanation_->steps, &Step::is_own)) return;
    Say(explanation_->compiler == kRustc ? "To look into your generics, derives and functions too, "
                                           "record with `perfkit record --items`."
                                         : "To look into includes and templates too, compile with "
                                           "clang under `perfkit record`.");
  }

  void AddCriticalPath() {
    const uint64_t whole = explanation_->CriticalPathTime();
    Heading(Cat("The critical path: ", FormatDuration(whole),
                " in which each step waits for the one before"));
    TableBuilder table(
        {{"name", "Step"}, TimeColumn("time", "Holds up"), {"share", "Share", Measure::kPercent}});
    for (const auto& [name, time] : explanation_->critical_path)
      table.AddRow({name, time, PercentOf(time, whole)});
    document_.blocks.emplace_back(std::move(table).Finish());
  }

  void AddSteps() {
    std::vector<Step> steps = explanation_->steps;
    std::erase_if(steps, [](const Step& step) { return !step.slack; });
    std::ranges::stable_sort(steps, std::greater(), &Step::cpu_time);
    Heading(Cat("The costliest steps, as recorded", FirstOf(Top(steps).size(), steps.size())));
    TableBuilder table({{"name", "Step"},
                        TimeColumn("cpu", "CPU"),
                        {"share", "Share", Measure::kPercent},
                        TimeColumn("wall", "Wall"),
                        TimeColumn("slack", "Slack"),
                        {"memory", "Memory", Measure::kBytes},
                        {"reason", "Ran because"}});
    // In a clean build they all have the same reason.
    const bool is_rebuild = std::ranges::any_of(
        steps, [&](const Step& step) { return step.cause != "new" && step.kind != "link"; });
    for (const Step& step : Top(steps)) {
      table.AddRow({step.name, step.cpu_time,
                    PercentOf(step.cpu_time,
                              std::max(explanation_->cpu_time, explanation_->predicted_cpu_time)),
                    step.wall_time, step.slack,
                    step.peak_memory_bytes > 0 ? Cell(step.peak_memory_bytes) : std::nullopt,
                    is_rebuild ? step.reason : ""});
    }
    document_.blocks.emplace_back(
        PickColumns(std::move(table).Finish(),
                    {"name", "cpu", "share", "wall", "slack", "memory", "reason"}, 5));
  }

  void AddDependencies() {
    std::vector<Explanation::Dependency> costly = explanation_->dependencies;
    std::erase_if(costly, [](const auto& each) { return each.cpu_saving == 0; });
    if (costly.empty()) return;
    Heading(Cat("What each dependency costs, with all that only it needs",
                FirstOf(Top(costly).size(), costly.size())));
    TableBuilder table({{"name", "Dependency"},
                        TimeColumn("cpu", "CPU"),
                        TimeColumn("wall", "Wall"),
                        {"location", "Where"},
                        {"pulls_in", "Pulls in", Measure::kCount},
                        {"features", "Features"}});
    for (const Explanation::Dependency& each : Top(costly)) {
      table.AddRow({each.name, each.cpu_saving, each.wall_saving, each.location,
                    each.pulls_in.size(), SomeOf(each.features)});
    }
    document_.blocks.emplace_back(std::move(table).Finish());
  }

  void AddHeaders() {
    const std::vector<Explanation::Header>& headers = explanation_->headers;
    if (headers.empty()) return;
    Heading(
        Cat("What an edit to each header rebuilds", FirstOf(Top(headers).size(), headers.size())));
    TableBuilder table({{"name", "Header"},
                        {"files", "Files", Measure::kCount},
                        TimeColumn("cpu", "CPU"),
                        TimeColumn("wall", "Wall")});
    for (const Explanation::Header& each : Top(headers))
      table.AddRow({each.name, each.files, each.cpu_time, each.wall_time});
    document_.blocks.emplace_back(std::move(table).Finish());
  }

  const Explanation* explanation_;
  size_t top_;
  Document document_;
};

}  // namespace

std::optional<double> Explanation::PercentOfCoresUsed() const {
  const std::optional<double> of_one = PercentOf(cpu_time, wall_time);
  return of_one ? std::optional(*of_one / static_cast<double>(cores)) : std::nullopt;
}

uint64_t Explanation::CriticalPathTime() const {
  uint64_t time = 0;
  for (const PathStep& step : critical_path) time = SaturatingAdd(time, step.time);
  return time;
}

Document Describe(const Explanation& explanation, size_t top) {
  return Describer(explanation, top).Describe();
}

}  // namespace perfkit
