// What to run, as plain data that can be printed and compared.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/process/environment.h"

namespace perfkit {

struct Invocation {
  // The program, then its arguments, which no shell sees. The program is found as by FindProgram.
  std::vector<std::string> arguments;
  // All that the program gets. Start from Environment::ReadCurrent() to pass the host's on.
  Environment environment;
  // Empty for the caller's.
  std::filesystem::path working_directory;

  bool operator==(const Invocation&) const = default;
};

// The absolute path of an executable file, with links left as they are, or kNotFound. A name with
// a slash is a path. Any other is looked for on the PATH of `environment`, or in /usr/bin and /bin
// if it has none. Relative paths start at `working_directory`, or else at the caller's.
absl::StatusOr<std::filesystem::path> FindProgram(
    std::string_view name, const Environment& environment,
    const std::filesystem::path& working_directory = {});

// The words for a POSIX shell, quoted where need be.
std::string ShellForm(const std::vector<std::string>& arguments);

// What to type in a shell whose variables are `inherited`, such as "cd /src && CC=clang make". Only
// the variables that differ are shown.
std::string ShellForm(const Invocation& invocation, const Environment& inherited);

}  // namespace perfkit
