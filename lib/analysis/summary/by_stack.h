// A profile's call tree.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/dialects/dialect.h"
#include "analysis/events/walk.h"
#include "analysis/summary/subject_frames.h"
#include "model/call_tree_builder.h"

namespace perfkit {

// Inlined by force, as LabelVisitor is.
class StackVisitor {
 public:
  struct State {
    uint32_t node = CallTreeBuilder::kRoot;
  };

  StackVisitor(const Profile& profile, events::Labels& labels)
      : labels_(&labels), tree_(DialectOf(profile).compiler, profile.unit()) {
    if (DialectOf(profile).subjects != nullptr) subjects_.emplace(profile, labels);
  }

  [[gnu::always_inline]] State Enter(const Interval& interval, const State& parent) {
    // A few thousand stacks make up nearly all intervals, so most are spared the tree's hash map.
    const uint32_t label = subjects_ ? subjects_->FrameOf(interval) : interval.name.label();
    Recent& recent = recent_[((parent.node * 61) + label) % recent_.size()];
    if (recent.parent != parent.node || recent.label != label) [[unlikely]]
      recent = {parent.node, label, tree_.Child(parent.node, NameOf(label))};
    return {recent.node};
  }

  [[gnu::always_inline]] void Leave(const State& state, uint64_t self) {
    tree_.AddSelf(state.node, self);
  }

  absl::Status status() const { return subjects_ ? subjects_->status() : absl::OkStatus(); }

  CallTree Finish(const Timeline& timeline) && {
    tree_.AddSelf(CallTreeBuilder::kRoot, timeline.SummedSpans() - timeline.SummedSelf());
    CallTree tree = std::move(tree_).Finish();
    tree.diagnostics = timeline.diagnostics;
    return tree;
  }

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
      names_[label] = tree_.Name(labels_->texts()[label]);
    return *names_[label];
  }

  const events::Labels* labels_;
  CallTreeBuilder tree_;
  std::optional<SubjectFrames> subjects_;
  std::vector<std::optional<uint32_t>> names_;
  std::array<Recent, 4096> recent_;
};

}  // namespace perfkit
