// The program that an AWS profile names as the source of its keys.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::storage {

// Runs `command` in the shell, with the host's environment. Only in a build with the drivers.
absl::StatusOr<Credentials> RunCredentialProcess(const std::string& command,
                                                 const Monitor& monitor);

}  // namespace perfkit::storage
