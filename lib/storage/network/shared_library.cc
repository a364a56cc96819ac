#include "storage/network/shared_library.h"

#include <dlfcn.h>

#include "base/status.h"

namespace perfkit::storage {

SharedLibrary::SharedLibrary(const std::vector<const char*>& files) {
  for (const char* file : files) {
    handle_ = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (handle_ != nullptr) {
      fault_.clear();
      return;
    }
    if (fault_.empty()) fault_ = dlerror();
  }
}

absl::Status SharedLibrary::status() const {
  if (fault_.empty()) return absl::OkStatus();
  return MachineFault(
      FailedPrecondition("the network stores need libcurl, libcrypto and expat: ", fault_));
}

void* SharedLibrary::FindAddress(const char* name) {
  if (handle_ == nullptr) return nullptr;
  void* address = dlsym(handle_, name);
  if (address == nullptr && fault_.empty()) fault_ = Cat("the function ", name, " is missing");
  return address;
}

}  // namespace perfkit::storage
