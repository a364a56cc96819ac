// Keeps each commit's results in a blob store, and reads them back as a history or a verdict.
// docs/history.md is the guide.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/analysis/history.h"
#include "perfkit/parsers/input.h"
#include "perfkit/storage/blob_store.h"

namespace perfkit {

// What some results are of. Whatever is left empty comes from git, the results or this machine.
struct Provenance {
  // Any name that git knows, or else any text of up to 64 letters and digits. HEAD by default.
  std::string commit;
  std::vector<std::string> parents;
  // A folder of the repository. git runs there with this process's variables, and changes nothing.
  // A build without the drivers never asks it.
  std::filesystem::path repository = ".";

  std::string name;  // Tells one job's results from another's, and leads their series' names.
  std::string machine;
  std::string toolchain;
  std::vector<std::string> more_is_better;  // Measures, beside those that are known to be.
};

struct HistoryAddOptions {
  Provenance of;
  std::string branch;
  std::optional<uint64_t> time;  // Seconds since the Unix epoch.
  bool public_read = false;
  ReadOptions read;
};

struct HistoryAddition {
  std::string commit;
  std::string branch;
  uint64_t time = 0;
  std::vector<std::pair<SeriesInfo, double>> figures;
  Diagnostics diagnostics;
};

struct HistoryCheckOptions {
  Provenance of;
  // The branch or commit that the change goes into. By default that of the CI service's pull
  // request, or else the history's main branch.
  std::string base;
  // Each limits how much worse a measure may get, in every series that has it. With none, a main
  // measure may get worse by its noise, and by 1% in any case.
  std::vector<Gate> gates;
  std::vector<std::string> removed;  // The benchmarks, regions or crates that are gone for good.
  ReadOptions read;
};

struct HistoryQuery {
  std::string branch;  // By default "main" or "master", or else the one with most results.
  // Each of these narrows the series, unless it is empty.
  std::string machine;
  std::string toolchain;
  std::vector<std::string> series;    // Parts of their names.
  std::vector<std::string> measures;  // These then count as main measures.

  size_t last = 0;           // Only so many of the latest commits, or 0 for all.
  double least_percent = 1;  // A smaller step or drift is no change.
  size_t explained = 50;     // How many of the first findings get their causes.
  ReadOptions read;
};

struct HistoryPruneOptions {
  size_t keep = 100;  // The latest commits of each branch and kind of result.
  bool dry_run = false;
  ReadOptions read;
};

struct HistoryPruning {
  std::vector<BlobInfo> removed;
  bool is_dry_run = false;
};

// Any number of threads, processes and machines may use one store at once. An object is never
// changed, and is listed only once all that it refers to is there.
class HistoryStore {
 public:
  // `blobs` must not be null. The history lies under "history/", beside anything else.
  explicit HistoryStore(std::shared_ptr<BlobStore> blobs) : blobs_(std::move(blobs)) {}

  // An input is a Valgrind run, a recorded build, a pipeline's JSON or work folder, or JSON of
  // Google Benchmark's or in Bencher's format. One that is incomplete is kFailedPrecondition.
  absl::StatusOr<HistoryAddition> Add(const std::vector<Input>& inputs,
                                      const HistoryAddOptions& options = {}) const;

  // Judges such inputs against the merge base's results, or the nearest ancestor's. It stores
  // nothing, and reads the objects of 60 commits at most. A missing baseline, a vanished benchmark
  // or a damaged object is kFailedPrecondition, unless another series trips all the same.
  absl::StatusOr<HistoryComparison> Check(const std::vector<Input>& inputs,
                                          const HistoryCheckOptions& options = {}) const;

  // Compares two stored commits, and judges nothing. Each may be given by its start.
  absl::StatusOr<HistoryComparison> Diff(const std::string& base, const std::string& change,
                                         const ReadOptions& options = {}) const;

  // A damaged object is left out, and named in a diagnostic. No results at all is kNotFound.
  absl::StatusOr<History> Read(const HistoryQuery& query = {}) const;

  // Removes the detail of old runs, other than on either side of a change of a main measure. Every
  // figure stays.
  absl::StatusOr<HistoryPruning> Prune(const HistoryPruneOptions& options = {}) const;

 private:
  std::shared_ptr<BlobStore> blobs_;
};

// "rows": each figure.
Result ToResult(const Kept<HistoryAddition>& addition);
// "rows": each object.
Result ToResult(const Kept<HistoryPruning>& pruning);

}  // namespace perfkit
