#include "base/text/fingerprint.h"

#include "base/text/text.h"

namespace perfkit {

// FNV-1a.
absl::Status FingerprintSink::Write(std::string_view bytes) {
  for (const char byte : bytes) hash_ = (hash_ ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return next_ != nullptr ? next_->Write(bytes) : absl::OkStatus();
}

std::string FingerprintSink::fingerprint() const { return Cat(absl::Hex(hash_, absl::kZeroPad16)); }

std::string Fingerprint(std::string_view bytes) {
  FingerprintSink sink;
  sink.Write(bytes).IgnoreError();
  return sink.fingerprint();
}

}  // namespace perfkit
