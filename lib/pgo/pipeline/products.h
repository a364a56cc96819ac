// Looks at the files that a build made, whatever the build system.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "parsers/elf/elf.h"
#include "pgo/pipeline/context/context.h"

namespace perfkit::pgo {

// Nothing for any other file, or one that cannot be read.
std::optional<elf::File> OpenLinked(const std::filesystem::path& file);

class Products {
 public:
  // Of the build into `out`. `context` must outlive this.
  Products(const Context& context, std::filesystem::path out)
      : context_(&context), out_(std::move(out)) {}

  // Call just before the build.
  absl::Status MarkStart() const;
  // Those in `out` and in the recipe's directory that were written since.
  absl::StatusOr<std::vector<std::filesystem::path>> List() const;

  // Whether the program, or anything else that was made, counts as it runs.
  absl::StatusOr<bool> AreInstrumented(const std::filesystem::path& program) const;

  // The next build would replace the shared libraries that this one made, so its program gets
  // copies of its own. The folder is there only if it has any.
  std::filesystem::path library_folder() const { return out_ / "perfkit-libraries"; }
  absl::Status KeepLibraries(const std::filesystem::path& program) const;
  // By the names that the program asks for.
  std::vector<std::filesystem::path> KeptLibraries() const;
  // Those, and the ones that needed no copy since they lie in `out`.
  std::vector<std::filesystem::path> OwnLibraries(const std::filesystem::path& program) const;
  // The copy of a file of the build, if it has one. Otherwise the file.
  std::filesystem::path KeptFor(const std::filesystem::path& file) const;
  // An error if the program would load another build's libraries under that command.
  absl::Status CheckLibrariesAreOwn(const std::filesystem::path& program,
                                    const Invocation& command) const;

 private:
  struct Library {
    std::string name;
    std::filesystem::path path;  // Empty if the loader does not find it.
  };

  std::vector<Library> LibrariesOf(const std::filesystem::path& program,
                                   Environment environment) const;
  bool IsNew(const std::filesystem::path& file) const;
  absl::StatusOr<std::filesystem::path> FindNew(const std::string& name) const;

  const Context* context_;
  std::filesystem::path out_;
};

}  // namespace perfkit::pgo
