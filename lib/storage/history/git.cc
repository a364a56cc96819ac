#include "storage/history/git.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/config.h"
#include "storage/variable.h"

#if PERFKIT_HAS_DRIVERS
#include "perfkit/process/process.h"
#endif

namespace perfkit::history {
namespace {

std::vector<std::string> Split(const std::string& text, char separator) {
  return absl::StrSplit(text, separator, absl::SkipEmpty());
}

}  // namespace

#if PERFKIT_HAS_DRIVERS
absl::StatusOr<std::string> Git::Ask(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "git");
  Invocation git{std::move(arguments), Environment::ReadCurrent(), folder_};
  git.environment.Set("LC_ALL", "C");
  git.environment.Set("GIT_NO_LAZY_FETCH", "1");
  ASSIGN_OR_RETURN(
      const ProcessOutcome outcome,
      RunProcess(git, {.out = {.kind = ProcessOutput::Kind::kCapture}, .monitor = monitor_}));
  if (outcome.exit_code == 1) return "";
  RETURN_IF_ERROR(CheckOutcome(outcome, "git"));
  return std::string(Trimmed(outcome.captured));
}
#else
absl::StatusOr<std::string> Git::Ask(std::vector<std::string> /*arguments*/) const {
  return NotFound("this build of perfkit runs no programs");
}
#endif

absl::StatusOr<Git> Git::Open(const std::filesystem::path& folder, const Monitor& monitor) {
  if (!IsFolder(folder))
    return InFile(folder.native(), NotFound("there is no such folder of a repository"));
  Git git;
  git.folder_ = folder;
  git.monitor_ = monitor.Silent();
  const absl::StatusOr<std::string> shallow = git.Ask({"rev-parse", "--is-shallow-repository"});
  // Any other refusal, as of a repository of another user's, must not pass for having none.
  if (absl::IsNotFound(shallow.status()) ||
      MessageOf(shallow.status()).find("not a git repository") != std::string_view::npos)
    return git;
  RETURN_IF_ERROR(shallow.status());
  git.has_repository_ = true;
  git.is_shallow_ = *shallow == "true";
  return git;
}

absl::StatusOr<std::string> Git::Resolve(const std::string& name) const {
  if (!has_repository_ || name.starts_with('-') || name.starts_with('^')) return "";
  return Ask({"rev-parse", "--verify", "--quiet", Cat(name, "^{commit}")});
}

// The raw form has a commit's true parents, which all others hide at the edge of a shallow clone.
absl::StatusOr<std::vector<RunStamp>> Git::List(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"rev-list", "--pretty=raw"});
  arguments.emplace_back("--");
  ASSIGN_OR_RETURN(const std::string text, Ask(std::move(arguments)));
  std::vector<RunStamp> commits;
  for (const std::string& line : Split(text, '\n')) {
    if (line.starts_with(' ')) continue;
    const std::vector<std::string> words = Split(line, ' ');
    if (words.size() < 2) continue;
    if (words[0] == "commit") commits.push_back({.commit = words[1]});
    if (commits.empty()) continue;
    if (words[0] == "parent") commits.back().parents.push_back(words[1]);
    if (words[0] == "committer")
      commits.back().time = ParseNumber<uint64_t>(words[words.size() - 2]).value_or(0);
  }
  return commits;
}

absl::StatusOr<std::optional<RunStamp>> Git::Find(const std::string& name) const {
  ASSIGN_OR_RETURN(const std::string commit, Resolve(name));
  if (commit.empty()) return std::nullopt;
  ASSIGN_OR_RETURN(const std::vector<RunStamp> found, List({"--max-count=1", commit}));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

absl::StatusOr<std::string> Git::BranchOf(const std::string& commit) const {
  ASSIGN_OR_RETURN(const std::string head, Resolve("HEAD"));
  if (commit == head) {
    ASSIGN_OR_RETURN(const std::string current, Ask({"branch", "--show-current"}));
    if (!current.empty()) return current;
    std::string named =
        storage::Variable({"GITHUB_HEAD_REF", "GITHUB_REF_NAME", "CI_COMMIT_REF_NAME"});
    if (!named.empty()) return named;
  }
  std::vector<std::string> branches;
  for (const auto& [folder, depth] : {std::pair("refs/heads", 2), {"refs/remotes/origin", 3}}) {
    ASSIGN_OR_RETURN(const std::string names,
                     Ask({"for-each-ref", "--contains", commit,
                          Cat("--format=%(refname:lstrip=", depth, ")"), folder}));
    Append(branches, Split(names, '\n'));
  }
  std::erase(branches, "HEAD");
  std::ranges::stable_partition(
      branches, [](const std::string& name) { return name == "main" || name == "master"; });
  return branches.empty() ? "" : branches.front();
}

absl::StatusOr<bool> Git::HasEdits() const {
  ASSIGN_OR_RETURN(const std::string has_files, Ask({"rev-parse", "--is-inside-work-tree"}));
  if (has_files != "true") return false;
  ASSIGN_OR_RETURN(const std::string edits,
                   Ask({"--no-optional-locks", "status", "--porcelain", "--untracked-files=no"}));
  return !edits.empty();
}

absl::StatusOr<std::string> Git::MergeBase(const std::string& commit,
                                           const std::string& other) const {
  std::vector<std::string> arguments = {"merge-base", commit};
  for (const std::string& name : {other, Cat("origin/", other)}) {
    ASSIGN_OR_RETURN(const std::string tip, Resolve(name));
    if (!tip.empty()) arguments.push_back(tip);
  }
  if (arguments.size() == 2) return "";
  return Ask(std::move(arguments));
}

absl::StatusOr<std::vector<std::string>> Git::Ancestors(const std::string& commit,
                                                        bool first_parents) const {
  ASSIGN_OR_RETURN(
      const std::vector<RunStamp> commits,
      List({"--max-count=5000", first_parents ? "--first-parent" : "--topo-order", commit}));
  std::vector<std::string> ancestors = {commit};
  for (const RunStamp& each : commits) {
    const bool takes_one = first_parents && !each.parents.empty();
    ancestors.insert(ancestors.end(), each.parents.begin(),
                     takes_one ? each.parents.begin() + 1 : each.parents.end());
  }
  return ancestors;
}

}  // namespace perfkit::history
