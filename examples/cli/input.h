// Opening what the user named.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "arguments.h"
#include "console.h"
#include "perfkit/base/read_options.h"
#include "perfkit/parsers/input.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::cli {

// TMPDIR, or else /tmp.
std::filesystem::path TemporaryDirectory();

// --recover, --limit and --threads.
class ReadFlags {
 public:
  void Declare(Arguments& arguments);
  void DeclareForOneThread(Arguments& arguments);
  // For a command that never takes a damaged input.
  void DeclareLimits(Arguments& arguments);
  void DeclareThreads(Arguments& arguments,
                      const std::string& help = "Read with N threads at most");

  ReadOptions Options(const Console& console) const;
  size_t threads() const { return options_.threads; }

 private:
  ReadOptions options_;
};

// What a name on the command line stands for. This alone tells a path from a URL or "-".
enum class Place : uint8_t { kPath, kUrl, kStandardInput };
Place PlaceOf(const std::string& name);

// A path stays one. Anything else can be read only once, so it is read now, as by OpenInput.
std::vector<Input> Locate(const std::vector<std::string>& names, const ReadOptions& options);

// A file, an object's URL, or "-" for standard input. Throws Failure for a URL that is not stored.
absl::StatusOr<SharedSource> OpenInput(const std::string& name, const ReadOptions& options);

// Throws the Failure for an object that a store with these options does not have at `place`.
[[noreturn]] void NotStored(const std::string& place, const StoreOptions& options);

}  // namespace perfkit::cli
