#include "perfkit/analysis/call_tree.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "analysis/dialects/rustc/crate_identity.h"
#include "analysis/events/each_member.h"
#include "analysis/events/walk.h"
#include "base/containers.h"
#include "model/call_tree_builder.h"

namespace perfkit {
namespace {

constexpr std::string_view kRootName = "rustc";

class TreeGrower {
 public:
  struct State {
    uint32_t node = CallTreeBuilder::kRoot;
  };

  TreeGrower(const events::Labels& labels, CallTreeBuilder& tree)
      : labels_(&labels), tree_(&tree) {}

  State Enter(const Interval& interval, const State& parent) {
    // A few thousand stacks make up nearly all intervals, so most are spared the tree's hash map.
    const uint32_t label = interval.name.label();
    Recent& recent = recent_[((parent.node * 61) + label) % recent_.size()];
    if (recent.parent != parent.node || recent.label != label) [[unlikely]]
      recent = {parent.node, label, tree_->Child(parent.node, NameOf(label))};
    return {recent.node};
  }

  void Leave(const State& state, uint64_t self) { tree_->AddSelf(state.node, self); }

 private:
  struct Recent {
    uint32_t parent = UINT32_MAX;
    uint32_t label = 0;
    uint32_t node = 0;
  };

  uint32_t NameOf(uint32_t label) {
    if (label >= names_.size()) [[unlikely]]
      names_.resize(labels_->texts().size());
    if (!names_[label]) [[unlikely]]
      names_[label] = tree_->Name(labels_->texts()[label]);
    return *names_[label];
  }

  const events::Labels* labels_;
  CallTreeBuilder* tree_;
  std::vector<std::optional<uint32_t>> names_;
  std::array<Recent, 4096> recent_;
};

struct CrateTree {
  std::optional<Metadata> metadata;
  uint64_t event_count = 0;
  CallTree tree;
  UnknownShare unknown;
};

absl::StatusOr<CrateTree> Grow(const ProfileSet& profiles, size_t index, const Monitor& monitor) {
  ASSIGN_OR_RETURN(const Profile profile, profiles.OpenProfile(index, monitor));
  events::Labels labels(profile.store());
  CallTreeBuilder builder(kRootName, profile.unit());
  TreeGrower grower(labels, builder);
  ASSIGN_OR_RETURN(Timeline timeline, WalkNesting(profile.store(), labels, grower, monitor));
  builder.AddSelf(CallTreeBuilder::kRoot, timeline.SummedSpans() - timeline.SummedSelf());

  CrateTree result{.metadata = profile.metadata(),
                   .event_count = profile.event_count(),
                   .tree = std::move(builder).Finish(),
                   .unknown = timeline.unknown};
  result.tree.diagnostics = std::move(timeline.diagnostics);
  return result;
}

// Drops the version of each crate that has only one, so that its stacks pair up across an update.
CallTree WithoutNeedlessVersions(CallTree tree, const std::set<Crate>& crates) {
  std::map<std::string, std::vector<std::string>> labels;
  for (const Crate& crate : crates)
    labels[Crate{.name = crate.name, .role = crate.role}.Label()].push_back(crate.Label());
  for (const auto& [short_label, full_labels] : labels) {
    if (full_labels.size() == 1) std::ranges::replace(tree.names, full_labels[0], short_label);
  }
  // A short label may be a query's name too, and grafting makes the names distinct again.
  CallTreeBuilder builder(kRootName, tree.unit);
  builder.Graft(CallTreeBuilder::kRoot, tree);
  return std::move(builder).Finish();
}

}  // namespace

absl::StatusOr<CallTree> BuildCallTree(const ProfileSet& profiles, const CallTreeOptions& options) {
  if (profiles.size() == 1) {
    ASSIGN_OR_RETURN(CrateTree only, Grow(profiles, 0, options.monitor));
    Append(only.tree.diagnostics, profiles.diagnostics());
    return std::move(only.tree);
  }

  std::optional<CallTreeBuilder> builder;
  Unit unit;
  Diagnostics diagnostics;
  std::set<Crate> crates;
  RepetitionWatch repetitions;
  UnknownLabelWatch unknown_labels;
  const auto graft = [&](size_t index, CrateTree member) {
    if (!builder) builder.emplace(kRootName, unit = member.tree.unit);
    RETURN_IF_ERROR(CheckSameUnit(unit, member.tree.unit, profiles.NameOf(index)));
    const Crate& crate =
        *crates.insert(IdentifyCrate(profiles.NameOf(index), member.metadata)).first;
    repetitions.See(profiles.NameOf(index), member.metadata, member.event_count);
    builder->Graft(builder->Child(CallTreeBuilder::kRoot, builder->Name(crate.Label())),
                   member.tree);
    unknown_labels.See(profiles.NameOf(index), member.unknown, member.tree.diagnostics);
    Append(diagnostics, member.tree.diagnostics);
    return absl::OkStatus();
  };
  const MemberWork<CrateTree> work{
      .threads = options.threads,
      .analyse = [&](size_t index,
                     const Monitor& monitor) { return Grow(profiles, index, monitor); },
      .collect = graft};
  ASSIGN_OR_RETURN(const Diagnostics skipped, ForEachMember(profiles, work, options.monitor));

  CallTree tree = WithoutNeedlessVersions(std::move(*builder).Finish(), crates);
  tree.diagnostics = skipped;
  Append(tree.diagnostics, diagnostics);
  unknown_labels.AddDiagnosticTo(tree.diagnostics);
  repetitions.AddDiagnosticTo(tree.diagnostics);
  return tree;
}

}  // namespace perfkit
