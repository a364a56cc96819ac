// A call tree as folded stacks, the text that most flame graph tools read.
#pragma once

#include <cstddef>
#include <optional>

#include "absl/status/status.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/call_tree.h"

namespace perfkit {

struct FoldedOptions {
  // Keeps this many of the costliest stacks, and adds the others to their callers. From 1.
  std::optional<size_t> max_stacks;
  Monitor monitor;
};

// One line "root;parent;child SELF" per stack, sorted by bytes. The lines add up to the whole tree,
// in its unit. In a name, ";" becomes ":", and a tab or line end becomes a space.
absl::Status WriteFoldedStacks(const CallTree& tree, const FoldedOptions& options, Sink& sink);

}  // namespace perfkit
