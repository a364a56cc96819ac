// How a dialect advises: it offers changes as edits of the build's graph, and leaves it to the
// caller to replay them and to keep those that pay.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "analysis/graph/edits.h"
#include "perfkit/model/summary.h"

namespace perfkit {

// What the profile of one of the user's own compilations shows. Empty for any other step.
struct StepEvidence {
  // The rows of its summaries, without those for the time that none accounts for.
  std::vector<SummaryRow> items;
  std::vector<SummaryRow> macros;
  std::vector<SummaryRow> generics;
  // The name of the macro that wrote each of `items` and `generics`, by label, if one did.
  std::map<std::string, std::string> writers;
  std::set<std::string> loaded_crates;  // Empty if the profile does not tell.
  // For clang: CPU time by RecordedBuild::files, and by BuildEvidence::instances.
  std::vector<std::pair<uint32_t, double>> header_times;
  std::vector<std::pair<uint32_t, double>> instance_times;
};

struct BuildEvidence {
  RecordedBuild build;
  BuildGraph graph;
  std::vector<StepEvidence> steps;
  bool has_items = false;
  std::vector<std::string> instances;  // The labels of clang's rows by generic.
  std::set<uint32_t> edited_files;     // Those of the build's that made it run.
};

// Rows of a summary, by the names that people see.
struct NamedRows {
  Grouping by = Grouping::kLabel;
  std::vector<std::string> names;
};

struct Proposal {
  std::string code;
  std::string subject;
  std::string location;
  std::string problem;  // Completes the sentence that the subject starts.
  std::string advice;
  BuildGraph after;
  // Advice that is general, or costs the user much, must save more to be worth giving.
  double least_percent = 2;
  NamedRows rows;  // Those that show the cost, if any do.
};

using Propose = std::function<void(Proposal)>;

// Of the time of GNU's linker.
inline constexpr double kShareThatFastLinkersSave = 0.75;

// Empty if the step lacks it.
std::string SettingOf(const RecordedStep& step, const std::string& name);

std::string Took(double nanoseconds);

}  // namespace perfkit
