// What Valgrind says about one program of one process.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace perfkit::valgrind {

class Log {
 public:
  explicit Log(std::string_view text);

  const std::string& command() const { return command_; }
  // Whether Callgrind loaded a program here. A forked child starts a log too, and loads none.
  bool loads_program() const { return loads_program_; }
  // The first lines, other than those that every run has.
  const std::vector<std::string>& remarks() const { return remarks_; }

  // Whether Valgrind met something that it cannot handle.
  bool has_complaint() const { return !complaint_.empty(); }
  // Whether the program died of a fault or of abort(), rather than by being told to end.
  bool has_crashed() const { return !crash_.empty(); }

  // The complaint or the crash in one line, or nothing.
  std::string Reason() const;
  // What to do about a known complaint, or nothing.
  std::string_view advice() const { return advice_; }

 private:
  void TakeRemark(std::string_view line);

  std::string command_;
  bool loads_program_ = false;
  std::vector<std::string> remarks_;
  std::string complaint_;
  std::string crash_;
  std::string place_;  // Of the crash.
  std::string_view advice_;
};

}  // namespace perfkit::valgrind
