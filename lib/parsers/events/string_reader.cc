#include "parsers/events/string_reader.h"

#include <algorithm>
#include <array>

#include "base/expansion.h"
#include "base/status.h"
#include "base/text/utf8.h"

namespace perfkit::events {
namespace {

constexpr size_t kBlockBytes = size_t{32} << 10;

// rustc nests references a few deep, so a chain this long is a cycle.
constexpr int kDeepestReference = 200;

// What following a reference counts against the limit on a string's size. Without a price, empty
// strings that double at each reference would cost hours and no bytes.
constexpr uint64_t kReferencePrice = 256;

// The length of the plain text that `bytes` start with.
size_t PlainLength(std::string_view bytes) {
  const std::string_view string = bytes.substr(0, bytes.find(kTerminator));
  return std::min(string.find(kReference), string.size());
}

}  // namespace

StringReader::StringReader(const Store& store, size_t cache_bytes)
    : store_(&store),
      blocks_(std::min<uint64_t>(cache_bytes, store.streams[kStringData].size()) / kBlockBytes +
              1) {}

std::string_view StringReader::Text(uint64_t id) { return Expand(id, Extent::kWhole); }

std::string_view StringReader::LabelAndSeparator(uint64_t id) { return Expand(id, Extent::kLabel); }

std::span<const std::string_view> StringReader::Arguments(uint64_t id) {
  arguments_.clear();
  std::string_view rest = Text(id);
  ChargeArguments();
  for (size_t at = rest.find(kArgumentSeparator); at != std::string_view::npos;) {
    rest.remove_prefix(at + 1);
    at = rest.find(kArgumentSeparator);
    arguments_.push_back(rest.substr(0, at));
  }
  return arguments_;
}

std::optional<uint64_t> StringReader::SharedLabelAt(uint64_t address) {
  // One that straddles two blocks is simply not recognised.
  const std::string_view bytes = address < kHeaderBytes ? std::string_view() : BytesAt(address);
  const size_t after = 1 + store_->layout.id_bytes();
  if (bytes.size() <= after || bytes[0] != kReference || bytes[after] != kArgumentSeparator) {
    return std::nullopt;
  }
  return store_->layout.LoadId(bytes.data() + 1);
}

std::optional<uint64_t> StringReader::SharedFirstArgumentOf(uint64_t id) {
  const uint64_t address = store_->index.AddressOf(id).value_or(0);
  if (!SharedLabelAt(address)) return std::nullopt;
  const size_t reference_bytes = 1 + store_->layout.id_bytes();
  const std::string_view bytes = BytesAt(address).substr(reference_bytes + 1);
  if (bytes.size() <= reference_bytes || bytes[0] != kReference ||
      (bytes[reference_bytes] != kTerminator && bytes[reference_bytes] != kArgumentSeparator)) {
    return std::nullopt;
  }
  return store_->layout.LoadId(bytes.data() + 1);
}

std::string_view StringReader::SharedArgument(uint64_t id) {
  const std::string_view text = Text(id);
  ChargeArguments();
  return text.substr(0, text.find(kArgumentSeparator));
}

std::string_view StringReader::Expand(uint64_t id, Extent extent) {
  text_.clear();
  references_ = 0;
  if (Append(id, extent, 0) == Outcome::kCycle) return kInvalidText;
  if (!status_.ok()) return kUnknownText;
  if (!IsValidUtf8(text_)) text_ = ToValidUtf8(text_);
  return text_;
}

StringReader::Outcome StringReader::Append(uint64_t id, Extent extent, int depth) {
  if (depth > kDeepestReference) return Outcome::kCycle;
  const size_t start = text_.size();
  uint64_t address = store_->index.AddressOf(id).value_or(0);
  while (address >= kHeaderBytes) {
    if (!IsWithinLimit()) return Outcome::kStopped;
    const std::string_view bytes = BytesAt(address);
    if (bytes.empty()) break;
    if (bytes.front() == kTerminator) return Outcome::kComplete;

    if (bytes.front() == kReference) {
      const std::optional<uint64_t> target = IdAt(address + 1);
      if (!target) break;
      ++references_;
      const Outcome outcome = Append(*target, extent, depth + 1);
      if (outcome != Outcome::kComplete) return outcome;
      address += 1 + store_->layout.id_bytes();
      continue;
    }

    const std::string_view plain = bytes.substr(0, PlainLength(bytes));
    if (const size_t at =
            extent == Extent::kLabel ? plain.find(kArgumentSeparator) : std::string_view::npos;
        at != std::string_view::npos) {
      text_ += plain.substr(0, at + 1);
      return Outcome::kStopped;
    }
    text_ += plain;
    address += plain.size();
  }
  // The id leads nowhere, or to a string that the file does not hold to its end.
  text_.resize(start);
  text_ += kUnknownText;
  return Outcome::kComplete;
}

uint64_t StringReader::last_cost() const { return text_.size() + (references_ * kReferencePrice); }

bool StringReader::IsWithinLimit() {
  const uint64_t limit = store_->limits.string_bytes;
  if (last_cost() > limit && status_.ok()) {
    status_ = InFile(store_->name(), OverLimit("a string's expanded size", "string_bytes", limit));
  }
  return status_.ok();
}

void StringReader::ChargeArguments() {
  arguments_cost_ += last_cost();
  const uint64_t stored = store_->streams[kEvents].size() + store_->streams[kStringData].size();
  if (IsOverExpanded(stored, arguments_cost_, store_->limits) && status_.ok()) [[unlikely]] {
    status_ = InFile(store_->name(), OverLimit("the ratio of expanded arguments to the file's size",
                                               "expansion_ratio", store_->limits.expansion_ratio));
  }
}

std::string_view StringReader::BytesAt(uint64_t address) {
  const Stream& data = store_->streams[kStringData];
  if (address >= data.size()) return {};
  const uint64_t number = address / kBlockBytes;
  Block& block = blocks_[number % blocks_.size()];
  if (block.number != number) [[unlikely]] {
    if (!status_.ok()) return {};
    if (block.scratch.size() == 0) block.scratch = Buffer(kBlockBytes);
    const uint64_t offset = number * kBlockBytes;
    const auto bytes = data.Read(offset, block.scratch.UpTo(data.size() - offset));
    status_ = bytes.status();
    block.number = bytes.ok() ? number : UINT64_MAX;
    if (!bytes.ok()) return {};
    block.bytes = *bytes;
  }
  return block.bytes.substr(address % kBlockBytes);
}

std::optional<uint64_t> StringReader::IdAt(uint64_t address) {
  const Layout layout = store_->layout;
  if (const std::string_view bytes = BytesAt(address); bytes.size() >= layout.id_bytes()) {
    return layout.LoadId(bytes.data());
  }
  std::array<char, sizeof(uint64_t)> straddling{};
  for (size_t i = 0; i < layout.id_bytes(); ++i) {
    const std::string_view bytes = BytesAt(address + i);
    if (bytes.empty()) return std::nullopt;
    straddling[i] = bytes.front();
  }
  return layout.LoadId(straddling.data());
}

}  // namespace perfkit::events
