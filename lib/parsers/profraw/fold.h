// Sums raw profiles binary by binary, so that llvm-profdata has only one of each to read.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/buffer.h"
#include "perfkit/base/source.h"

namespace perfkit::profraw {

struct FoldedProfile {
  std::string bytes;           // A raw profile.
  std::vector<size_t> inputs;  // The ids of the files that went into it.
};

class Fold {
 public:
  Fold();
  Fold(const Fold&) = delete;
  Fold& operator=(const Fold&) = delete;
  ~Fold();

  // Adds every profile in the file, or none. False means that something in it is not understood
  // here, and an error that it is damaged.
  absl::StatusOr<bool> Add(const Source& file, size_t id);

  // Validates as Add does, and adds nothing.
  absl::Status Check(const Source& file);

  // Whether so many binaries have been met that the caller should Drain now.
  bool is_full() const;

  // The sums so far. Leaves the fold empty.
  std::vector<FoldedProfile> Drain();

 private:
  struct Binary;
  struct Checked;

  // Empty if the file is not understood.
  absl::StatusOr<std::vector<Checked>> Read(const Source& file);
  absl::StatusOr<Checked> CheckProfile(const Source& file, size_t offset);
  // Copies a range of the file to the same place in the buffer.
  absl::Status Load(const Source& file, size_t begin, size_t end);
  void Close(Binary& binary);

  Buffer buffer_;
  std::vector<std::unique_ptr<Binary>> binaries_;
  std::vector<FoldedProfile> closed_;
};

}  // namespace perfkit::profraw
