// Sums BOLT profiles (.fdata) line by line.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "parsers/fdata/fdata_line.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/source.h"

namespace perfkit::fdata {

// What a file's first lines say. Files that differ here must not be summed.
struct Header {
  bool is_from_bolted = false;  // "boltedcollection"
  bool has_samples = false;     // "no_lbr"

  std::string Describe() const;
};

// Also checks that the file is not empty, and ends with a whole line.
absl::StatusOr<Header> ReadHeader(const Source& file);

class Sum {
 public:
  // After an error the sum holds a part of the file, and is good only for checking more files.
  absl::Status Add(const Source& file, const Header& header, const ReadOptions& options);

  bool has_counts() const { return has_counts_; }

  // Sorted by place, with memory accesses last, where llvm-bolt needs them.
  absl::Status Write(const Header& header, Sink& sink) const;

 private:
  // Its key lies right behind it, so that a line costs one run of memory.
  struct Entry {
    // Every run of a program lists its lines in one order, so what followed this line in the last
    // file nearly always follows it again, and needs neither parsing nor hashing.
    Entry* follower = nullptr;
    Counts counts;
    uint32_t key_size = 0;
    LineKind kind = LineKind::kBranch;

    std::string_view key() const { return {reinterpret_cast<const char*>(this + 1), key_size}; }
  };

  static Entry* Predict(const Entry& previous, std::string_view text, Counts& counts);
  Entry* FindOrAdd(const Line& line);

  std::pmr::monotonic_buffer_resource arena_;
  absl::flat_hash_map<std::string_view, Entry*> entries_;
  Entry starts_[2];  // Of files with branches, and of those with samples.
  bool has_counts_ = false;
};

}  // namespace perfkit::fdata
