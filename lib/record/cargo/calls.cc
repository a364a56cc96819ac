#include "record/cargo/calls.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "analysis/dialects/dialect.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/utf8.h"
#include "base/threads/parallel.h"
#include "model/build_terms.h"
#include "model/compilers.h"
#include "perfkit/analysis/summarize.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words WordsIn(const fs::path& file) {
  Words words = absl::StrSplit(ReadFile(file).value_or(""), '\0');
  words.pop_back();
  return words;
}

Words ValuesIn(const Words& words, std::string_view flag) {
  const std::string joined = Cat(flag, flag.starts_with("--") ? "=" : "");
  Words values;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == flag && i + 1 < words.size()) {
      values.push_back(words[++i]);
    } else if (words[i].starts_with(joined)) {
      values.push_back(words[i].substr(joined.size()));
    }
  }
  return values;
}

std::optional<Call> ReadCall(const fs::path& notes) {
  const auto beside = [&](const char* extension) { return fs::path(notes) += extension; };
  constexpr int kFacts = 9;
  const Words words = WordsIn(beside(".call"));
  const auto times = StopwatchReport::Parse(ReadFile(beside(".times")).value_or(""));
  if (!times || words.size() <= kFacts) return std::nullopt;
  Call call{.process_id = ParseNumber<int>(words[0]).value_or(0),
            .cargo_id = ParseNumber<int>(words[1]).value_or(0),
            .directory = words[2],
            .package = words[3],
            .version = words[4],
            .package_folder = words[5],
            .is_primary = !words[6].empty(),
            .script_output = words[7],
            .jobs_variable = words[8],
            .arguments = {words.begin() + kFacts, words.end()},
            .cargo_arguments = WordsIn(beside(".cargo")),
            .times = *times,
            .old_inputs = Inputs::Read(beside(".inputs")),
            .cfg = ReadFile(beside(".cfg")).value_or(""),
            .had_cold_cache = Exists(beside(".cold")) && Exists(beside(".inputs"))};
  const Metadata run{.cmd = ToValidUtf8(Cat(absl::StrJoin(call.arguments, " "), " "))};
  const std::string place = Cat(call.package, "@", call.version, "/rustc");
  call.crate = DialectOf(kRustc).crates->identify(place, run).crate;
  return call;
}

// A plain profile is opened in a millisecond, so only those that have more to tell are walked.
absl::Status ReadProfile(Call& call, bool has_users_wrapper, const Monitor& monitor) {
  ASSIGN_OR_RETURN(const Profile profile,
                   Profile::Open(call.profile, {.threads = 1, .monitor = monitor}));
  call.metadata = profile.metadata();
  const StopwatchReport& times = call.times;
  const bool ran_programs = times.cpu_time > times.own_cpu_time + 1'000'000;
  if (!ran_programs && !has_users_wrapper) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Summary summary, Summarize(profile, {.monitor = monitor}));
  const Words types = call.Values("--crate-type");
  const bool is_archive = !types.empty() && std::ranges::all_of(types, [](const auto& type) {
    return type == "lib" || type == "rlib" || type == "staticlib";
  });
  if (!is_archive && summary.crates.front().mode != kCheckMode) {
    call.link_time =
        std::min(SectionTime(summary.sections, kLinkerSection), times.end - times.start);
  }
  // sccache hands the compilation to its server.
  constexpr uint64_t kFarLess = 5;
  const uint64_t work = summary.cpu_time.value_or(0);
  if (has_users_wrapper && times.cpu_time < work / kFarLess) call.cpu_time_elsewhere = work;
  return absl::OkStatus();
}

}  // namespace

std::optional<Inputs> Inputs::Read(const fs::path& path) {
  constexpr std::string_view kVariable = "# env-dep:";
  const std::optional<uint64_t> written = ModificationTime(path);
  if (!written) return std::nullopt;
  Inputs inputs{.written = *written};
  for (const std::string& line : Words(absl::StrSplit(ReadFile(path).value_or(""), '\n'))) {
    if (line.starts_with(kVariable)) {
      inputs.variables.push_back(line.substr(kVariable.size()));
    } else if (line.ends_with(':')) {
      inputs.files.emplace_back(
          absl::StrReplaceAll(line.substr(0, line.size() - 1), {{"\\ ", " "}}));
    }
  }
  return inputs;
}

