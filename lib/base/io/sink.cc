#include "perfkit/base/sink.h"

#include "base/io/buffer.h"
#include "base/io/descriptor.h"
#include "base/io/sigpipe_guard.h"
#include "base/status.h"

namespace perfkit {

absl::Status StringSink::Write(std::string_view bytes) {
  bytes_.append(bytes);
  return absl::OkStatus();
}

absl::Status DescriptorSink::Write(std::string_view bytes) {
  const SigpipeGuard guard;
  return WriteFully(descriptor_, bytes, name_);
}

absl::Status Copy(const Source& source, Sink& sink, const Monitor& monitor) {
  Buffer buffer(size_t{256} << 10);
  for (uint64_t offset = 0; offset < source.size();) {
    ASSIGN_OR_RETURN(const std::string_view bytes,
                     source.Read(offset, buffer.UpTo(source.size() - offset)));
    RETURN_IF_ERROR(sink.Write(bytes));
    offset += bytes.size();
    RETURN_IF_ERROR(monitor.Report("copying", offset, source.size()));
  }
  return absl::OkStatus();
}

}  // namespace perfkit
