// [process]: the settings of every call that runs programs.
#pragma once

#include "options.h"
#include "perfkit/process/process.h"

namespace perfkit::capi {

Environment EnvironmentFrom(const Settings& settings);
Invocation InvocationFrom(std::vector<std::string> arguments, const Settings& settings);

// `settings` must outlive the result.
ProcessOptions ProcessOptionsFrom(const Settings& settings);

}  // namespace perfkit::capi
