// Sums raw profiles binary by binary, so that llvm-profdata has only one of each to read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/io/buffer.h"
#include "parsers/profraw/profile_sum.h"
#include "perfkit/base/source.h"

namespace perfkit::profraw {

struct FoldedProfile {
  std::string bytes;           // A raw profile.
  std::vector<size_t> inputs;  // The ids of the files that went into it.
};

class Fold {
 private:
  struct Binary;

 public:
  // A file on its way in. One that is used again keeps its memory, which saves page faults.
  class Intake {
    friend Fold;

    struct Checked {
      std::shared_ptr<Binary> binary;  // Null if the profile is not understood.
      ProfileSum::Run run;
    };

    // Copies a range of the file to the same place in the buffer.
    absl::Status Load(const Source& file, size_t begin, size_t end);

    Buffer buffer_;
    std::vector<Checked> profiles_;  // Empty if the file is not understood.
  };

  // Does the larger part of Add's work ahead of it, if the file is sound and of binaries that the
  // fold has met. Safe on other threads during any call.
  void Prepare(const Source& file, Intake& intake);

  // Adds every profile in the file, or none. False means that something in it is not understood
  // here, and an error that it is damaged.
  absl::StatusOr<bool> Add(const Source& file, size_t id) { return Add(file, id, intake_); }
  absl::StatusOr<bool> Add(const Source& file, size_t id, Intake& prepared);

  // Validates as Add does, and adds nothing.
  absl::Status Check(const Source& file);

  // Whether so many binaries have been met that the caller should Drain now.
  bool is_full() const;

  // The sums so far. Leaves the fold empty.
  std::vector<FoldedProfile> Drain();
  // Of all that was drained.
  const IndirectCalls& calls() const { return calls_; }

 private:
  enum class Binaries : uint8_t { kKnown, kAny };

  absl::Status Read(const Source& file, Binaries wanted, Intake& intake);
  absl::StatusOr<Intake::Checked> CheckProfile(const Source& file, size_t offset, Binaries wanted,
                                               Intake& intake);
  std::shared_ptr<Binary> BinaryAt(size_t index);
  void Close(Binary& binary);

  Intake intake_;
  std::mutex mutex_;  // Held to change `binaries_`, and by other threads to read it.
  std::vector<std::shared_ptr<Binary>> binaries_;
  std::vector<FoldedProfile> closed_;
  IndirectCalls calls_;
};

}  // namespace perfkit::profraw
