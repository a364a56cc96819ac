// What kind of machine this is. Each answer is "unknown" if the system gives none.
#pragma once

#include <string>

namespace perfkit {

std::string ArchitectureName();  // "x86_64"
std::string CpuName();
std::string LibcName();  // "glibc 2.36"

// All that times depend on: the processor, its architecture, and how many this process may use.
std::string MachineName();

}  // namespace perfkit
