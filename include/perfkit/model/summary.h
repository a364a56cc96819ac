// Where a compiler's time went. docs/columns.md defines each figure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "perfkit/model/diagnostic.h"
#include "perfkit/model/metadata.h"
#include "perfkit/model/unit.h"

namespace perfkit {

// Every "time" in this header is in the summary's unit, which need not be a time.
struct SummaryRow {
  std::string label;
  uint64_t time = 0;       // With children. Recursion counts more than once.
  uint64_t self_time = 0;  // Without children.
  uint64_t number_of_cache_misses = 0;
  uint64_t number_of_cache_hits = 0;
  uint64_t invocation_count = 0;
  uint64_t blocked_time = 0;
  uint64_t incremental_load_time = 0;
  uint64_t incremental_hashing_time = 0;

  // Adds each of `other`'s figures to this row's.
  void Add(const SummaryRow& other);

  bool operator==(const SummaryRow&) const = default;
};

struct ArtifactSize {
  std::string label;
  uint64_t value = 0;  // Bytes, or a count for estimates such as "cgu_instructions".

  bool operator==(const ArtifactSize&) const = default;
};

struct Section {
  std::string name;  // "Frontend", "Backend" or "Linker".
  uint64_t value = 0;

  bool operator==(const Section&) const = default;
};

struct Summary {
  Unit unit;
  std::vector<SummaryRow> rows;              // Largest self time first, then by label.
  std::optional<SummaryRow> remainder;       // The sum of any rows that KeepTopRows left out.
  std::vector<ArtifactSize> artifact_sizes;  // By label.
  std::vector<Section> sections;             // Those that the run went through, in that order.
  // Each thread's span from first start to last end, summed over the threads.
  uint64_t total_time = 0;
  // From the first start to the last end on any thread. Unknown in measureme's saved results, and
  // for a counter that is not a clock, since each thread then counts on its own.
  std::optional<uint64_t> wall_time;
  std::optional<uint64_t> event_count;  // Unknown in measureme's saved results.
  std::optional<Metadata> metadata;
  Diagnostics diagnostics;

  // Null when no row has that label.
  const SummaryRow* Find(std::string_view label) const;

  // The sum of all rows and the remainder, labelled "Totals".
  SummaryRow Totals() const;
};

}  // namespace perfkit
