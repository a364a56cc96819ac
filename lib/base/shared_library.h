// Opens a shared library on first use. libcurl and libarchive each bring a dozen or more libraries
// with them, and a program that only parses must not wait for those to load.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

// Declares a member with a library function's name and type, in a struct derived from
// SharedLibrary. NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is declared.
#define LIBRARY_FUNCTION(name) decltype(&::name) name = Find<decltype(&::name)>(#name)

namespace perfkit {

// Stays loaded for the life of the process.
class SharedLibrary {
 public:
  // Opens the first of `files` that is installed. `need` starts the error, and says what needs it.
  SharedLibrary(const std::vector<const char*>& files, const char* need);

  // OK if the library and every function were found.
  absl::Status status() const;

 protected:
  template <typename Pointer>
  Pointer Find(const char* name) {
    return reinterpret_cast<Pointer>(FindAddress(name));
  }

 private:
  void* FindAddress(const char* name);

  const char* need_;
  void* handle_ = nullptr;
  std::string fault_;
};

// The one instance of `Library`. Safe from any thread. A failure is not kept, since a lack of
// descriptors may pass.
template <typename Library>
absl::StatusOr<const Library*> Load() {
  static std::atomic<const Library*> loaded = nullptr;
  static std::mutex loading;
  if (const Library* library = loaded) return library;
  const std::scoped_lock lock(loading);
  if (loaded == nullptr) {
    auto library = std::make_unique<Library>();
    if (absl::Status status = library->status(); !status.ok()) return status;
    loaded = library.release();
  }
  return loaded.load();
}

}  // namespace perfkit
