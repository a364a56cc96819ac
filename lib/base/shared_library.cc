#include "base/shared_library.h"

#include <dlfcn.h>

#include "base/status.h"

namespace perfkit {

SharedLibrary::SharedLibrary(const std::vector<const char*>& files, const char* need)
    : need_(need) {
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
  return fault_.empty() ? absl::OkStatus() : MachineFault(FailedPrecondition(need_, ": ", fault_));
}

void* SharedLibrary::FindAddress(const char* name) {
  if (handle_ == nullptr) return nullptr;
  void* address = dlsym(handle_, name);
  if (address == nullptr && fault_.empty()) fault_ = Cat("the function ", name, " is missing");
  return address;
}

}  // namespace perfkit
