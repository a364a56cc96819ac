#include "pgo/pipeline/products.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_split.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/base/atomic_file.h"
#include "pgo/pipeline/transfers.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSearchPath = "LD_LIBRARY_PATH";

fs::path MarkOf(const fs::path& out) { return Cat(out, ".started"); }
fs::path RealPath(const fs::path& path) { return AbsolutePath(path).value_or(path); }
bool LiesIn(const fs::path& file, const fs::path& folder) {
  return RealPath(file).native().starts_with((RealPath(folder) / "").native());
}

// Both signs outlast stripping.
bool IsInstrumented(const fs::path& file) {
  const std::optional<elf::File> linked = OpenLinked(file);
  return linked && (linked->Has("__llvm_prf_cnts") ||
                    linked->Read(".rodata").value_or("").find("GCOV_PREFIX") != std::string::npos);
}

}  // namespace

std::optional<elf::File> OpenLinked(const fs::path& file) {
  const SharedSource source = IsRegularFile(file) ? OpenFile(file).value_or(nullptr) : nullptr;
  return source == nullptr ? std::nullopt : elf::File::Open(source).value_or(std::nullopt);
}

// A file's time, since those come from a coarser clock than the process's own.
absl::Status Products::MarkStart() const { return WriteFile(MarkOf(out_), ""); }

bool Products::IsNew(const fs::path& file) const {
  return ModificationTime(file) >= ModificationTime(MarkOf(out_)).value_or(UINT64_MAX);
}

absl::StatusOr<std::vector<fs::path>> Products::List() const {
  std::set<fs::path> made;
  for (const fs::path& folder : {out_, context_->places.directory}) {
    std::error_code error;
    for (fs::recursive_directory_iterator
             entry(folder, fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
      if (!IsLink(*entry) && IsRegularFile(*entry) && IsNew(*entry)) made.insert(*entry);
    }
    if (error) return InFile(folder.native(), SystemError(error.value(), "cannot list"));
  }
  return std::vector(made.begin(), made.end());
}

absl::StatusOr<bool> Products::AreInstrumented(const fs::path& program) const {
  if (IsInstrumented(program) || std::ranges::any_of(KeptLibraries(), IsInstrumented)) return true;
  ASSIGN_OR_RETURN(const std::vector<fs::path> made, List());
  // CMake keeps the programs with which it tried the compiler.
  return std::ranges::any_of(made, [](const fs::path& file) {
    return file.native().find("/CMakeFiles/") == std::string::npos && IsInstrumented(file);
  });
}

// Empty for a program that does not run on this machine.
std::vector<Products::Library> Products::LibrariesOf(const fs::path& program,
                                                     Environment environment) const {
  const std::optional<elf::File> linked = OpenLinked(program);
  if (!linked || !linked->Has(".dynamic")) return {};
  const ToolFinder finder(std::move(environment), context_->places.directory,
                          context_->options.read.monitor);
  const std::string printed = finder.Capture({"ldd", program}).value_or("");
  std::vector<Library> libraries;
  // "NAME => PATH (ADDRESS)", "NAME => not found", or "PATH (ADDRESS)".
  for (const absl::string_view each : absl::StrSplit(printed, '\n', absl::SkipWhitespace())) {
    const std::string_view line = Trimmed(ToStd(each.substr(0, each.rfind(" (0x"))));
    const size_t arrow = line.find(" => ");
    const std::string_view place = arrow == std::string_view::npos ? line : line.substr(arrow + 4);
    libraries.push_back({fs::path(line.substr(0, arrow)).filename(),
                         place == "not found" ? fs::path() : context_->places.directory / place});
  }
  return libraries;
}

absl::StatusOr<fs::path> Products::FindNew(const std::string& name) const {
  ASSIGN_OR_RETURN(const std::vector<fs::path> made, List());
  for (const fs::path& file : made) {
    if (fs::path named = file.parent_path() / name; IsNew(named)) return named;
  }
  return fs::path();
}

absl::Status Products::KeepLibraries(const fs::path& program) const {
  Environment environment = context_->places.environment;
  environment.Prepend(kSearchPath, library_folder().native());
  // One that was not found may need others.
  for (bool kept_any = true; std::exchange(kept_any, false);) {
    for (auto [name, path] : LibrariesOf(program, environment)) {
      if (Exists(library_folder() / name) || (!path.empty() && LiesIn(path, out_))) continue;
      if (!IsNew(path)) {
        ASSIGN_OR_RETURN(path, path.empty() ? FindNew(name) : fs::path());
      }
      if (path.empty()) continue;
      const fs::path copy = library_folder() / RealPath(path).filename();
      RETURN_IF_ERROR(ReplaceFile(path, copy, context_->options.read.monitor));
      std::error_code error;
      if (copy.filename() != name)
        fs::create_symlink(copy.filename(), library_folder() / name, error);
      if (error) return InFile(copy.native(), SystemError(error.value(), "cannot link to it"));
      kept_any = true;
    }
  }
  return absl::OkStatus();
}

std::vector<fs::path> Products::KeptLibraries() const {
  std::map<fs::path, fs::path> by_file;
  for (const std::string& name : NamesIn(library_folder()).value_or(std::vector<std::string>())) {
    const fs::path path = library_folder() / name;
    if (fs::path& asked_for = by_file[RealPath(path)]; asked_for.empty() || IsLink(path))
      asked_for = path;
  }
  std::vector<fs::path> libraries(by_file.size());
  std::ranges::transform(by_file, libraries.begin(), [](const auto& each) { return each.second; });
  return libraries;
}

std::vector<fs::path> Products::OwnLibraries(const fs::path& program) const {
  std::vector<fs::path> libraries = KeptLibraries();
  Environment environment = context_->places.environment;
  environment.Prepend(kSearchPath, library_folder().native());
  for (const auto& [name, path] : LibrariesOf(program, environment)) {
    if (!path.empty() && LiesIn(path, out_) && !LiesIn(path, library_folder()))
      libraries.push_back(path);
  }
  return libraries;
}

fs::path Products::KeptFor(const fs::path& file) const {
  for (const fs::path& named : {file, RealPath(file)}) {
    if (Exists(library_folder() / named.filename()))
      return RealPath(library_folder() / named.filename());
  }
  return file;
}

absl::Status Products::CheckLibrariesAreOwn(const fs::path& program,
                                            const Invocation& command) const {
  if (!IsFolder(library_folder())) return absl::OkStatus();
  if (ShellForm(command.arguments).find(Cat(kSearchPath, "=")) != std::string::npos) {
    return FailedPrecondition("this command sets ", kSearchPath,
                              ", so it would load the libraries of whichever build came last; "
                              "leave that out, and each build gets its own");
  }
  for (const auto& [name, path] : LibrariesOf(program, command.environment)) {
    if (!Exists(library_folder() / name) || LiesIn(path, out_)) continue;
    return FailedPrecondition(
        "every build's program loads ", path,
        ", so a build would be timed against itself; link with "
        "-Wl,--enable-new-dtags and give the library a soname, or build into {out}");
  }
  return absl::OkStatus();
}

}  // namespace perfkit::pgo
