// The JSON that the scripts in assets/report/ draw the page from.
#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "analysis/build/analysis.h"
#include "base/text/json_writer.h"

namespace perfkit::report {

// How much of each long list the page takes. It keeps the costliest, and says what it left out.
struct Room {
  Room Halved() const { return {rows / 2, run_rows / 2, steps / 2, needs / 2, frames / 2}; }

  size_t rows = 5000;        // In each grouping, for the whole build and for its own code.
  size_t run_rows = 20'000;  // In each grouping, for all crates together.
  size_t steps = 20'000;     // Also of crates, and of headers.
  size_t needs = 200'000;
  size_t frames = 60'000;
};

absl::StatusOr<std::string> DataFor(const BuildAnalysis& build, const Room& room);

// Its parts, which each write fields of that object.
void WriteSteps(JsonWriter& json, const BuildAnalysis& analysis, const Room& room);
void WriteGroups(JsonWriter& json, const BuildAnalysis& build, const Room& room);
void WriteChanges(JsonWriter& json, const BuildChanges& changes);

// No longer than anyone would read.
std::string Short(std::string_view name);

}  // namespace perfkit::report
