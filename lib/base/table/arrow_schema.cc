#include <string>
#include <utility>

#include "base/table/arrow_node.h"
#include "perfkit/base/arrow.h"

namespace perfkit {
namespace {

struct Field : ArrowNode<ArrowSchema> {
  using ArrowNode::ArrowNode;

  std::string name;
  std::string metadata;
};

// A count of pairs, then each key and value after its length, all in the machine's byte order.
std::string UnitMetadata(std::string_view unit) {
  std::string bytes;
  const auto add_length = [&](size_t length) {
    const auto number = static_cast<int32_t>(length);
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
  };
  add_length(1);
  for (const std::string_view text : {std::string_view("unit"), unit}) {
    add_length(text.size());
    bytes += text;
  }
  return bytes;
}

ArrowSchema ToField(const ColumnSpec& column) {
  auto field = std::make_unique<Field>(0);
  field->name = column.key;
  ArrowSchema schema{.format = Column{.spec = column}.holds_reals() ? "g" : "l",
                     .name = field->name.c_str(),
                     .flags = ARROW_FLAG_NULLABLE};
  if (const std::string_view unit = UnitOf(column); !unit.empty()) {
    field->metadata = UnitMetadata(unit);
    schema.metadata = field->metadata.data();
  }
  if (column.measure == Measure::kText) {
    field->dictionary = Owning(std::make_unique<Field>(0), ArrowSchema{.format = "U", .name = ""});
  }
  return Owning(std::move(field), schema);
}

}  // namespace

std::string_view UnitOf(const ColumnSpec& column) {
  switch (column.measure) {
    case Measure::kNanoseconds: return "ns";
    case Measure::kBytes: return "bytes";
    case Measure::kPercent: return "percent";
    default: return column.unit;
  }
}

ArrowSchema ToArrowSchema(const std::vector<ColumnSpec>& columns) {
  auto root = std::make_unique<Field>(columns.size());
  for (size_t i = 0; i < columns.size(); ++i) root->children[i] = ToField(columns[i]);
  return Owning(std::move(root), ArrowSchema{.format = "+s", .name = ""});
}

}  // namespace perfkit
