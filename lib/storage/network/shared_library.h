// libcurl, libcrypto and expat bring some thirty libraries with them, so they are opened on first
// use and a program that only parses never waits for them.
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

namespace perfkit::storage {

// Stays loaded for the life of the process.
class SharedLibrary {
 public:
  // Opens the first of `files` that is installed.
  explicit SharedLibrary(const std::vector<const char*>& files);

  // OK if the library and every function were found.
  absl::Status status() const;

 protected:
  template <typename Pointer>
  Pointer Find(const char* name) {
    return reinterpret_cast<Pointer>(FindAddress(name));
  }

 private:
  void* FindAddress(const char* name);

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

}  // namespace perfkit::storage
