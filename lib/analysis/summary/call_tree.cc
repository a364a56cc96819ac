#include "perfkit/analysis/call_tree.h"

#include <algorithm>
#include <utility>

#include "analysis/summary/collectors.h"
#include "base/containers.h"
#include "model/build_terms.h"

namespace perfkit {
namespace {

// Drops the version of each crate that has only one, so that its stacks pair up across an update.
CallTree WithoutNeedlessVersions(CallTree tree, const std::set<Crate>& crates) {
  std::map<std::string, std::vector<std::string>> labels;
  for (const Crate& crate : crates) labels[WithoutVersion(crate).Label()].push_back(crate.Label());
  for (const auto& [short_label, full_labels] : labels) {
    if (full_labels.size() == 1) std::ranges::replace(tree.names, full_labels[0], short_label);
  }
  // A short label may be a query's name too, and grafting makes the names distinct again.
  CallTreeBuilder builder(tree.names[tree.nodes[0].name], tree.unit);
  builder.Graft(CallTreeBuilder::kRoot, tree);
  return std::move(builder).Finish();
}

}  // namespace

absl::Status TreeCollector::Take(size_t index, MemberAnalysis& member) {
  if (!member.tree.ok()) return skipped_.Skip(index, member.tree.status());
  auto& [tree, crate, repetition_key] = *member.tree;
  if (set_->size() == 1) {
    tree_ = std::move(tree);
    return absl::OkStatus();
  }
  const std::string name = set_->NameOf(index);
  if (!builder_) builder_.emplace(tree.names[tree.nodes[0].name], tree_.unit = tree.unit);
  RETURN_IF_ERROR(CheckSameUnit(tree_.unit, tree.unit, name));
  if (compiler_.empty()) compiler_ = tree.names[tree.nodes[0].name];
  RETURN_IF_ERROR(CheckSameCompiler(compiler_, tree.names[tree.nodes[0].name], name));
  crates_.insert(crate);
  repetitions_.See(name, repetition_key);
  builder_->Graft(builder_->Child(CallTreeBuilder::kRoot, builder_->Name(crate.Label())), tree);
  unknown_labels_.See(name, member.unknown, tree.diagnostics);
  Append(tree_.diagnostics, tree.diagnostics);
  return absl::OkStatus();
}

absl::StatusOr<CallTree> TreeCollector::Finish() && {
  RETURN_IF_ERROR(status_);
  ASSIGN_OR_RETURN(const Diagnostics skipped, std::move(skipped_).Finish());
  if (!builder_) {
    Append(tree_.diagnostics, skipped);
    return std::move(tree_);
  }
  CallTree tree = WithoutNeedlessVersions(std::move(*builder_).Finish(), crates_);
  tree.diagnostics = skipped;
  Append(tree.diagnostics, tree_.diagnostics);
  unknown_labels_.AddDiagnosticTo(tree.diagnostics);
  repetitions_.AddDiagnosticTo(tree.diagnostics);
  return tree;
}

absl::StatusOr<CallTree> BuildCallTree(const ProfileSet& profiles, const CallTreeOptions& options) {
  TreeCollector collector(profiles);
  RETURN_IF_ERROR(Collector::Read({&collector}, options.threads, options.monitor));
  return std::move(collector).Finish();
}

}  // namespace perfkit
