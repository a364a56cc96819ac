#include "base/machine.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "base/text/text.h"
#include "base/threads/parallel.h"

namespace perfkit {

std::string ArchitectureName() {
  utsname system{};
  return uname(&system) == 0 ? system.machine : "unknown";
}

std::string CpuName() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string text; std::getline(file, text);) {
    const std::string_view line = text;
    const size_t colon = line.find(':');
    const std::string_view key = Trimmed(line.substr(0, colon));
    // As x86, POWER, ARM and RISC-V have it.
    if (key == "model name" || key == "cpu" || key == "CPU part" || key == "uarch") {
      return std::string(Trimmed(line.substr(colon + 1)));
    }
  }
  return "unknown";
}

std::string LibcName() {
#ifdef _CS_GNU_LIBC_VERSION
  std::array<char, 64> name{};
  if (confstr(_CS_GNU_LIBC_VERSION, name.data(), name.size()) > 0) return name.data();
#endif
  return "unknown";
}

std::string MachineName() {
  return Cat(CpuName(), ", ", ArchitectureName(), ", ", Counted(ThreadCount(0), "processor"));
}

}  // namespace perfkit
