#include "parsers/ninja/lexer.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace perfkit::ninja {
namespace {

bool IsInBareVariable(char byte) {
  return absl::ascii_isalnum(static_cast<unsigned char>(byte)) || byte == '_' || byte == '-';
}

bool IsInName(char byte) { return IsInBareVariable(byte) || byte == '.'; }

}  // namespace

bool Lexer::FindLine() {
  while (true) {
    const size_t first = text_.find_first_not_of(" \r", at_);
    if (first == std::string_view::npos) return false;
    if (text_[first] != '#' && text_[first] != '\n') return true;
    at_ = std::min(text_.find('\n', first), text_.size() - 1) + 1;
  }
}

bool Lexer::FindIndentedLine() { return FindLine() && Take(" "); }

bool Lexer::Take(std::string_view mark) {
  if (!rest().starts_with(mark)) return false;
  at_ += mark.size();
  SkipSpaces();
  return true;
}

bool Lexer::TakeLineEnd() {
  at_ += rest().starts_with("\r\n") ? 1 : 0;
  return rest().empty() || text_[at_++] == '\n';
}

std::string_view Lexer::Name() {
  const std::string_view name = TakeWhile(IsInName);
  SkipSpaces();
  return name;
}

uint64_t Lexer::line() const { return 1 + std::ranges::count(text_.substr(0, at_), '\n'); }

Template Lexer::Text(std::string_view stops) {
  Template text;
  const auto append = [&](std::string_view plain) {
    if (text.parts.empty() || text.parts.back().is_variable) text.parts.emplace_back();
    text.parts.back().text += plain;
  };
  const auto is_special = [&](char byte) {
    return byte == '$' || stops.find(byte) != std::string_view::npos;
  };
  while (!rest().empty()) {
    const std::string_view ahead = rest();
    const size_t plain = std::ranges::find_if(ahead, is_special) - ahead.begin();
    if (plain > 0) {
      append(ahead.substr(0, plain));
      at_ += plain;
    } else if (ahead.front() != '$') {
      break;
    } else if (!TakeContinuation()) {
      const bool is_braced = ahead.starts_with("${");
      at_ += is_braced ? 2 : 1;
      const std::string_view name = TakeWhile(is_braced ? IsInName : IsInBareVariable);
      name.empty() ? append(rest().substr(0, 1))
                   : text.parts.push_back({std::string(name), /*is_variable=*/true});
      if ((is_braced || name.empty()) && !rest().empty()) ++at_;
    }
  }
  SkipSpaces();
  return text;
}

bool Lexer::TakeContinuation() {
  if (!rest().starts_with("$\n") && !rest().starts_with("$\r\n")) return false;
  at_ = text_.find('\n', at_) + 1;
  TakeWhile([](char byte) { return byte == ' '; });
  return true;
}

void Lexer::SkipSpaces() {
  TakeWhile([](char byte) { return byte == ' '; });
  while (TakeContinuation()) {
  }
}

std::string_view Lexer::TakeWhile(bool (*holds)(char)) {
  const std::string_view ahead = rest();
  const size_t length = std::ranges::find_if_not(ahead, holds) - ahead.begin();
  at_ += length;
  return ahead.substr(0, length);
}

}  // namespace perfkit::ninja
