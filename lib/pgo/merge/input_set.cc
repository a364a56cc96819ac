#include "pgo/merge/input_set.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <tuple>

#include "base/io/reading.h"
#include "base/status.h"
#include "base/threads/parallel.h"
#include "perfkit/base/compression.h"
#include "perfkit/base/quantity.h"
#include "pgo/merge/input_files.h"

namespace perfkit::pgo {
namespace {

// Each worker costs memory and a slow first file.
constexpr size_t kMostWorkers = 8;

// Errors give the input's original name, even if it has been moved to a claim folder.
absl::StatusOr<SharedSource> OpenRegularFile(const InputSet::Input& input) {
  Descriptor file(open(input.path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  struct stat facts{};
  if (!file.is_open() || fstat(file.get(), &facts) != 0) {
    return InFile(input.name, SystemError(errno, "cannot open"));
  }
  return FileSource(std::move(file), static_cast<uint64_t>(facts.st_size), input.name);
}

}  // namespace

InputSet::InputSet(std::vector<Input> inputs, ReadOptions options)
    : inputs_(std::move(inputs)),
      options_(std::move(options)),
      worker_count_(ThreadCountFor(inputs_.size(), options_.threads, kMostWorkers)) {
  options_.recover = false;
}

absl::StatusOr<SharedSource> InputSet::Open(Input& input) const {
  if (input.converted != nullptr) return input.converted;
  ReadOptions quiet = options_;
  quiet.monitor = options_.monitor.Silent();
  ASSIGN_OR_RETURN(SharedSource stored,
                   input.source != nullptr ? input.source : OpenRegularFile(input));
  input.size = stored->size();
  ASSIGN_OR_RETURN(Decompressed plain, Decompress(std::move(stored), quiet));
  if (converter_) {
    ASSIGN_OR_RETURN(input.converted, converter_(*plain.source));
  }
  input.is_compressed = plain.compression != Compression::kNone || input.converted != nullptr;
  return input.converted != nullptr ? input.converted : std::move(plain.source);
}

absl::Status InputSet::ForEach(const Work& work) {
  std::vector<size_t> ids;
  for (size_t id = 0; id < inputs_.size(); ++id) {
    if (!is_rejected(id)) ids.push_back(id);
  }
  std::vector<absl::StatusOr<SharedSource>> opened(ids.size());
  const auto prepare = [&](size_t index, size_t worker) {
    absl::StatusOr<SharedSource>& source = opened[index] = Open(inputs_[ids[index]]);
    if (source.ok() && work.prepare) {
      if (absl::Status flaw = work.prepare(ids[index], **source, worker); !flaw.ok()) source = flaw;
    }
    return options_.monitor.Check();
  };
  const auto use = [&](size_t index) {
    const absl::StatusOr<SharedSource> source = std::move(opened[index]);
    return source.ok() ? work.use(ids[index], **source) : Blame(ids[index], source.status());
  };
  return RunInParallel({.task = "merging",
                        .count = ids.size(),
                        .threads = worker_count_,
                        .run = prepare,
                        .collect = use,
                        .lead = 2},
                       options_.monitor);
}

void InputSet::Reject(size_t id, const absl::Status& reason) {
  rejected_.try_emplace(id, InFile(inputs_[id].name, reason));
}

absl::Status InputSet::Blame(size_t id, const absl::Status& outcome) {
  if (!IsFaultOfInput(outcome)) return InFile(inputs_[id].name, outcome);
  Reject(id, outcome);
  return absl::OkStatus();
}

absl::Status InputSet::Verdict(bool skip_bad) const {
  if (inputs_.empty()) {
    return FailedPrecondition(
        "there are no profiles to merge; did the instrumented program run, "
        "and write them there?");
  }
  for (const auto& [id, reason] : rejected_) {
    if (inputs_[id].is_vital) return reason;
  }
  const bool are_all_bad = rejected_.size() == inputs_.size();
  if (rejected_.empty() || (skip_bad && !are_all_bad)) return absl::OkStatus();

  constexpr size_t kMostNamed = 20;
  const absl::Status& first = rejected_.begin()->second;
  if (inputs_.size() == 1) return first;
  Prose message(FormatCount(rejected_.size()), " of ", Counted(inputs_.size(), "file"),
                " cannot be merged");
  message += are_all_bad ? Prose(":") : Prose("; ", remedy::Use("skip_bad"), " to merge the rest:");
  size_t named = 0;
  for (const auto& [id, reason] : rejected_) {
    if (named++ == kMostNamed) {
      message += Cat("\n  and ", FormatCount(rejected_.size() - kMostNamed), " more");
      break;
    }
    message += Prose("\n  ", reason);
  }
  return Reworded(first, message);
}

bool Vote::RejectMinority(InputSet& inputs) const {
  if (voters_.size() < 2) return false;
  const auto winner = std::ranges::max_element(voters_, {}, [&](const auto& entry) {
    // A folded sum holds all of training so far, so its side wins over any number of single files.
    const bool has_sum = std::ranges::any_of(entry.second, [&](size_t id) {
      return inputs[id].is_vital || IsFoldedFile(inputs[id].name);
    });
    return std::tuple(has_sum, entry.second.size(), ~entry.second.front());
  });
  for (const auto& [trait, ids] : voters_) {
    if (trait == winner->first) continue;
    for (const size_t id : ids) {
      inputs.Reject(id, DataLoss("it has ", trait, ", but ", inputs[winner->second.front()].name,
                                 " has ", winner->first));
    }
  }
  return true;
}

}  // namespace perfkit::pgo
