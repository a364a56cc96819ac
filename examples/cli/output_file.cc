#include "output_file.h"

#include <algorithm>

#include "failure.h"
#include "perfkit/base/atomic_file.h"
#include "perfkit/base/compression.h"
#include "perfkit/parsers/profile.h"

namespace perfkit::cli {

void OutputFile::Declare(Arguments& arguments) {
  arguments
      .Option("-o,--output", "FILE", path_,
              "Where to write, or - for standard output; .gz, .zst, .xz and .sz compress")
      .Required();
}

void OutputFile::RefuseToReplace(const std::vector<std::string>& inputs,
                                 const std::optional<std::string>& base) const {
  const auto is_output = [&](const std::string& input) {
    std::error_code absent;
    return path_ != "-" && std::filesystem::equivalent(CompleteProfilePath(input), path_, absent);
  };
  if (std::ranges::any_of(inputs, is_output) || (base && is_output(*base))) {
    WrongCall("--output: " + path_ + " is an input too, and would be lost");
  }
}

void OutputFile::Write(Console& console, const Writer& write) const {
  if (path_ == "-") {
    Must(write(console.out()));
    return;
  }
  const auto file = Must(AtomicFile::Create(path_));
  const auto compressor = Must(Compressor::Create(CompressionForName(path_), *file));
  Must(write(*compressor));
  Must(compressor->Finish());
  Must(file->Commit());
}

}  // namespace perfkit::cli
