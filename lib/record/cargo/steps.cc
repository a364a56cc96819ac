#include "record/cargo/steps.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/io/files.h"
#include "base/saturating.h"
#include "base/text/text.h"
#include "model/build_terms.h"
#include "model/distinct_names.h"
#include "parsers/rust/outline.h"
#include "record/cargo/causes.h"
#include "record/cargo/manifests.h"
#include "record/cargo/rustflags.h"
#include "record/cargo/target_folder.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;
using Need = RecordedStep::Need;

// Files get their times from a clock that lags by up to a tick.
constexpr uint64_t kTick = 10'000'000;

std::vector<SourceItem> OutlineOf(const Call& call) {
  const auto read = [&](const fs::path& file) {
    absl::StatusOr<std::string> text = ReadFile(call.directory / file);
    return text.ok() ? std::optional(*std::move(text)) : std::nullopt;
  };
  const auto holds = [&](std::string_view condition) {
    return MatchesCfg(Cat("cfg(", condition, ")"), call.cfg);
  };
  return rust::Outline({call.Source(), read, holds});
}

std::string LocationOf(const Call& call) {
  if (call.IsOwn() && call.crate.role == kBuildScriptRole) {
    for (const SourceItem& item : OutlineOf(call)) {
      if (item.name == "main") return item.location;
    }
  }
  return call.Source().empty() ? "" : Cat(call.Shown(call.Source()), ":1");
}

class StepList {
 public:
  StepList(const std::vector<Call>& calls, const ProgramWatch& watch, fs::path folder,
           RecordedBuild& build)
      : calls_(&calls), watch_(&watch), folder_(std::move(folder)), build_(&build) {}

  void AddAll() && {
    const std::multimap<uint64_t, ScriptRun> scripts = ScriptsByStart();
    auto script = scripts.begin();
    for (const Call& call : *calls_) {
      for (; script != scripts.end() && script->first <= call.times.start; ++script)
        AddScript(script->second);
      AddCompilation(call);
    }
    for (; script != scripts.end(); ++script) AddScript(script->second);
  }

 private:
  struct Made {
    size_t step = 0;  // The unit's last.
    const Call* call = nullptr;
  };

  std::multimap<uint64_t, ScriptRun> ScriptsByStart() const {
    std::set<fs::path> outputs;
    for (const Call& call : *calls_) outputs.insert(call.script_output);
    for (const auto& [output, sighting] : watch_->scripts()) outputs.insert(output);
    outputs.erase("");
    std::multimap<uint64_t, ScriptRun> scripts;
    for (const fs::path& output : outputs) {
      const std::optional<ScriptRun> run = ScriptRun::Read(output);
      if (run && run->start + kTick >= build_->start_time) scripts.emplace(run->start, *run);
    }
    return scripts;
  }

  uint64_t SinceStart(uint64_t time) const { return SaturatingSubtract(time, build_->start_time); }

  size_t Add(RecordedStep step) {
    Crate named = step.crate;
    if (step.kind == StepKind::kLink) named.role = Trimmed(Cat(named.role, " link"));
    if (step.kind == StepKind::kBuildScript) named.role += " run";
    step.name = names_.Take(named.Label());
    step.round = round_;
    latest_end_ = std::max(latest_end_, step.end());
    build_->steps.push_back(std::move(step));
    return build_->steps.size() - 1;
  }

  // A unit that this build has not made was fresh. Nothing if cargo's files do not know it.
  std::optional<Made> Find(const std::string& hash) {
    if (const auto made = made_.find(hash); made != made_.end()) return made->second;
    const std::optional<Units::Unit> unit = units_.Find(hash);
    if (!unit || !sought_.insert(hash).second) return std::nullopt;
    RecordedStep step{.kind = unit->is_script_run ? StepKind::kBuildScript : StepKind::kCompile,
                      .crate = unit->crate,
                      .package = unit->package,
                      .is_own = unit->is_own,
                      .cause = Cause::kFresh};
    AddNeeds(unit->needs, step);
    if (unit->is_script_run) TakeAfterProgram(step);
    return made_[hash] = {Add(std::move(step))};
  }

  void AddNeeds(const std::vector<std::string>& hashes, RecordedStep& step) {
    for (const std::string& hash : hashes) {
      if (const std::optional<Made> made = Find(hash)) step.needs.push_back({made->step});
    }
  }

