// Ownership for Arrow's schemas and arrays, which follow the same rules.
#pragma once

#include <memory>
#include <vector>

#include "perfkit/arrow_abi.h"
#include "perfkit/base/table.h"

namespace perfkit {

// What one ArrowSchema or ArrowArray owns. A consumer may move a child out and keep it past its
// parent, so each child has a node of its own.
template <typename Arrow>
struct ArrowNode {
  explicit ArrowNode(size_t child_count) : children(child_count) {
    for (Arrow& child : children) child_pointers.push_back(&child);
  }
  ArrowNode(const ArrowNode&) = delete;
  ArrowNode& operator=(const ArrowNode&) = delete;

  ~ArrowNode() {
    for (Arrow& child : children) {
      if (child.release != nullptr) child.release(&child);
    }
    if (dictionary.release != nullptr) dictionary.release(&dictionary);
  }

  std::vector<Arrow> children;
  std::vector<Arrow*> child_pointers;
  Arrow dictionary{};
};

// Completes `arrow`, which from now on owns `node`.
template <typename Arrow, typename Node>
Arrow Owning(std::unique_ptr<Node> node, Arrow arrow) {
  arrow.n_children = static_cast<int64_t>(node->children.size());
  arrow.children = node->child_pointers.data();
  arrow.dictionary = node->dictionary.release != nullptr ? &node->dictionary : nullptr;
  arrow.release = [](Arrow* self) {
    delete static_cast<Node*>(self->private_data);
    self->release = nullptr;
  };
  arrow.private_data = node.release();
  return arrow;
}

ArrowSchema ToArrowSchema(const std::vector<ColumnSpec>& columns);

}  // namespace perfkit
