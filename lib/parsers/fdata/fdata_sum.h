// Sums BOLT profiles (.fdata) line by line.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "base/io/line_reader.h"
#include "model/profile_counts.h"
#include "parsers/fdata/fdata_line.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/source.h"

namespace perfkit::fdata {

// What a file's first lines say. Files that differ here must not be summed.
struct Header {
  bool is_from_bolted = false;  // "boltedcollection"
  bool has_samples = false;     // "no_lbr"
  bool is_yaml = false;         // BOLT's other format, which a Sum does not take.
  // What was sampled, such as "cpu-clock:u:". BOLT weighs samples by it. It need not be the same.
  std::set<std::string> events;

  std::string Describe() const;
  std::string Lines() const;  // As a file starts.
};

// Also checks that the file is not empty, and ends with a whole line.
absl::StatusOr<Header> ReadHeader(const Source& file);

// A branch counts for the function that it leaves.
absl::StatusOr<ProfileCounts> ReadCounts(const Source& file, const ReadOptions& options);

// Refuses YAML profiles that were joined into one file.
absl::Status CheckIsOneDocument(const Source& yaml, const ReadOptions& options);

class Sum {
 public:
  // After an error the sum holds a part of the file, and is good only for checking more files.
  absl::Status Add(const Source& file, const Header& header, const ReadOptions& options);
  void Add(const Sum& other);

  bool has_counts() const;

  // Sorted by place, with memory accesses last, where llvm-bolt needs them.
  absl::Status Write(const Header& header, Sink& sink) const;

 private:
  // Its key lies right behind it, so that a line costs one run of memory.
  struct Entry {
    // Every run of a program lists its lines in one order, so what followed this line in the first
    // file nearly always follows it again, and needs neither parsing nor hashing.
    Entry* follower = nullptr;
    Counts counts;
    uint32_t key_size = 0;
    LineKind kind = LineKind::kBranch;

    std::string_view key() const { return {reinterpret_cast<const char*>(this + 1), key_size}; }
    void Add(const Counts& more);
  };

  // Adds the lines ahead for as long as they are the expected ones. Returns the last one's entry.
  static Entry* AddExpected(LineReader& lines, Entry* previous);
  // Adds a line that came after `previous`, and returns its entry.
  Entry* AddLine(const Line& line, Entry& previous);

  std::pmr::monotonic_buffer_resource arena_;
  std::vector<Entry*> entries_;  // In the order of their memory.
  absl::flat_hash_map<std::string_view, Entry*> entry_by_key_;
  Entry starts_[2];  // Of files with branches, and of those with samples.
};

}  // namespace perfkit::fdata