  // A script's run is known by the program that was compiled for it.
  void TakeAfterProgram(RecordedStep& run) const {
    for (const Need& need : run.needs) {
      const RecordedStep& program = build_->steps[need.step];
      if (program.kind == StepKind::kBuildScript) continue;
      run.crate = program.crate;
      run.is_own = program.is_own;
      run.location = program.location;
    }
  }

  void AddScript(const ScriptRun& run) {
    const fs::path output = run.folder / "out";
    const auto seen = watch_->scripts().find(output);
    const Sighting sighting = seen != watch_->scripts().end() ? seen->second : Sighting();
    const uint64_t end = std::max({run.start, run.end, sighting.time});
    RecordedStep step{.kind = StepKind::kBuildScript,
                      .crate = {.name = PackageOfFolder(run.folder), .role = kBuildScriptRole},
                      .package = PackageOfFolder(run.folder),
                      .start = SinceStart(run.start),
                      .wall_time = end - run.start,
                      // After its last sample, it is taken to have kept one processor busy.
                      .cpu_time = sighting.cpu_time + (end - std::max(sighting.time, run.start)),
                      .is_cpu_time_estimated = true,
                      .peak_memory_bytes = sighting.peak_memory_bytes,
                      .programs = {sighting.programs.begin(), sighting.programs.end()}};
    const std::string hash = HashOfFolder(run.folder);
    AddNeeds(units_.Find(hash).value_or(Units::Unit()).needs, step);
    if (step.needs.empty() && programs_.contains(step.package))
      step.needs.push_back({programs_[step.package]});
    TakeAfterProgram(step);

    const auto user = std::ranges::find(*calls_, output, &Call::script_output);
    if (user != calls_->end()) {
      step.crate.version = user->version;
      step.is_own = user->IsOwn();
      step.features = FeaturesOf(*user);
      if (step.location.empty())
        step.location = Cat(user->Shown(user->package_folder / "build.rs"), ":1");
    }
    if (run.watched.empty() && !run.watches_variables) step.settings["watches"] = "package";
    ExplainScript(run, user != calls_->end() ? &*user : nullptr, *build_, step);
    made_[hash] = {Add(std::move(step))};
  }

  std::string HashOfExtern(const fs::path& file) const {
    const std::string stem = file.stem();
    const bool has_hash = stem.find('-') != std::string::npos;
    return has_hash || !stem.starts_with("lib") ? HashOfFolder(stem)
                                                : units_.HashOfLibrary(stem.substr(3));
  }

  void AddExterns(const Call& call, RecordedStep& step) {
    for (const std::string& value : call.Values("--extern")) {
      const size_t equals = value.find('=');
      const fs::path file = value.substr(equals + 1);
      const std::optional<Made> made =
          equals == std::string::npos ? std::nullopt : Find(HashOfExtern(file));
      if (!made) continue;
      Need need{.step = made->step, .is_early = file.extension() == ".rmeta"};
      const std::string name = value.substr(0, equals).substr(value.rfind(':', equals) + 1);
      const std::string package = build_->steps[made->step].package;
      if (step.is_own && package != call.package) {
        if (auto line = manifests_.LineFor(call, name, package, made->call))
          need.line = NumberOf(*std::move(line));
      }
      step.needs.push_back(need);
    }
  }

  size_t NumberOf(DependencyLine line) {
    const auto [entry, is_new] = lines_.try_emplace({line.location, line.name}, lines_.size());
    if (is_new) build_->lines.push_back(std::move(line));
    return entry->second;
  }

  void AddSettings(const Call& call, RecordedStep& step) {
    for (const char* name : {"opt-level", "debuginfo"}) {
      if (std::string value = call.Codegen(name); !value.empty()) step.settings[name] = value;
    }
    if (!call.Codegen("incremental").empty()) step.settings["incremental"] = "yes";
    if (!step.is_own || call.package.empty() || call.Source().is_absolute()) return;
    const std::string folder = ProfileFolder(call).filename();
    const std::string profile = step.settings["profile"] = folder == "debug" ? "dev" : folder;
    step.settings["profile-location"] = manifests_.LocationInProfile(call, profile, "");
    step.settings["debug-location"] = manifests_.LocationInProfile(call, profile, "debug");
  }

