#include "process/streams.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "base/io/output_path.h"
#include "base/status.h"

namespace perfkit {
namespace {

using Kind = ProcessOutput::Kind;

absl::StatusOr<Descriptor> OpenStream(const std::filesystem::path& path, int flags) {
  ASSIGN_OR_RETURN(const Descriptor file, Descriptor::Open(path, flags));
  return Descriptor::Copy(file.get());
}

absl::StatusOr<Descriptor> OpenAndRecognise(const ProcessInput& input) {
  if (input.kind == ProcessInput::Kind::kInherit) return Descriptor();
  return OpenStream(input.kind == ProcessInput::Kind::kFile ? input.file : "/dev/null", O_RDONLY);
}

bool IsFile(const ProcessOutput& output) {
  return output.kind == Kind::kFile || output.kind == Kind::kAppend;
}

absl::StatusOr<Descriptor> OpenOutput(const ProcessOutput& output, Descriptor& reader) {
  if (output.kind == Kind::kInherit) return Descriptor();
  if (output.kind == Kind::kDiscard) return OpenStream("/dev/null", O_WRONLY);
  if (IsFile(output) && NamesDescriptor(output.file)) {
    ASSIGN_OR_RETURN(const Descriptor joined, JoinDescriptor(output.file));
    return Descriptor::Copy(joined.get());
  }
  if (IsFile(output)) {
    return OpenStream(output.file,
                      O_WRONLY | O_CREAT | (output.kind == Kind::kAppend ? O_APPEND : O_TRUNC));
  }
  ASSIGN_OR_RETURN(Pipe pipe, Pipe::Create());
  reader = std::move(pipe.reader);
  return std::move(pipe.writer);
}

}  // namespace

absl::StatusOr<Pipe> Pipe::Create() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return SystemError(errno, "cannot make a pipe");
  Pipe pipe{.reader = Descriptor(ends[0]), .writer = Descriptor(ends[1])};
  for (Descriptor* end : {&pipe.reader, &pipe.writer}) {
    if (end->get() > STDERR_FILENO) continue;
    ASSIGN_OR_RETURN(*end, Descriptor::Copy(end->get()));
  }
  return pipe;
}

absl::StatusOr<Streams> Streams::Open(const ProcessOptions& options) {
  Streams streams;
  auto& [in, out, err] = streams.child;
  ASSIGN_OR_RETURN(in, OpenAndRecognise(options.in));
  ASSIGN_OR_RETURN(out, OpenOutput(options.out, streams.readers[0]));
  // Opened twice, one file would have two offsets, and each stream would overwrite the other.
  std::error_code missing;
  const bool shared = IsFile(options.out) && IsFile(options.err) &&
                      std::filesystem::equivalent(options.out.file, options.err.file, missing);
  ASSIGN_OR_RETURN(
      err, shared ? Descriptor::Copy(out.get()) : OpenOutput(options.err, streams.readers[1]));
  return streams;
}

}  // namespace perfkit
