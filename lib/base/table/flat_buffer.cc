#include "base/table/flat_buffer.h"

namespace perfkit::flat {
namespace {

// Offsets may only point forwards, so each node comes before those that it refers to.
// NOLINTBEGIN(misc-no-recursion): as deep as Arrow's schema.
class Writer {
 public:
  std::string Write(const Node& root) && {
    out_.resize(4);
    Refer(0, root);
    PadUntil(0);
    return std::move(out_);
  }

 private:
  void PadUntil(size_t remainder) {
    while (out_.size() % 8 != remainder) out_ += '\0';
  }

  void Refer(size_t from, const Node& node) {
    const size_t to = node.kind == Node::Kind::kTable ? AddTable(node.children) : AddVector(node);
    out_.replace(from, 4, BytesOf(static_cast<uint32_t>(to - from)));
  }

  size_t AddVector(const Node& node) {
    PadUntil(4);
    const size_t start = out_.size();
    const bool is_text = node.kind == Node::Kind::kText;
    out_ += BytesOf(
        static_cast<uint32_t>(is_text ? node.bytes.size() : node.count + node.children.size()));
    out_ += node.bytes;
    out_.append(is_text ? 1 : 4 * node.children.size(), '\0');
    for (size_t i = 0; i < node.children.size(); ++i) Refer(start + 4 + (4 * i), node.children[i]);
    return start;
  }

  // Every field gets 8 bytes, which aligns any number.
  size_t AddTable(const std::vector<Node>& fields) {
    const auto place = [](size_t field) { return 8 + (8 * field); };
    PadUntil(0);
    const size_t layout = out_.size();
    out_ += BytesOf(static_cast<uint16_t>(4 + (2 * fields.size())));
    out_ += BytesOf(static_cast<uint16_t>(place(fields.size())));
    for (size_t i = 0; i < fields.size(); ++i)
      out_ += BytesOf(static_cast<uint16_t>(fields[i].kind == Node::Kind::kAbsent ? 0 : place(i)));
    PadUntil(0);
    const size_t start = out_.size();
    out_ += BytesOf(static_cast<uint32_t>(start - layout));
    out_.resize(start + place(fields.size()));
    for (size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].kind == Node::Kind::kNumber) {
        out_.replace(start + place(i), fields[i].bytes.size(), fields[i].bytes);
      } else if (fields[i].kind != Node::Kind::kAbsent) {
        Refer(start + place(i), fields[i]);
      }
    }
    return start;
  }

  std::string out_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Node Structs(const std::vector<uint64_t>& numbers, size_t width) {
  Node node{.kind = Node::Kind::kStructs, .count = numbers.size() / width};
  for (const uint64_t number : numbers) node.bytes += BytesOf(number);
  return node;
}

std::string Serialize(const Node& root) { return Writer().Write(root); }

}  // namespace perfkit::flat
