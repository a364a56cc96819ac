// The words of a manifest.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace perfkit::ninja {

// Text with variables in it.
struct Template {
  struct Part {
    std::string text;
    bool is_variable = false;
  };

  std::vector<Part> parts;
};

// Every call that takes something also takes the spaces after it.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  // Passes over blank lines and comments. False at the end.
  bool FindLine();
  // The same, and true if the next line is indented, as a rule's or an edge's variables are.
  bool FindIndentedLine();

  bool Take(std::string_view mark);
  bool TakeLineEnd();
  std::string_view Name();
  Template Path() { return Text(" :|\r\n"); }  // Without parts if there is none.
  Template Value() { return Text("\r\n"); }

  uint64_t line() const;

 private:
  Template Text(std::string_view stops);
  bool TakeContinuation();
  void SkipSpaces();
  std::string_view TakeWhile(bool (*holds)(char));
  std::string_view rest() const { return text_.substr(at_); }

  std::string_view text_;
  size_t at_ = 0;
};

}  // namespace perfkit::ninja
