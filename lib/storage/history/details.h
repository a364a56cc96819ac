// Fetches and compares the details that explain a difference, each pair once.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/history/detail.h"
#include "analysis/history/trends.h"
#include "storage/history/objects.h"

namespace perfkit::history {

class Details {
 public:
  static constexpr size_t kMostCauses = 10;

  // What is damaged or pruned is noted in `diagnostics`. Both must outlive this.
  Details(const Objects& objects, Diagnostics& diagnostics, std::vector<std::string> removed = {})
      : objects_(&objects), diagnostics_(&diagnostics), removed_(std::move(removed)) {}

  // For a run that is not stored.
  void Hold(const std::string& run_id, const std::string& subject, std::string detail);

  // Null if there is nothing to compare. It lasts until the next call.
  absl::StatusOr<const DetailDiff*> Between(const Flanks& flanks);

 private:
  absl::StatusOr<SharedSource> Get(const std::string& run_id, const std::string& subject) const;

  const Objects* objects_;
  Diagnostics* diagnostics_;
  std::vector<std::string> removed_;
  std::map<std::string, SharedSource> held_;
  std::string latest_pair_;
  std::optional<DetailDiff> latest_;
};

// The first `count` of `flanks`, in an order in which those of one pair of details are together.
std::vector<size_t> ByPair(const std::vector<Flanks>& flanks, size_t count);

}  // namespace perfkit::history
