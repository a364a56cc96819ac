// The inputs of one merge, and which of them have been found bad.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"

namespace perfkit::pgo {

class InputSet {
 public:
  struct Input {
    std::string name;
    std::string path;            // Where a file is read.
    SharedSource source;         // Null for a regular file, which is open only while it is read.
    uint64_t size = 0;           // As stored. Known once it has been read.
    bool is_compressed = false;  // Or converted, so that a tool cannot be given its path.
    bool is_vital = false;  // Nothing else has its counts, so it wins a Vote and is never skipped.
    SharedSource converted;
  };

  // What to do with each input that is not rejected. An error in opening it goes to Blame.
  struct Work {
    // Optional. On any thread, with `worker` as in ParallelWork. An error goes to Blame.
    std::function<absl::Status(size_t id, const Source& unpacked, size_t worker)> prepare;
    // On the caller's thread, in order. An error ends the loop.
    std::function<absl::Status(size_t id, const Source& unpacked)> use;
  };

  InputSet(std::vector<Input> inputs, ReadOptions options);

  // Gives an input in the form that the work takes, or null if it has that already. Each is
  // converted once, on any thread.
  using Converter = std::function<absl::StatusOr<SharedSource>(const Source& unpacked)>;
  void ConvertWith(Converter converter) { converter_ = std::move(converter); }

  absl::Status ForEach(const Work& work);
  size_t worker_count() const { return worker_count_; }

  // An input that is rejected twice keeps the first reason.
  void Reject(size_t id, const absl::Status& reason);
  // Rejects the input if `outcome` is its fault. Any other error is returned.
  absl::Status Blame(size_t id, const absl::Status& outcome);
  bool is_rejected(size_t id) const { return rejected_.contains(id); }
  const std::map<size_t, absl::Status>& rejected() const { return rejected_; }

  // An error if a file is rejected and that is not allowed, or if none is left.
  absl::Status Verdict(bool skip_bad) const;

  const Input& operator[](size_t id) const { return inputs_[id]; }
  size_t size() const { return inputs_.size(); }
  const ReadOptions& options() const { return options_; }

 private:
  absl::StatusOr<SharedSource> Open(Input& input) const;

  std::vector<Input> inputs_;
  std::map<size_t, absl::Status> rejected_;
  ReadOptions options_;
  size_t worker_count_;
  Converter converter_;
};

// Finds the files that differ from most in something that all must share.
class Vote {
 public:
  // `trait` completes "it has ...".
  void Cast(size_t id, const std::string& trait) { voters_[trait].push_back(id); }

  // Whether there were any. A tie goes to the earliest file.
  bool RejectMinority(InputSet& inputs) const;

 private:
  std::map<std::string, std::vector<size_t>> voters_;
};

}  // namespace perfkit::pgo
