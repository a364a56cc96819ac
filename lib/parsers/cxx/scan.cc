#include "parsers/cxx/scan.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/text/text.h"
#include "base/text/utf8.h"
#include "parsers/cxx/tokens.h"

namespace perfkit::cxx {
namespace {

using Kind = Token::Kind;

constexpr std::string_view kSuffix = "\"\"";

bool IsOneOf(std::string_view mark, std::string_view marks) {
  return mark.size() == 1 && marks.find(mark) != std::string_view::npos;
}

bool LooksLikeMacro(std::string_view word) {
  return word.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

// Where the scan is among the braces.
struct Scopes {
  size_t namespaces = 0;  // With the `extern "C"` blocks inside them.
  size_t bodies = 0;      // Any other braces, inside these.
  bool is_enum = false;
};

// What has been seen of a declaration outside all bodies.
struct Statement {
  // As `static Registrar r("name");` does. A macro may stand for just that.
  bool MayMakeObject(std::string_view end) const {
    if (is_operator || opens_namespace || is_constexpr || names_class) return false;
    return end == "{" ? is_static && function == nullptr && !is_enum
                      : is_in_macro || (is_static && !is_plain);
  }

  int parentheses = 0;
  int angles = 0;
  bool opens_namespace = false;
  bool is_enum = false;
  bool is_past_names = false;
  bool is_in_macro = false;
  bool is_operator = false;
  bool names_class = false;
  bool is_static = false;  // Or inline.
  bool is_constexpr = false;
  bool is_plain = false;  // It is set to a literal.
  const Token* function = nullptr;
};

class Scanner {
 public:
  Scanner(std::span<const Token> tokens, SourceFile& file) : tokens_(tokens), file_(&file) {}

  Macros Run() && {
    for (at_ = 0; at_ < tokens_.size(); ++at_) {
      const Token& token = tokens_[at_];
      if (token.kind == Kind::kDirective) ReadDirective(token.text);
      if (token.is_word() && file_->is_own) Mention(token);
      if (token.kind == Kind::kLiteral && file_->is_own) MentionSuffix(token);
      if (token.is_word() && token.is_in_directive && is_in_test_)
        macros_.tested.emplace(token.text);
      if (token.is_in_directive) continue;
      scopes_.bodies > 0 ? ReadInBody(token) : ReadInStatement(token);
    }
    return std::move(macros_);
  }

 private:
  std::string_view TextAt(ptrdiff_t offset) const {
    return at_ + offset < tokens_.size() ? tokens_[at_ + offset].text : "";
  }

  void ReadDirective(std::string_view name) {
    is_in_test_ = name.starts_with("if") || name.starts_with("elif");
    // The branches of an #if may each open the same brace.
    if (name.starts_with("if")) branches_.push_back(scopes_);
    if (name.starts_with("el") && !branches_.empty()) scopes_ = branches_.back();
    if (name == "endif" && !branches_.empty()) branches_.pop_back();
    if (at_ + 1 == tokens_.size() || !tokens_[at_ + 1].is_in_directive) return;
    const Token& next = tokens_[at_ + 1];
    if (name == "define" && next.is_word()) Define(next, Provision::kDefined, /*is_scoped=*/false);
    if ((name == "define" || name == "undef") && file_->is_own) macros_.defined.emplace(next.text);
    if (!name.starts_with("include") && name != "import") return;
    const size_t close = next.text.find_first_of("\">", 1);
    if (!IsOneOf(next.text.substr(0, 1), "\"<") || close == std::string_view::npos) return;
    file_->includes.push_back(
        {.spelled = ToValidUtf8(next.text.substr(0, close + 1)),
         .line = next.line,
         .must_stay = scopes_.bodies > 0 || scopes_.namespaces > 0 ||
                      next.text.find("IWYU pragma") != std::string_view::npos});
  }

  void Mention(const Token& word) {
    uses_namespace_ |= word.text == "namespace" && TextAt(-1) == "using";
    if (TextAt(-1) == "." || TextAt(-1) == "->" || !IsValidUtf8(word.text)) return;
    file_->mentions.try_emplace(std::string(word.text), word.line);
    if (uses_namespace_ || TextAt(-1) == "::" || IsOneOf(TextAt(1), "(<"))
      file_->mentions.try_emplace(Cat("::", word.text), word.line);
  }

  // The "ms" of 10ms and the "s" of "text"s are named as their operators are.
  void MentionSuffix(const Token& literal) {
    const std::string_view text = literal.text;
    const std::string_view suffix =
        text.starts_with('"')
            ? TextAt(1)
            : text.substr(std::min(text.find_first_not_of("0123456789'"), text.size()));
    if (IsValidUtf8(suffix)) file_->mentions.try_emplace(Cat(kSuffix, suffix), literal.line);
  }

  void Define(const Token& word, Provision provision, bool is_scoped = true) {
    if (IsKeyword(word.text) || !IsValidUtf8(word.text)) return;
    const char* prefix = is_scoped && !file_->is_own && scopes_.namespaces > 0 ? "::" : "";
    const auto define = [&](std::string_view name) {
      const auto [known, is_new] = file_->definitions.try_emplace(Cat(prefix, name));
      if (is_new || provision > known->second.provision) known->second = {word.line, provision};
    };
    define(word.text);
    // Any stream header has the name "ofstream", but only <fstream> has the class behind it.
    constexpr std::string_view kBasic = "basic_";
    if (word.text.starts_with(kBasic)) define(word.text.substr(kBasic.size()));
  }

  void ReadInBody(const Token& token) {
    if (token.text == "{") ++scopes_.bodies;
    if (token.text == "}") --scopes_.bodies;
    if (scopes_.is_enum && token.is_word() && IsOneOf(TextAt(1), ",=}"))
      Define(token, Provision::kDefined);
  }

  void ReadInStatement(const Token& token) {
    Statement& it = statement_;
    const std::string_view text = token.text;
    if (token.is_word()) {
      ReadWord(token);
    } else if (text == "{" || text == ";") {
      if (it.function != nullptr && text == "{") Define(*it.function, Provision::kDefined);
      file_->may_run_at_start |= file_->is_own && it.MayMakeObject(text);
      if (text == "{") Open();
      it = {};
    } else if (text == "}") {
      scopes_.namespaces -= scopes_.namespaces > 0 ? 1 : 0;
    } else if (IsOneOf(text, "([)]")) {
      it.parentheses = std::max(it.parentheses + (IsOneOf(text, "([") ? 1 : -1), 0);
    } else if (it.parentheses == 0 && IsOneOf(text, "<>")) {
      it.angles = std::max(it.angles + (text == "<" ? 1 : -1), 0);
    } else if (it.parentheses == 0 && it.angles == 0) {
      it.is_plain |= token.kind == Kind::kLiteral && TextAt(-1) == "=";
      it.is_past_names = (it.is_past_names || text == "->" || IsOneOf(text, "=:")) &&
                         (text != "," || it.function != nullptr);
    }
  }

  void Open() {
    const bool is_linkage = TextAt(-2) == "extern";
    if (statement_.opens_namespace || is_linkage) {
      scopes_.namespaces += is_linkage && scopes_.namespaces == 0 ? 0 : 1;
    } else {
      scopes_.bodies = 1;
      scopes_.is_enum = statement_.is_enum;
    }
  }

  // Nobody names an operator or a specialization, so it stands for the types that it is for.
  bool IsTypeOfOverload(const Token& word) const {
    const Statement& it = statement_;
    if (TextAt(1) == "::" || word.text.ends_with("stream")) return false;
    if (it.is_operator)
      return it.parentheses > 0 && (!IsOneOf(TextAt(1), ",)") || IsOneOf(TextAt(-1), "(,"));
    return it.names_class && it.angles > 0;
  }

  void ReadWord(const Token& word) {
    Statement& it = statement_;
    const std::string_view next = TextAt(1);
    it.opens_namespace |= word.text == "namespace";
    it.is_enum |= word.text == "enum" && next != "class" && next != "struct";
    it.is_operator |= word.text == "operator";
    it.is_past_names |= it.is_operator;
    it.is_static |= word.text == "static" || word.text == "inline";
    it.is_constexpr |= word.text == "constexpr";
    it.names_class |= it.angles == 0 && (word.text == "struct" || word.text == "class");
    if (it.is_operator && TextAt(-1) == kSuffix && IsValidUtf8(word.text))
      file_->definitions.try_emplace(Cat(kSuffix, word.text), SourceFile::Definition{word.line});
    if (file_->is_own && IsTypeOfOverload(word)) Define(word, Provision::kDeclared);
    if (it.opens_namespace || it.is_past_names || it.angles > 0) return;
    if (it.parentheses > 0) {
      // A macro may declare any of its arguments, and a function pointer is named in brackets.
      if (it.is_in_macro || (TextAt(-1) == "*" && TextAt(-2) == "("))
        Define(word, Provision::kDeclared);
    } else if (TextAt(-1) == "::") {
      if (next == ";") Define(word, Provision::kDeclared);
    } else if (next == "(") {
      Define(word, Provision::kDeclared);
      it.is_in_macro = LooksLikeMacro(word.text);
      if (!it.is_in_macro && !IsKeyword(word.text)) it.function = &word;
    } else if (IsOneOf(next, "{:") || next == "final") {
      Define(word, Provision::kType);
    } else if (IsOneOf(next, ";=[,")) {
      const bool is_forward = TextAt(-1) == "class" || TextAt(-1) == "struct";
      Define(word, is_forward ? Provision::kDeclared : Provision::kDefined);
    }
  }

  std::span<const Token> tokens_;
  SourceFile* file_;
  size_t at_ = 0;
  Scopes scopes_;
  std::vector<Scopes> branches_;
  Statement statement_;
  Macros macros_;
  bool uses_namespace_ = false;
  bool is_in_test_ = false;
};

}  // namespace

Macros Scan(std::string_view text, SourceFile& file) {
  file.is_scanned = true;
  return Scanner(Tokenize(text), file).Run();
}

}  // namespace perfkit::cxx
