// What benchmark harnesses print as JSON: Google Benchmark, Bencher's format and perfkit's
// pipeline.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/text/json_reader.h"
#include "model/ledger.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"
#include "perfkit/model/diagnostic.h"

namespace perfkit::benchmarks {

struct Results {
  Harness harness = Harness::kBencher;
  std::vector<Figure> figures;  // A metric has one for each repetition.
  Diagnostics diagnostics;
};

// `head` is the start of a JSON object.
bool StartsAsGoogles(std::string_view head);
bool StartsAsBenchers(std::string_view head);
bool StartsAsPipelines(std::string_view head);

// Errors are left in the JSON's status.
Results ReadGoogles(const JsonValue& json);
Results ReadBenchers(const JsonValue& json);
Results ReadPipelines(const JsonValue& json);

// `source` is unpacked, and `read` is one of those three. Having no figure is an error.
absl::StatusOr<Results> Read(const Source& source, Results (*read)(const JsonValue&),
                             const Limits& limits);

bool IsWorkFolder(const std::filesystem::path& folder);
absl::StatusOr<Results> ReadWorkFolder(const std::filesystem::path& folder,
                                       const ReadOptions& options);

}  // namespace perfkit::benchmarks
