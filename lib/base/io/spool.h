// Turns a stream into a Source in bounded memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/io/descriptor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/sink.h"

namespace perfkit {

// Keeps the bytes in memory while they are few, then in a temporary file without a name. Refuses
// more than the limit `unpacked_bytes`.
class Spool final : public Sink {
 public:
  static constexpr size_t kMemoryBytes = size_t{24} << 20;

  Spool(std::string name, const ReadOptions& options);

  absl::Status Write(std::string_view bytes) override;
  // Call once, after the last Write.
  SharedSource Finish();

  const std::string& name() const { return name_; }
  uint64_t size() const { return size_; }

 private:
  absl::Status MoveToFile();
  absl::Status WriteToFile(std::string_view bytes);

  std::string name_;
  std::filesystem::path directory_;
  uint64_t limit_;
  uint64_t size_ = 0;
  std::string memory_;
  Descriptor file_;
};

}  // namespace perfkit
