// Writing objects to a bucket.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "perfkit/base/source.h"
#include "storage/network/service.h"

namespace perfkit::storage {

inline constexpr uint64_t kSmallestPart = uint64_t{5} << 20;
inline constexpr uint64_t kLargestPart = uint64_t{5} << 30;

struct Upload {
  std::string key;
  const Source* bytes = nullptr;
  Headers headers;  // Of the new object.
  uint64_t part_bytes = kSmallestPart;
  Monitor monitor;
};

// `wanted`, or as much more as keeps an object of `size` within S3's 10,000 parts.
uint64_t PartSize(uint64_t size, uint64_t wanted);

// In one request, or in parts when it is larger than one. A failure discards the parts so far.
absl::Status Send(Service& service, const Upload& upload);

}  // namespace perfkit::storage
