// Builds self-contained pages from the files in assets/.
#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/text/json_writer.h"
#include "perfkit/base/sink.h"

namespace perfkit {

// A file of assets/, or a piece of markup that the caller has escaped.
struct Asset {
  std::string_view name;
  std::string_view text;
};

std::span<const Asset> Assets();

// Writes the asset `page`, with each {{name}} replaced by the slot or the asset of that name. Only
// an .html asset is searched in turn, so users' text may hold braces.
absl::Status WritePage(std::string_view page, std::initializer_list<Asset> slots, Sink& sink);

// The object whose fields `write_fields` writes, made safe for a <script type="application/json">.
absl::StatusOr<std::string> PageData(const std::function<void(JsonWriter&)>& write_fields);

}  // namespace perfkit