  void AddCompilation(const Call& call) {
    const StopwatchReport& times = call.times;
    const bool is_next_cargo = std::exchange(cargo_id_, call.cargo_id) != call.cargo_id;
    if (is_next_cargo && latest_end_ > 0 && SinceStart(times.start) >= latest_end_) ++round_;
    RecordedStep step{.crate = call.crate,
                      .package = call.package,
                      .is_own = call.IsOwn(),
                      .is_requested = call.is_primary,
                      .location = LocationOf(call),
                      .had_cold_cache = call.had_cold_cache,
                      .start = SinceStart(times.start),
                      .wall_time = SaturatingSubtract(times.end, times.start),
                      .cpu_time = times.cpu_time + call.cpu_time_elsewhere.value_or(0),
                      .is_cpu_time_estimated = call.cpu_time_elsewhere.has_value(),
                      .peak_memory_bytes = times.peak_memory_bytes,
                      .features = FeaturesOf(call)};
    build_->cpu_time += call.cpu_time_elsewhere.value_or(0);
    if (times.marked > times.start) step.release = times.marked - times.start;
    if (call.metadata) {
      step.profile = {call.profile.lexically_relative(folder_), call.metadata->start_time,
                      call.metadata->process_id};
    }
    if (!call.cfg.empty()) step.outline = OutlineOf(call);
    AddSettings(call, step);
    AddExterns(call, step);
    if (!call.script_output.empty())
      AddNeeds({HashOfFolder(call.script_output.parent_path())}, step);
    ExplainCompilation(call, *build_, step);

    size_t last = Add(std::move(step));
    if (call.link_time > 0) last = Add(SplitOffLink(call, last));
    const bool is_unhashed = call.Hash().empty() && IsLibrary(call.crate);
    const std::string hash = is_unhashed ? units_.HashOfLibrary(call.crate.name) : call.Hash();
    if (!hash.empty()) made_[hash] = {last, &call};
    if (call.crate.role == kBuildScriptRole) programs_[call.package] = last;
  }

  RecordedStep SplitOffLink(const Call& call, size_t compilation) {
    RecordedStep& compile = build_->steps[compilation];
    const Sighting linker = watch_->UnderCompiler(call.process_id);
    const uint64_t wall_time = std::min(call.link_time, compile.wall_time);
    // The compiler's children are its linker, unless the compiler is itself a wrapper's child.
    const uint64_t cpu_time =
        std::min(SaturatingSubtract(compile.cpu_time, call.times.own_cpu_time),
                 wall_time * build_->processors);
    compile.wall_time -= wall_time;
    compile.cpu_time -= cpu_time;
    return {.kind = StepKind::kLink,
            .crate = compile.crate,
            .package = compile.package,
            .is_own = compile.is_own,
            .is_requested = compile.is_requested,
            .location = compile.location,
            .needs = {{compilation}},
            .cause = Cause::kDependency,
            .reason = "it was compiled",
            .start = compile.end(),
            .wall_time = wall_time,
            .cpu_time = cpu_time,
            .is_cpu_time_estimated = compile.is_cpu_time_estimated,
            .peak_memory_bytes = linker.peak_memory_bytes,
            .programs = {linker.programs.begin(), linker.programs.end()}};
  }

  const std::vector<Call>* calls_;
  const ProgramWatch* watch_;
  fs::path folder_;
  RecordedBuild* build_;
  Units units_{*calls_};
  Manifests manifests_{*calls_};
  std::map<std::string, Made> made_;        // By the unit's hash.
  std::set<std::string> sought_;            // So that a cycle in cargo's files ends.
  std::map<std::string, size_t> programs_;  // The step that made each package's script.
  std::map<std::pair<std::string, std::string>, size_t> lines_;
  DistinctNames names_;  // Of each step's name.
  int cargo_id_ = 0;
  uint64_t round_ = 0;
  uint64_t latest_end_ = 0;
};

}  // namespace

void AddSteps(const std::vector<Call>& calls, const ProgramWatch& watch, const fs::path& folder,
              RecordedBuild& build) {
  StepList(calls, watch, folder, build).AddAll();
}

}  // namespace perfkit::cargo
