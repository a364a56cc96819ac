#include "parsers/ninja/manifest.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "base/status.h"
#include "base/text/escape.h"
#include "base/text/path_text.h"
#include "base/text/utf8.h"
#include "parsers/ninja/lexer.h"

namespace perfkit::ninja {
namespace {

// Of files that include one another, and of a rule's variables that name one another.
constexpr int kDeepest = 32;

template <typename Value>
using ByName = std::map<std::string, Value, std::less<>>;
using Rule = ByName<Template>;

struct Scope {
  template <typename Value>
  const Value* Find(ByName<Value> Scope::* table, std::string_view name) const {
    const auto found = (this->*table).find(name);
    if (found != (this->*table).end()) return &found->second;
    return parent == nullptr ? nullptr : parent->Find(table, name);
  }

  const Scope* parent = nullptr;
  ByName<std::string> variables;
  ByName<Rule> rules;
};

std::string ForShell(std::span<const std::string> paths) {
  std::string words;
  for (const std::string& path : paths) words += Cat(words.empty() ? "" : " ", ShellWord(path));
  return words;
}

class ManifestReader {
 public:
  ManifestReader(const ReadNamed& read, const Limits& limits)
      : read_(&read), limit_(limits.document_bytes) {}

  absl::StatusOr<Manifest> Read(const std::string& path) && {
    Scope scope{.rules = {{"phony", {}}}};
    RETURN_IF_ERROR(ReadFile(path, scope, 0));
    manifest_.log_folder = scope.variables["builddir"];
    return std::move(manifest_);
  }

 private:
  absl::Status ReadFile(const std::string& path, Scope& scope, int depth) {
    constexpr uint64_t kPriceOfFile = 4096;
    if (depth > kDeepest) return DataLoss("the manifests include one another without end");
    ASSIGN_OR_RETURN(std::string text, (*read_)(path));
    text = ToValidUtf8(text);
    spent_ += text.size() + kPriceOfFile;
    for (Lexer lexer(text); lexer.FindLine();) {
      absl::Status status = ReadStatement(lexer, scope, depth);
      if (spent_ > limit_)
        status = OverLimit("the manifest's expanded size", "document_bytes", limit_);
      if (!status.ok()) return AtLine(path, lexer.line(), status);
    }
    return absl::OkStatus();
  }

  absl::Status ReadStatement(Lexer& lexer, Scope& scope, int depth) {
    const std::string word(lexer.Name());
    if (word == "build") return ReadEdge(lexer, scope);
    if (word == "rule" || word == "pool") {
      const std::string name(lexer.Name());
      ASSIGN_OR_RETURN(Rule rule, ReadBindings(lexer));
      if (word == "rule") scope.rules[name] = std::move(rule);
      return absl::OkStatus();
    }
    const bool is_variable = !word.empty() && lexer.Take("=");
    if (!is_variable && word != "include" && word != "subninja" && word != "default")
      return DataLoss("this is no statement of ninja's");
    std::string value = Expanded(lexer.Value(), scope);
    if (is_variable) {
      scope.variables[word] = std::move(value);
    } else if (word != "default") {
      Scope inner{.parent = &scope};
      RETURN_IF_ERROR(
          ReadFile(std::string(Trimmed(value)), word == "include" ? scope : inner, depth + 1));
    }
    return lexer.TakeLineEnd() ? absl::OkStatus() : DataLoss("the line should end here");
  }

  // The end of a line, and the indented lines after it.
  static absl::StatusOr<Rule> ReadBindings(Lexer& lexer) {
    Rule bindings;
    while (lexer.TakeLineEnd()) {
      if (!lexer.FindIndentedLine()) return bindings;
      const std::string name(lexer.Name());
      if (!lexer.Take("=")) return DataLoss("an indented line must set a variable");
      bindings[name] = lexer.Value();
    }
    return DataLoss("the line should end here");
  }

  static std::vector<Template> PathsAfter(Lexer& lexer, std::string_view mark) {
    std::vector<Template> paths;
    if (!lexer.Take(mark)) return paths;
    while (!paths.emplace_back(lexer.Path()).parts.empty()) {
    }
    paths.pop_back();
    return paths;
  }

  absl::Status ReadEdge(Lexer& lexer, const Scope& scope) {
    const std::vector<Template> outputs = PathsAfter(lexer, "");
    const std::vector<Template> other_outputs = PathsAfter(lexer, "|");
    const Rule* rule = lexer.Take(":") ? scope.Find(&Scope::rules, lexer.Name()) : nullptr;
    if (rule == nullptr || outputs.size() + other_outputs.size() == 0)
      return DataLoss("an edge needs an output, a colon and a known rule");
    const std::vector<Template> inputs = PathsAfter(lexer, "");
    // "|" starts the other two marks, so those are tried before it and after it.
    std::vector<Template> order_only = PathsAfter(lexer, "||");
    PathsAfter(lexer, "|@");
    const std::vector<Template> other_inputs = PathsAfter(lexer, "|");
    if (order_only.empty()) order_only = PathsAfter(lexer, "||");
    PathsAfter(lexer, "|@");

    ASSIGN_OR_RETURN(const Rule bindings, ReadBindings(lexer));
    Scope own{.parent = &scope};
    for (const auto& [name, value] : bindings) own.variables[name] = Expanded(value, scope);
    Edge& edge = manifest_.edges.emplace_back();
    AddPaths(outputs, own, edge.outputs);
    AddPaths(inputs, own, edge.inputs);
    own.variables["out"] = ForShell(edge.outputs);
    own.variables["in"] = ForShell(edge.inputs);
    AddPaths(other_outputs, own, edge.outputs);
    AddPaths(other_inputs, own, edge.inputs);
    AddPaths(order_only, own, edge.order_only);

    const auto value_of = [&](const char* name) {
      return Expanded({{{name, /*is_variable=*/true}}}, own, rule);
    };
    if (rule->empty()) return absl::OkStatus();
    edge.command = value_of("command");
    edge.depfile = value_of("depfile");
    edge.may_leave_outputs = !value_of("restat").empty();
    edge.writes_manifest = !value_of("generator").empty();
    return absl::OkStatus();
  }

  void AddPaths(const std::vector<Template>& templates, const Scope& scope,
                std::vector<std::string>& paths) {
    for (const Template& each : templates) paths.push_back(NormalPath(Expanded(each, scope)));
  }

  // An edge's own variables come first, then its rule's, and then its file's.
  std::string Expanded(const Template& text, const Scope& scope, const Rule* rule = nullptr,
                       int depth = 0) {
    constexpr uint64_t kPriceOfPart = 16;
    std::string expanded;
    for (const auto& [part, is_variable] : text.parts) {
      if (depth > kDeepest || spent_ > limit_) break;
      const size_t before = expanded.size();
      if (!is_variable) {
        expanded += part;
      } else if (rule != nullptr && rule->contains(part) && !scope.variables.contains(part)) {
        expanded += Expanded(rule->at(part), scope, rule, depth + 1);
      } else if (const std::string* value = scope.Find(&Scope::variables, part)) {
        expanded += *value;
      }
      spent_ += kPriceOfPart + expanded.size() - before;
    }
    return expanded;
  }

  const ReadNamed* read_;
  uint64_t limit_;
  uint64_t spent_ = 0;
  Manifest manifest_;
};

}  // namespace

absl::StatusOr<Manifest> ReadManifest(const std::string& path, const ReadNamed& read,
                                      const Limits& limits) {
  return ManifestReader(read, limits).Read(path);
}

}  // namespace perfkit::ninja
