#include "perfkit/process/invocation.h"

#include "absl/strings/str_split.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/escape.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;

// The words that turn `inherited` into `wanted`, each followed by a space.
std::string EnvironmentWords(const Environment& wanted, const Environment& inherited) {
  std::string all;
  std::string changed;
  std::string removed;
  bool needs_env = false;
  for (const auto& [name, value] : wanted.variables()) {
    const std::string word = Cat(ShellWord(name), "=", ShellWord(value), " ");
    all += word;
    if (inherited.Get(name) == value) continue;
    changed += word;
    needs_env |= name.find_first_of("'\"%+,-./:@ ") != std::string::npos;
  }
  for (const auto& [name, value] : inherited.variables()) {
    if (!wanted.Get(name)) removed += Cat("-u ", ShellWord(name), " ");
  }
  if (removed.empty() && !needs_env) return changed;
  return removed.size() + changed.size() < all.size() ? Cat("env ", removed, changed)
                                                      : Cat("env -i ", all);
}

// The last part stays as it is: rustup, ccache and clang++ go by the name that they are run under.
absl::StatusOr<fs::path> WithRealFolder(const fs::path& program) {
  ASSIGN_OR_RETURN(const fs::path real_folder, AbsolutePath(FolderOf(program)));
  return real_folder / program.filename();
}

}  // namespace

absl::StatusOr<fs::path> FindProgram(std::string_view name, const Environment& environment,
                                     const fs::path& working_directory) {
  if (name.empty()) return InvalidArgument("the program's name is empty");
  if (name.find('/') != std::string_view::npos) {
    const fs::path path = working_directory / name;
    if (IsProgram(path)) return WithRealFolder(path);
    if (!Exists(path)) return InFile(path.native(), NotFound("there is no such program"));
    return InFile(path.native(), FailedPrecondition("this is not an executable file"));
  }
  const std::string_view search_path = environment.Get("PATH").value_or("/usr/bin:/bin");
  for (const absl::string_view folder : absl::StrSplit(ToAbsl(search_path), ':')) {
    const fs::path path = working_directory / ToStd(folder) / name;
    if (IsProgram(path)) return WithRealFolder(path);
  }
  return NotFound("there is no program '", name, "' on PATH",
                  IsProgram(working_directory / name)
                      ? Cat("; write ./", name, " for the one in the working directory")
                      : "; install it, or give its path");
}

std::string ShellForm(const std::vector<std::string>& arguments) {
  std::string text;
  for (const std::string& argument : arguments) {
    text += Cat(text.empty() ? "" : " ", ShellWord(argument));
  }
  return text;
}

std::string ShellForm(const Invocation& invocation, const Environment& inherited) {
  const fs::path& folder = invocation.working_directory;
  const std::string_view guard = folder.native().starts_with('-') ? "./" : "";
  return Cat(folder.empty() ? "" : Cat("cd ", ShellWord(Cat(guard, folder)), " && "),
             EnvironmentWords(invocation.environment, inherited), ShellForm(invocation.arguments));
}

}  // namespace perfkit
