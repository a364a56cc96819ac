// Expands the strings of a profile.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "base/io/buffer.h"
#include "parsers/events/store.h"

namespace perfkit::events {

// What stands for an id that leads nowhere, and for a string whose references form a cycle.
inline constexpr std::string_view kUnknownText = "<unknown>";
inline constexpr std::string_view kInvalidText = "<invalid>";

// Reads the string data on demand, through a cache of bounded size. The first error (a failed read
// or a string past its limit) sticks, so callers check status() once per batch. For one thread.
class StringReader {
 public:
  // For reading in the order of the file, and for reading in the order of the events.
  static constexpr size_t kSequentialCache = size_t{512} << 10;
  static constexpr size_t kRandomCache = size_t{64} << 20;

  // `store` must outlive the reader.
  StringReader(const Store& store, size_t cache_bytes);

  // These return valid UTF-8, which lasts until the next call.
  std::string_view Text(uint64_t id);
  // An event id's text up to its first separator, which is included if there is one.
  std::string_view LabelAndSeparator(uint64_t id);
  // The rest of an event id's text, split at the separators. All calls together count against the
  // limit `expansion_ratio`.
  std::span<const std::string_view> Arguments(uint64_t id);
  void ForgetArgumentsCost() { arguments_cost_ = 0; }

  // The id that the string at `address` refers to, if that is all it holds before its arguments.
  // This is how rustc shares a label between event ids.
  std::optional<uint64_t> SharedLabelAt(uint64_t address);

  // The same for the first argument of an event id. rustc shares those that are paths.
  std::optional<uint64_t> SharedFirstArgumentOf(uint64_t id);
  // The argument with such an id. It counts against the limit, as in Arguments.
  std::string_view SharedArgument(uint64_t id);
  bool last_had_references() const { return references_ > 0; }

  // What the last string counted against the limit `string_bytes`.
  uint64_t last_cost() const;

  const absl::Status& status() const { return status_; }

 private:
  enum class Extent : uint8_t { kWhole, kLabel };
  enum class Outcome : uint8_t { kComplete, kStopped, kCycle };

  struct Block {
    uint64_t number = UINT64_MAX;
    std::string_view bytes;
    Buffer scratch;
  };

  std::string_view Expand(uint64_t id, Extent extent);
  Outcome Append(uint64_t id, Extent extent, int depth);
  bool IsWithinLimit();
  void ChargeArguments();

  // The bytes from `address` to the end of its block. Empty past the end, and after an error.
  std::string_view BytesAt(uint64_t address);
  std::optional<uint64_t> IdAt(uint64_t address);

  const Store* store_;
  std::vector<Block> blocks_;
  std::string text_;
  uint64_t references_ = 0;
  uint64_t arguments_cost_ = 0;
  std::vector<std::string_view> arguments_;
  absl::Status status_;
};

}  // namespace perfkit::events
