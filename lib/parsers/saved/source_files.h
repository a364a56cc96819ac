// The part of a build's JSON that lists its C and C++ files.
#pragma once

#include <cstdint>
#include <vector>

#include "base/text/json_reader.h"
#include "base/text/json_writer.h"
#include "model/source_file.h"

namespace perfkit::saved {

void WriteSourceFiles(JsonWriter& json, const std::vector<SourceFile>& files);

// These reject an index that is out of range.
std::vector<SourceFile> ReadSourceFiles(const JsonValue& json, size_t step_count);
uint32_t ReadFileIndex(const JsonValue& json, size_t file_count);
std::vector<uint32_t> ReadFileIndexes(const JsonValue& json, size_t file_count);  // Sorted.

}  // namespace perfkit::saved
