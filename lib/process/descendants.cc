#include "process/descendants.h"

#include <unistd.h>

#include <fstream>
#include <utility>

#include "absl/strings/str_split.h"
#include "base/io/driver_files.h"
#include "base/text/text.h"
#include "base/text/utf8.h"

namespace perfkit {
namespace {

std::optional<Descendant> Examine(int pid) {
  std::string line;
  std::getline(std::ifstream(Cat("/proc/", pid, "/stat")), line, '\0');
  // The name stands in brackets, and may hold anything.
  const size_t open = line.find('(');
  const size_t close = line.rfind(") ");
  if (open == std::string::npos || close == std::string::npos) return std::nullopt;
  const std::vector<std::string> fields = absl::StrSplit(line.substr(close + 2), ' ');
  const auto field = [&](size_t number) {  // As proc(5) numbers them.
    return number - 3 < fields.size() ? ParseNumber<uint64_t>(fields[number - 3]).value_or(0) : 0;
  };
  const uint64_t ticks = field(14) + field(15) + field(16) + field(17);
  std::error_code gone;
  const std::string program =
      std::filesystem::read_symlink(Cat("/proc/", pid, "/exe"), gone).filename();
  return Descendant{.pid = pid,
                    .parent = static_cast<int>(field(4)),
                    .name = ToValidUtf8(gone ? line.substr(open + 1, close - open - 1) : program),
                    .cpu_time = ticks * (1'000'000'000 / sysconf(_SC_CLK_TCK)),
                    .resident_bytes = field(24) * sysconf(_SC_PAGESIZE)};
}

}  // namespace

std::vector<Descendant> DescendantSampler::Sample() {
  const std::map<int, int> known = std::exchange(parents_, {});
  std::multimap<int, int> children;
  for (const std::string& name : NamesIn("/proc").value_or(std::vector<std::string>())) {
    const std::optional<int> pid = ParseNumber<int>(name);
    if (!pid) continue;
    const auto before = known.find(*pid);
    parents_[*pid] =
        before != known.end() ? before->second : Examine(*pid).value_or(Descendant()).parent;
    children.emplace(parents_[*pid], *pid);
  }

  std::vector<Descendant> found;
  for (std::vector<int> pending = {getpid()}; !pending.empty();) {
    const int parent = pending.back();
    pending.pop_back();
    while (const auto child = children.extract(parent)) {
      std::optional<Descendant> descendant = Examine(child.mapped());
      if (!descendant) continue;
      pending.push_back(descendant->pid);
      found.push_back(*std::move(descendant));
    }
  }
  return found;
}

std::optional<std::string> VariableOf(int pid, std::string_view name) {
  std::ifstream variables(Cat("/proc/", pid, "/environ"));
  const std::string start = Cat(name, "=");
  for (std::string variable; std::getline(variables, variable, '\0');) {
    if (variable.starts_with(start)) return variable.substr(start.size());
  }
  return std::nullopt;
}

}  // namespace perfkit
