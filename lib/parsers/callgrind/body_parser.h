// Reads the names, costs and calls that follow each part's header.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/io/line_reader.h"
#include "parsers/callgrind/name_table.h"
#include "parsers/callgrind/part_builder.h"
#include "parsers/callgrind/part_header.h"

namespace perfkit::callgrind {

// The error for a file that ends too soon. `sign` is how that shows.
absl::Status CutOff(std::string_view sign);

// One serves all parts of a file, since names and their numbers carry over.
class BodyParser {
 public:
  BodyParser(LineReader& lines, ProfileBuilder& profile, uint64_t file_bytes);

  void Start(const PartHeader& header);

  // From the current line on. Stops at a "key: value" line and returns it, or nothing at the end.
  absl::StatusOr<std::optional<KeyedLine>> ParseToHeaderLine();

  // A line end must follow `counts` in memory.
  absl::StatusOr<Costs> ParseTotals(std::string_view counts) const;

  // Moves the functions and calls into `part`, and sets its totals.
  absl::Status Finish(CostPart& part);

 private:
  absl::Status ParseLine(std::string_view line);
  absl::Status ParseAssignment(uint64_t key, std::string_view value);
  absl::Status NameFunction(std::string_view text);
  absl::Status EnterFunction();
  absl::Status ParseFirstCostLine(std::string_view line);
  absl::Status ParseCalls(std::string_view value);
  bool AddCostLine(std::string_view line, std::span<uint64_t> row) const;
  absl::Status BadCounts() const;

  LineReader* lines_;
  ProfileBuilder* profile_;
  PartBuilder part_;
  std::optional<KeyedLine> header_line_;

  size_t event_count_ = 0;
  size_t position_count_ = 1;
  bool is_strict_ = false;  // Valgrind wrote the file, and it names all that it refers to.
  bool can_be_difference_ = false;

  NameTable objects_;
  NameTable files_;
  NameTable functions_;
  uint32_t unknown_;
  uint32_t object_;
  uint32_t home_file_;
  uint32_t file_;  // Differs from `home_file_` in inlined code.
  uint32_t name_;
  std::span<uint64_t> self_;  // Empty until the function is entered.
  std::optional<uint32_t> callee_object_;
  std::optional<uint32_t> callee_file_;
  std::optional<uint32_t> callee_name_;
};

}  // namespace perfkit::callgrind
