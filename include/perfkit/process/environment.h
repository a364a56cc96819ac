// The variables that a program starts with. A plain value: changing one never touches the host's.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace perfkit {

class Environment {
 public:
  using Variables = std::map<std::string, std::string, std::less<>>;

  // A copy of this process's variables. Not safe while another thread calls setenv.
  static Environment ReadCurrent();

  // The view lasts until that variable is next changed.
  std::optional<std::string_view> Get(std::string_view name) const;

  void Set(std::string_view name, std::string_view value);
  void Remove(std::string_view name);

  // Puts `entry` in front of a colon-separated list such as PATH.
  void Prepend(std::string_view name, std::string_view entry);

  const Variables& variables() const { return variables_; }

  bool operator==(const Environment&) const = default;

 private:
  Variables variables_;
};

}  // namespace perfkit
