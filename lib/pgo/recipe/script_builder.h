// Puts values into shell text so that each stays one word, inside quotes or not.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace perfkit::pgo {

// A value with special characters is assigned to a variable at the top, and only that variable
// appears in the text. So even where the quoting is misjudged, the shell never runs a value.
class ScriptBuilder {
 public:
  void AddCode(std::string_view code);
  void AddValue(std::string_view value);

  // Whether a value that needs quoting came after backticks or a here-document, whose rules differ.
  bool has_misplaced_value() const { return has_misplaced_value_; }

  // Outside quotes, and where a word starts.
  bool is_between_words() const;

  std::string Finish() const { return assignments_ + body_; }

 private:
  void Step(char character);
  char innermost() const { return open_.empty() ? '(' : open_.back(); }

  std::string assignments_;
  std::string body_;
  size_t variable_count_ = 0;
  std::string open_;  // The quotes, parentheses and comment that the end of the body is inside.
  bool is_escaped_ = false;
  bool has_lost_track_ = false;
  bool has_misplaced_value_ = false;
};

}  // namespace perfkit::pgo
