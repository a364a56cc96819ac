// What kind of machine this is. Each answer is "unknown" if the system gives none.
#pragma once

#include <string>

namespace perfkit {

std::string ArchitectureName();  // "x86_64"
std::string CpuName();
std::string LibcName();  // "glibc 2.36"

}  // namespace perfkit
