#include "view_output.h"

#include <algorithm>

#include "failure.h"
#include "perfkit/base/compression.h"
#include "perfkit/parsers/profile.h"

namespace perfkit::cli {

void ViewOutput::Declare(Arguments& arguments) {
  arguments
      .Option("-o,--output", "FILE", path_,
              "Where to write, or - for standard output; .gz, .zst, .xz and .sz compress")
      .Required();
}

void ViewOutput::RefuseToReplace(const std::vector<std::string>& inputs,
                                 const std::optional<std::string>& base) const {
  const auto is_output = [&](const std::string& input) {
    std::error_code absent;
    return path_ != "-" && std::filesystem::equivalent(CompleteProfilePath(input), path_, absent);
  };
  if (std::ranges::any_of(inputs, is_output) || (base && is_output(*base))) {
    WrongCall("--output: " + path_ + " is an input too, and would be lost");
  }
}

void ViewOutput::Write(Console& console, const Writer& write) const {
  WriteOutput(console, path_, [&](Sink& file) {
    const auto compressor = Must(Compressor::Create(CompressionForName(path_), file));
    Must(write(*compressor));
    return compressor->Finish();
  });
}

}  // namespace perfkit::cli
