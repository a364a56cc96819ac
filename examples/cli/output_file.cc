#include "output_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "failure.h"
#include "perfkit/base/atomic_file.h"
#include "perfkit/base/compression.h"
#include "perfkit/parsers/profile.h"

namespace perfkit::cli {

bool IsStandardOutput(const std::filesystem::path& path) {
  if (path == "-") return true;
  struct stat named{};
  struct stat out{};
  std::error_code absent;
  return std::filesystem::is_symlink(path, absent) && stat(path.c_str(), &named) == 0 &&
         fstat(STDOUT_FILENO, &out) == 0 && named.st_dev == out.st_dev &&
         named.st_ino == out.st_ino;
}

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
    WrongCall("--output: " + path_.native() + " is an input too, and would be lost");
  }
}

void OutputFile::Write(Console& console, const Writer& write) const {
  const auto file = IsStandardOutput(path_) ? nullptr : Must(AtomicFile::Create(path_));
  const auto compressor =
      Must(Compressor::Create(CompressionForName(path_), file ? *file : console.out()));
  Must(write(*compressor));
  Must(compressor->Finish());
  if (file) Must(file->Commit());
}

}  // namespace perfkit::cli
