// A short text that changes whenever some bytes do, in every process alike. It is no guard against
// forgery.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "perfkit/base/sink.h"

namespace perfkit {

class FingerprintSink final : public Sink {
 public:
  // Passes the bytes on to `next`, if there is one.
  explicit FingerprintSink(Sink* next = nullptr) : next_(next) {}

  absl::Status Write(std::string_view bytes) override;
  std::string fingerprint() const;

 private:
  Sink* next_;
  uint64_t hash_ = 0xcbf29ce484222325;
};

std::string Fingerprint(std::string_view bytes);

}  // namespace perfkit
