#include "record/cargo/package_source.h"

#include "absl/strings/str_replace.h"
#include "base/io/files.h"
#include "base/text/text.h"
#include "model/build_terms.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;

std::string AsComments(const std::string& text) {
  return Cat("///", absl::StrReplaceAll(text, {{"\n", "\n///"}}));
}

// Each with whether it may be part of a library or program that this build left out.
std::map<fs::path, bool> FilesOf(const Call& user, const std::vector<Call>& calls) {
  const bool is_script = user.crate.role == kBuildScriptRole;
  std::map<fs::path, bool> files;
  for (const Call& call : calls) {
    if (call.package_folder != user.package_folder ||
        (call.crate.role == kBuildScriptRole) != is_script)
      continue;
    for (const fs::path& file : call.NewInputs().value_or(Inputs()).files)
      files.emplace((call.directory / file).lexically_normal(), false);
  }
  if (is_script) return files;
  for (const std::string_view folder : {"src", "tests", "examples", "benches"}) {
    for (const fs::path& file : ListFiles(user.package_folder / folder, Depth::kRecursive)
                                    .value_or(std::vector<fs::path>()))
      files.emplace(file, folder == "src");
  }
  return files;
}

}  // namespace

std::map<std::string, Use> UsesInPackageOf(const Call& user, const std::vector<Call>& calls) {
  std::map<std::string, Use> uses;
  for (const auto& [file, is_left_out] : FilesOf(user, calls)) {
    const bool is_code = file.extension() == ".rs";  // Markdown may be included as documentation.
    if (!is_code && file.extension() != ".md") continue;
    const std::string text = ReadFile(file).value_or("");
    rust::FileMentions found = rust::MentionsIn(is_code ? text : "");
    found.crates.merge(
        rust::MentionsIn(rust::DocumentationOf(is_code ? text : AsComments(text))).crates);
    for (auto& [name, mentions] : found.crates) {
      auto& [line, named] = uses[name];
      if (line.files++ == 0) line.first_mention = Cat(user.Shown(file), ":", mentions.first_line);
      line.mentions += mentions.count;
      line.has_uncounted_uses |= mentions.has_uncounted;
      line.is_needed_elsewhere |= is_left_out;
      named.merge(mentions.named);
      named.insert(found.methods.begin(), found.methods.end());
    }
  }
  return uses;
}

}  // namespace perfkit::cargo