Words Call::Values(std::string_view flag) const { return ValuesIn(arguments, flag); }

std::string Call::Codegen(std::string_view name) const {
  std::string last;
  for (const std::string& option : Values("-C")) {
    if (option.starts_with(Cat(name, "="))) last = option.substr(name.size() + 1);
  }
  return last;
}

std::string Call::Hash() const {
  const std::string suffix = Codegen("extra-filename");
  return suffix.substr(suffix.rfind('-') + 1);
}

fs::path Call::OutputFolder() const {
  const Words folders = Values("--out-dir");
  return folders.empty() ? directory : directory / folders.back();
}

fs::path Call::Source() const {
  const auto found =
      std::ranges::find_if(arguments, [](auto& each) { return each.ends_with(".rs"); });
  return found == arguments.end() ? "" : *found;
}

std::optional<Inputs> Call::NewInputs() const {
  const Words names = Values("--crate-name");
  if (names.empty()) return std::nullopt;
  return Inputs::Read(OutputFolder() / Cat(names.back(), Codegen("extra-filename"), ".d"));
}

// cargo silences the lints of all that it downloads.
bool Call::IsOwn() const {
  return is_primary || Source().is_relative() || Values("--cap-lints").empty();
}

std::string Call::Shown(const fs::path& path) const {
  const fs::path whole = (directory / path).lexically_normal();
  const fs::path inside = whole.lexically_relative(directory);
  return ToValidUtf8((inside.empty() || *inside.begin() == ".." ? whole : inside).native());
}

absl::StatusOr<std::vector<Call>> ReadCalls(const fs::path& notes,
                                            const std::vector<MovedProfile>& profiles,
                                            bool has_users_wrapper, const Monitor& monitor) {
  std::map<std::string, fs::path> profile_of_run;
  for (const MovedProfile& profile : profiles) profile_of_run[profile.run] = profile.path;
  ASSIGN_OR_RETURN(const std::vector<fs::path> files, ListFiles(notes, Depth::kTopLevel));
  std::vector<Call> calls;
  for (const fs::path& file : files) {
    if (file.extension() != ".call") continue;
    std::optional<Call> call = ReadCall(notes / file.stem());
    if (!call) continue;
    call->profile = profile_of_run[file.stem()];
    calls.push_back(*std::move(call));
  }
  std::ranges::sort(calls, {}, [](const Call& call) { return call.times.start; });

  const auto read = [&](size_t index, size_t /*worker*/) {
    Call& call = calls[index];
    if (!call.profile.empty())
      call.fault_of_profile = ReadProfile(call, has_users_wrapper, monitor.Silent());
    return monitor.Check();
  };
  RETURN_IF_ERROR(
      RunInParallel({.task = "checking profiles", .count = calls.size(), .run = read}, monitor));
  return calls;
}

uint64_t JobsOf(const std::vector<Call>& calls, const Config& config, uint64_t processors) {
  std::string jobs = config.Text({"build", "jobs"}).value_or("");
  for (const Call& call : calls) {
    if (call.cargo_arguments.empty() || call.package.empty()) continue;
    if (!call.jobs_variable.empty()) jobs = call.jobs_variable;
    const Words own(call.cargo_arguments.begin(), std::ranges::find(call.cargo_arguments, "--"));
    for (const char* flag : {"--jobs", "-j"}) {
      for (const std::string& value : ValuesIn(own, flag)) jobs = value.substr(value.find('=') + 1);
    }
  }
  // A negative number leaves that many processors free.
  const int64_t count = ParseNumber<int32_t>(jobs).value_or(0);
  return std::max<int64_t>(count > 0 ? count : static_cast<int64_t>(processors) + count, 1);
}

}  // namespace perfkit::cargo
