// A result laid out for people: tables, facts and remarks in reading order.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/table.h"
#include "perfkit/base/table_writer.h"

namespace perfkit {

struct Document {
  struct Heading {
    std::string text;
  };
  struct Paragraph {
    std::string text;
  };
  struct Fact {
    std::string name;
    std::string value;
  };
  using Facts = std::vector<Fact>;
  using Block = std::variant<Heading, Paragraph, Facts, Table>;

  // All text is plain; printing escapes it.
  std::vector<Block> blocks;
};

// Text and Markdown print every block. CSV and JSON hold one table, so they print the first.
absl::Status WriteDocument(const Document& document, const PrintOptions& options, Sink& sink);

}  // namespace perfkit
