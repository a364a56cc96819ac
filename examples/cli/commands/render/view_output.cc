#include "view_output.h"

#include "failure.h"
#include "perfkit/base/compression.h"

namespace perfkit::cli {

void ViewOutput::Declare(Arguments& arguments) {
  arguments
      .Option("-o,--output", "FILE", path_,
              "Where to write, or - for standard output; .gz, .zst, .xz and .sz compress")
      .Required();
}

void ViewOutput::Write(Console& console, const Writer& write) const {
  WriteOutput(console, path_, [&](Sink& file) {
    const auto compressor = Must(Compressor::Create(CompressionForName(path_), file));
    Must(write(*compressor));
    return compressor->Finish();
  });
}

}  // namespace perfkit::cli
