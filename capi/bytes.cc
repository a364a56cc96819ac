#include "bytes.h"

#include "perfkit/base/atomic_file.h"
#include "perfkit/base/compression.h"
#include "perfkit/storage/open_store.h"
#include "store.h"

namespace perfkit::capi {

std::optional<Bytes> ToBytes(SharedSource source) {
  if (source == nullptr) return std::nullopt;
  return Bytes{.source = source.get(), .owner = std::move(source)};
}

SharedSource Share(const perfkit_source* source, std::string_view name) {
  const SharedSource& owner = Use(source, name).owner;
  if (owner == nullptr) WrongArgument(name, "is only lent; copy its bytes first");
  return owner;
}

std::vector<Input> InputsFrom(const char* const* paths, size_t path_count,
                              const perfkit_source* const* sources, size_t source_count) {
  std::vector<Input> inputs;
  for (const std::string& path : Texts(path_count, NAMED(paths))) inputs.emplace_back(path);
  for (const perfkit_source* source : Items(source_count, NAMED(sources)))
    inputs.emplace_back(Share(NAMED(source)));
  return inputs;
}

void Destination::Receive(const Writer& write) {
  if (const auto* path = std::get_if<std::filesystem::path>(&place)) {
    const auto file = Must(AtomicFile::Create(*path));
    const auto compressor = Must(Compressor::Create(CompressionForName(*path), *file));
    write(*compressor);
    Must(compressor->Finish());
    Must(file->Commit());
  } else if (auto* memory = std::get_if<std::string>(&place)) {
    StringSink sink;
    write(sink);
    *memory = sink.Take();
  } else {
    CallbackSink sink(std::get<Callback>(place));
    write(sink);
  }
}

}  // namespace perfkit::capi

using namespace perfkit;
using namespace perfkit::capi;

perfkit_status perfkit_source_open(const char* location, const perfkit_options* options,
                                   perfkit_source** source, perfkit_error** error) {
  return Make(NAMED(source), error, [&] {
    const Settings settings(options);
    if (!IsUrl(NotNull(NAMED(location))))
      return ToBytes(Must(OpenFile(location, settings.ForReading())));
    auto object = OpenObject(location, StoreOptionsFor(location, settings), settings.ForReading());
    MustReach(location, object.status());
    if (*object == nullptr) Must(absl::NotFoundError(WithoutSecrets(location) + " is not stored"));
    return ToBytes(*std::move(object));
  });
}

perfkit_status perfkit_source_from_bytes(const void* bytes, size_t size, const char* name,
                                         perfkit_source** source, perfkit_error** error) {
  return Make(NAMED(source), error, [&] {
    const auto given = Items(size, static_cast<const char*>(bytes), "bytes");
    return ToBytes(OwnBytes({given.begin(), given.end()}, name != nullptr ? name : "<memory>"));
  });
}

void perfkit_source_free(perfkit_source* source) { Free(source); }

uint64_t perfkit_source_size(const perfkit_source* source) {
  const Bytes* bytes = Peek(source);
  return bytes != nullptr ? bytes->source->size() : 0;
}

perfkit_status perfkit_source_read(const perfkit_source* source, uint64_t offset, void* buffer,
                                   size_t size, perfkit_error** error) {
  return Guard(error, [&] {
    const Source& bytes = *Use(NAMED(source)).source;
    if (offset > bytes.size() || size > bytes.size() - offset) {
      WrongCall("the source ends at byte " + std::to_string(bytes.size()));
    }
    const auto room = Items(size, static_cast<char*>(buffer), "buffer");
    const std::string_view read = Must(bytes.Read(offset, room));
    if (read.data() != room.data()) std::ranges::copy(read, room.begin());
  });
}

perfkit_status perfkit_source_write(const perfkit_source* source, const perfkit_options* options,
                                    perfkit_sink* sink, perfkit_error** error) {
  return Guard(error, [&] {
    const Source& bytes = *Use(NAMED(source)).source;
    const Settings settings(options);
    Use(NAMED(sink)).Receive([&](Sink& out) { Must(Copy(bytes, out, settings.monitor())); });
  });
}

perfkit_status perfkit_sink_to_file(const char* path, perfkit_sink** sink, perfkit_error** error) {
  return Make(NAMED(sink), error,
              [&] { return Destination{Must(LocalPath(NotNull(NAMED(path))))}; });
}

perfkit_status perfkit_sink_to_memory(perfkit_sink** sink, perfkit_error** error) {
  return Make(NAMED(sink), error, [] { return Destination{std::string()}; });
}

perfkit_status perfkit_sink_to_callback(perfkit_write_fn write, void* context,
                                        perfkit_destroy_fn destroy, perfkit_sink** sink,
                                        perfkit_error** error) {
  if (sink != nullptr) *sink = nullptr;
  return Guard(error, [&] {
    const Destination::Callback call =
        [write, owned = OwnContext(context, destroy)](std::string_view bytes) {
          if (write(owned.get(), bytes.data(), bytes.size()) == 0) return absl::OkStatus();
          return absl::CancelledError("the sink's callback stopped the call");
        };
    NotNull(NAMED(write));
    NotNull(NAMED(sink));
    *sink = new perfkit_sink({call});
  });
}

void perfkit_sink_free(perfkit_sink* sink) { Free(sink); }

const char* perfkit_sink_bytes(const perfkit_sink* sink, size_t* length) {
  const Destination* destination = Peek(sink);
  return LendText(destination != nullptr ? std::get_if<std::string>(&destination->place) : nullptr,
                  length);
}
