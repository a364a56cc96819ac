#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <new>
#include <string>
#include <utility>

#include "base/status.h"
#include "base/table/arrow_node.h"
#include "perfkit/base/arrow.h"

namespace perfkit {
namespace {

using Dictionary = std::vector<std::string>;

// A dictionary in Arrow's layout, for every batch that shares it.
struct PackedTexts {
  explicit PackedTexts(std::shared_ptr<const Dictionary> texts) : source(std::move(texts)) {
    if (source == nullptr) return;
    offsets.reserve(source->size() + 1);
    for (const std::string& text : *source) {
      offsets.push_back(offsets.back() + static_cast<int64_t>(text.size()));
    }
    bytes.reserve(offsets.back());
    for (const std::string& text : *source) bytes += text;
  }

  std::shared_ptr<const Dictionary> source;
  std::vector<int64_t> offsets = {0};
  std::string bytes;
};

struct Array : ArrowNode<ArrowArray> {
  using ArrowNode::ArrowNode;

  std::shared_ptr<const void> data;  // Keeps the buffers alive.
  std::vector<uint8_t> validity;
  std::array<const void*, 3> buffers{};
};

ArrowArray ToArray(std::shared_ptr<const PackedTexts> texts) {
  auto node = std::make_unique<Array>(0);
  node->buffers = {nullptr, texts->offsets.data(), texts->bytes.data()};
  const ArrowArray array{.length = static_cast<int64_t>(texts->offsets.size() - 1),
                         .n_buffers = 3,
                         .buffers = node->buffers.data()};
  node->data = std::move(texts);
  return Owning(std::move(node), array);
}

// Sets one bit per cell that is present, and returns how many are not.
int64_t PackValidity(const std::vector<bool>& missing, std::vector<uint8_t>& bits) {
  bits.resize((missing.size() + 7) / 8);
  auto absent = static_cast<int64_t>(missing.size());
  auto cell = missing.begin();
  for (uint8_t& byte : bits) {
    unsigned present = 0;
    const auto count = std::min<ptrdiff_t>(8, missing.end() - cell);
    for (int bit = 0; bit < count; ++bit) present |= (*cell++ ? 0U : 1U) << bit;
    byte = static_cast<uint8_t>(present);
    absent -= std::popcount(present);
  }
  return absent;
}

int ErrorNumberOf(const absl::Status& status) {
  if (absl::IsCancelled(status)) return ECANCELED;
  return absl::IsInvalidArgument(status) ? EINVAL : EIO;
}

class Stream {
 public:
  Stream(std::vector<ColumnSpec> columns, BatchReader next)
      : columns_(std::move(columns)), next_(std::move(next)), texts_(columns_.size()) {}

  static Stream& Of(ArrowArrayStream* stream) {
    return *static_cast<Stream*>(stream->private_data);
  }

  int GetSchema(ArrowSchema* out) noexcept {
    return Attempt([&] {
      *out = ToArrowSchema(columns_);
      return absl::OkStatus();
    });
  }

  int GetNext(ArrowArray* out) noexcept {
    *out = {};
    return Attempt([&]() -> absl::Status {
      ASSIGN_OR_RETURN(const std::shared_ptr<const Table> batch, next_());
      if (batch == nullptr) return absl::OkStatus();
      RETURN_IF_ERROR(CheckColumns(*batch));
      *out = ToBatch(batch);
      return absl::OkStatus();
    });
  }

  const char* last_error() const { return last_error_; }

 private:
  // The first error sticks, so that a stream with a hole never passes for whole.
  template <typename Step>
  int Attempt(const Step& step) noexcept {
    if (error_number_ != 0) return error_number_;
    try {
      if (const absl::Status status = step(); !status.ok()) {
        message_ = MessageOf(status);
        Fail(ErrorNumberOf(status), message_.c_str());
      }
    } catch (const std::bad_alloc&) {
      Fail(ENOMEM, "out of memory");
    } catch (...) {
      Fail(EIO, "reading a batch threw an exception");
    }
    return error_number_;
  }

  void Fail(int error_number, const char* message) {
    error_number_ = error_number;
    last_error_ = message;
  }

  // A consumer trusts the schema, so a batch that differs would make it read out of bounds.
  absl::Status CheckColumns(const Table& batch) const {
    const auto fits = [&](const Column& column, const ColumnSpec& spec) {
      return column.spec.measure == spec.measure && column.size() == batch.row_count();
    };
    if (std::ranges::equal(batch.columns, columns_, fits)) return absl::OkStatus();
    return InvalidArgument("a batch does not have the columns of its stream");
  }

  ArrowArray ToBatch(const std::shared_ptr<const Table>& batch) {
    auto node = std::make_unique<Array>(columns_.size());
    for (size_t i = 0; i < columns_.size(); ++i) node->children[i] = ToChild(batch, i);
    const ArrowArray array{.length = static_cast<int64_t>(batch->row_count()),
                           .n_buffers = 1,
                           .buffers = node->buffers.data()};
    return Owning(std::move(node), array);
  }

  ArrowArray ToChild(const std::shared_ptr<const Table>& batch, size_t index) {
    const Column& column = batch->columns[index];
    auto node = std::make_unique<Array>(0);
    node->data = batch;
    const ArrowArray array{.length = static_cast<int64_t>(column.size()),
                           .null_count = PackValidity(column.missing, node->validity),
                           .n_buffers = 2,
                           .buffers = node->buffers.data()};
    if (array.null_count > 0) node->buffers[0] = node->validity.data();
    node->buffers[1] = column.holds_reals() ? static_cast<const void*>(column.reals.data())
                                            : column.integers.data();
    if (column.spec.measure == Measure::kText) {
      std::shared_ptr<const PackedTexts>& texts = texts_[index];
      if (texts == nullptr || texts->source != column.dictionary) {
        texts = std::make_shared<PackedTexts>(column.dictionary);
      }
      node->dictionary = ToArray(texts);
    }
    return Owning(std::move(node), array);
  }

  std::vector<ColumnSpec> columns_;
  BatchReader next_;
  std::vector<std::shared_ptr<const PackedTexts>> texts_;  // Each column's latest.
  int error_number_ = 0;
  const char* last_error_ = nullptr;
  std::string message_;
};

}  // namespace

ArrowArrayStream ToArrowStream(std::vector<ColumnSpec> columns, BatchReader next) {
  using Self = ArrowArrayStream*;
  return {.get_schema = [](Self self, ArrowSchema* out) { return Stream::Of(self).GetSchema(out); },
          .get_next = [](Self self, ArrowArray* out) { return Stream::Of(self).GetNext(out); },
          .get_last_error = [](Self self) { return Stream::Of(self).last_error(); },
          .release =
              [](Self self) {
                delete &Stream::Of(self);
                self->release = nullptr;
              },
          .private_data = new Stream(std::move(columns), std::move(next))};
}

ArrowArrayStream ToArrowStream(std::shared_ptr<const Table> table) {
  std::vector<ColumnSpec> columns;
  columns.reserve(table->columns.size());
  for (const Column& column : table->columns) columns.push_back(column.spec);
  if (table->row_count() == 0) table = nullptr;
  return ToArrowStream(std::move(columns), [rest = std::move(table)]() mutable {
    return std::exchange(rest, nullptr);
  });
}

}  // namespace perfkit
