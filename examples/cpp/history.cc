// Judges a change's results against the history in a store, and names the function to blame.
#include <iostream>

#include "perfkit/storage/history_store.h"
#include "perfkit/storage/open_store.h"

namespace {

int Fail(const absl::Status& status) {
  std::cerr << status.message() << "\n";
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return Fail(absl::InvalidArgumentError("usage: history STORE RESULTS"));
  const auto blobs = perfkit::OpenBlobStore(argv[1]);
  if (!blobs.ok()) return Fail(blobs.status());
  const auto checked = perfkit::HistoryStore(*blobs).Check({argv[2]});
  if (!checked.ok()) return Fail(checked.status());
  for (const auto& row : checked->rows) {
    if (row.verdict != perfkit::GateVerdict::kTripped) continue;
    std::cout << row.series.name << " got worse";
    if (!row.causes.parts.empty()) std::cout << " in " << row.causes.parts.front().name;
    std::cout << "\n";
  }
  return perfkit::VerdictOf(checked->gates) == perfkit::GateVerdict::kTripped ? 3 : 0;
}
