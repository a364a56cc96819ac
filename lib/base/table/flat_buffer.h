// Just enough of FlatBuffers to write Arrow's headers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace perfkit::flat {

template <typename Number>
std::string BytesOf(Number number) {
  std::string bytes;
  for (size_t i = 0; i < sizeof number; ++i)
    bytes += static_cast<char>(static_cast<uint64_t>(number) >> (8 * i));
  return bytes;
}

// NOLINTNEXTLINE(misc-no-recursion): a copy is as deep as Arrow's schema.
struct Node {
  enum class Kind : uint8_t { kAbsent, kNumber, kText, kStructs, kList, kTable };

  Kind kind = Kind::kAbsent;
  std::string bytes;
  size_t count = 0;            // Of structs.
  std::vector<Node> children;  // A list's tables, or a table's fields in the schema's order.
};

template <typename Integer>
Node Number(Integer number) {
  return {Node::Kind::kNumber, BytesOf(number)};
}
inline Node Text(std::string_view text) { return {Node::Kind::kText, std::string(text)}; }
// Each is `width` of the numbers.
Node Structs(const std::vector<uint64_t>& numbers, size_t width);
inline Node List(std::vector<Node> tables) { return {Node::Kind::kList, "", 0, std::move(tables)}; }
inline Node Table(std::vector<Node> fields) {
  return {Node::Kind::kTable, "", 0, std::move(fields)};
}

// Its length is a multiple of 8.
std::string Serialize(const Node& root);

}  // namespace perfkit::flat
