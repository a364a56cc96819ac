// The small XML documents that S3 answers with.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace perfkit::storage {

struct XmlElement {
  // The text of the first child with that name, or empty.
  std::string_view operator[](std::string_view child_name) const;

  std::string name;
  std::string text;
  std::vector<XmlElement> children;
};

// kDataLoss unless `text` is well formed, shallow, and without a document type, so that it can
// define no entities.
absl::StatusOr<XmlElement> ParseXml(std::string_view text);

}  // namespace perfkit::storage
