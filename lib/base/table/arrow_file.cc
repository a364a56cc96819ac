// Arrow's IPC file format. The fields of each flat::Table are in the order of Arrow's .fbs files.

#include <bit>

#include "base/status.h"
#include "base/table/flat_buffer.h"
#include "perfkit/base/arrow.h"

namespace perfkit {
namespace {

using flat::BytesOf;
using flat::Node;

constexpr std::string_view kMagic = "ARROW1";
constexpr int16_t kVersion5 = 4;
enum class Header : uint8_t { kSchema = 1, kDictionary = 2, kBatch = 3 };
enum class Type : uint8_t { kInteger = 2, kReal = 3, kLargeText = 20 };

Node Int64() { return flat::Table({flat::Number(int32_t{64}), flat::Number(true)}); }

// A column of text has its place as its dictionary's id.
Node FieldOf(const Column& column, size_t place) {
  constexpr int16_t kDouble = 2;
  std::vector<Node> field = {flat::Text(column.spec.key),
                             flat::Number(true),
                             flat::Number(Type::kInteger),
                             Int64(),
                             {},
                             flat::List({})};
  if (column.holds_reals()) {
    field[2] = flat::Number(Type::kReal);
    field[3] = flat::Table({flat::Number(kDouble)});
  } else if (column.spec.measure == Measure::kText) {
    field[2] = flat::Number(Type::kLargeText);
    field[3] = flat::Table({});
    field[4] = flat::Table({flat::Number(uint64_t{place}), Int64()});
  }
  if (const std::string_view unit = UnitOf(column.spec); !unit.empty())
    field.push_back(flat::List({flat::Table({flat::Text("unit"), flat::Text(unit)})}));
  return flat::Table(std::move(field));
}

Node SchemaOf(const Table& table) {
  std::vector<Node> fields;
  fields.reserve(table.columns.size());
  for (const Column& column : table.columns) fields.push_back(FieldOf(column, fields.size()));
  return flat::Table({{}, flat::List(std::move(fields))});
}

// Arrays of one length, and where each of their buffers lies in the body.
class Batch {
 public:
  explicit Batch(size_t rows) : rows_(rows) {}

  void Add(const Column& column) {
    std::string valid(column.missing.empty() ? 0 : (rows_ + 7) / 8, '\0');
    size_t missing = 0;
    std::string values;
    for (size_t row = 0; row < rows_; ++row) {
      values += column.holds_reals() ? BytesOf(std::bit_cast<uint64_t>(column.reals[row]))
                                     : BytesOf(column.integers[row]);
      if (column.is_missing(row)) {
        ++missing;
      } else if (!valid.empty()) {
        valid[row / 8] = static_cast<char>(valid[row / 8] | (1 << (row % 8)));
      }
    }
    AddArray(missing, {valid, values});
  }

  void Add(const std::vector<std::string>& texts) {
    std::string ends = BytesOf(uint64_t{0});
    std::string joined;
    for (const std::string& text : texts) ends += BytesOf(uint64_t{(joined += text).size()});
    AddArray(0, {"", ends, joined});
  }

  Node Header() const {
    return flat::Table(
        {flat::Number(uint64_t{rows_}), flat::Structs(arrays_, 2), flat::Structs(buffers_, 2)});
  }
  const std::string& body() const { return body_; }

 private:
  void AddArray(size_t missing, std::initializer_list<std::string_view> buffers) {
    arrays_.insert(arrays_.end(), {rows_, missing});
    for (const std::string_view bytes : buffers) {
      buffers_.insert(buffers_.end(), {body_.size(), bytes.size()});
      body_.append(bytes).append((8 - (bytes.size() % 8)) % 8, '\0');
    }
  }

  size_t rows_;
  std::vector<uint64_t> arrays_;
  std::vector<uint64_t> buffers_;
  std::string body_;
};

class FileWriter {
 public:
  explicit FileWriter(Sink& sink) : sink_(&sink) {}

  absl::Status Write(const Table& table) {
    RETURN_IF_ERROR(Put(Cat(kMagic, std::string(2, '\0'))));
    std::vector<uint64_t> schemas;
    std::vector<uint64_t> dictionaries;
    std::vector<uint64_t> batches;
    RETURN_IF_ERROR(PutMessage(Header::kSchema, SchemaOf(table), "", schemas));
    Batch rows(table.row_count());
    for (size_t place = 0; place < table.columns.size(); ++place) {
      const Column& column = table.columns[place];
      rows.Add(column);
      if (column.spec.measure != Measure::kText) continue;
      Batch texts(column.dictionary->size());
      texts.Add(*column.dictionary);
      RETURN_IF_ERROR(PutMessage(Header::kDictionary,
                                 flat::Table({flat::Number(uint64_t{place}), texts.Header()}),
                                 texts.body(), dictionaries));
    }
    RETURN_IF_ERROR(PutMessage(Header::kBatch, rows.Header(), rows.body(), batches));
    const std::string footer =
        flat::Serialize(flat::Table({flat::Number(kVersion5), SchemaOf(table),
                                     flat::Structs(dictionaries, 3), flat::Structs(batches, 3)}));
    return Put(Cat(Framed(""), footer, BytesOf(static_cast<uint32_t>(footer.size())), kMagic));
  }

 private:
  static std::string Framed(const std::string& message) {
    return Cat(BytesOf(UINT32_MAX), BytesOf(static_cast<uint32_t>(message.size())), message);
  }

  // Adds its place and its two lengths to `blocks`.
  absl::Status PutMessage(Header kind, Node header, std::string_view body,
                          std::vector<uint64_t>& blocks) {
    const std::string message = Framed(
        flat::Serialize(flat::Table({flat::Number(kVersion5), flat::Number(kind), std::move(header),
                                     flat::Number(uint64_t{body.size()})})));
    blocks.insert(blocks.end(), {written_, message.size(), body.size()});
    RETURN_IF_ERROR(Put(message));
    return Put(body);
  }

  absl::Status Put(std::string_view bytes) {
    written_ += bytes.size();
    return sink_->Write(bytes);
  }

  Sink* sink_;
  uint64_t written_ = 0;
};

}  // namespace

absl::Status WriteArrowFile(const Table& table, Sink& sink) {
  return FileWriter(sink).Write(table);
}

}  // namespace perfkit
