// Sources and sinks.
#pragma once

#include <filesystem>
#include <functional>
#include <variant>

#include "boundary.h"
#include "perfkit/base/sink.h"
#include "perfkit/parsers/input.h"

namespace perfkit::capi {

struct Bytes {
  const Source* source = nullptr;
  SharedSource owner;  // Null while it is only lent to a store's callback.
};

// Nothing for null.
std::optional<Bytes> ToBytes(SharedSource source);

// A source that may be kept.
SharedSource Share(const perfkit_source* source, std::string_view name);

// The paths, and then the sources.
std::vector<Input> InputsFrom(const char* const* paths, size_t path_count,
                              const perfkit_source* const* sources, size_t source_count);

// Where a sink's bytes go.
struct Destination {
  using Callback = std::function<absl::Status(std::string_view)>;
  using Writer = std::function<void(Sink&)>;

  // A file or memory changes only if `write` returns.
  void Receive(const Writer& write);

  std::variant<std::filesystem::path, std::string, Callback> place;
};

class CallbackSink final : public Sink {
 public:
  explicit CallbackSink(Destination::Callback write) : write_(std::move(write)) {}

  absl::Status Write(std::string_view bytes) override {
    return bytes.empty() ? absl::OkStatus() : write_(bytes);
  }

 private:
  Destination::Callback write_;
};

}  // namespace perfkit::capi

struct perfkit_source : perfkit::capi::Handle<perfkit::capi::Bytes> {
  using Handle::Handle;
};

struct perfkit_sink : perfkit::capi::Handle<perfkit::capi::Destination> {
  using Handle::Handle;
};
