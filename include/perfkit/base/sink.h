// Places to write bytes.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/source.h"

namespace perfkit {

// Takes bytes in order, from one thread at a time. perfkit writes in large pieces, so a sink needs
// no buffer of its own. An error ends the call that was writing, and becomes its result.
class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  virtual absl::Status Write(std::string_view bytes) = 0;
};

class StringSink final : public Sink {
 public:
  absl::Status Write(std::string_view bytes) override;

  const std::string& bytes() const { return bytes_; }
  std::string Take() { return std::exchange(bytes_, {}); }

 private:
  std::string bytes_;
};

// Writes to a descriptor that the caller owns. A reader that has gone away gives kAborted, and
// never raises SIGPIPE.
class DescriptorSink final : public Sink {
 public:
  DescriptorSink(int descriptor, std::string name)
      : descriptor_(descriptor), name_(std::move(name)) {}

  absl::Status Write(std::string_view bytes) override;

 private:
  int descriptor_;
  std::string name_;
};

// Writes all of `source` to `sink`, in constant memory.
absl::Status Copy(const Source& source, Sink& sink, const Monitor& monitor = {});

}  // namespace perfkit
