#include "parsers/benchmarks/results.h"

#include "absl/strings/str_replace.h"
#include "base/io/reading.h"
#include "base/status.h"

namespace perfkit::benchmarks {

absl::StatusOr<Results> Read(const Source& source, Results (*read)(const JsonValue&),
                             const Limits& limits) {
  ASSIGN_OR_RETURN(std::string text, ReadText(source, limits));
  // Google Benchmark and Python both write these, though JSON has no such numbers.
  absl::StrReplaceAll({{"\": NaN", "\": null"},
                       {"\": -NaN", "\": null"},
                       {"\": Infinity", "\": null"},
                       {"\": -Infinity", "\": null"}},
                      &text);
  ASSIGN_OR_RETURN(const JsonValue json, JsonValue::Parse(text, source.name()));
  Results results = read(json);
  RETURN_IF_ERROR(json.status());
  if (results.figures.empty() && results.diagnostics.empty())
    return InFile(source.name(), DataLoss("this file holds no result of a benchmark"));
  return results;
}

}  // namespace perfkit::benchmarks
