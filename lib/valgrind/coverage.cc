#include "valgrind/coverage.h"

#include <algorithm>
#include <utility>

#include "analysis/costs/events.h"
#include "base/containers.h"
#include "base/text/utf8.h"
#include "model/diagnostic_codes.h"
#include "parsers/callgrind/triggers.h"
#include "valgrind/tool.h"

namespace perfkit::valgrind {
namespace {

// A benchmark may lose a thousand workers in one way.
Diagnostics FirstFew(Diagnostics found) {
  constexpr size_t kMost = 5;
  if (found.size() <= kMost) return found;
  found[kMost - 1].message += Cat(" (and ", found.size() - kMost, " more of this kind)");
  found.resize(kMost);
  return found;
}

size_t ProgramsLoaded(const ProcessFiles& process) {
  return std::ranges::count_if(process.logs, &Log::loads_program);
}

// A forked child's first part starts at its parent's latest dump instead.
bool StartsProgram(const CostPart* part) { return part->first_block == 0; }

// Then the dump before the part was for that thread. Without cost, the function is only on the
// stack of another thread.
bool ReturnsFromNewThread(const CostProfile& profile, const CostPart& part) {
  return std::ranges::any_of(part.functions, [&](const CostPart::Function& function) {
    return profile.functions[function.name].name.starts_with("pthread_create") &&
           !costs::IsAllZero(function.self);
  });
}

}  // namespace

Coverage::Coverage(const ValgrindBenchmark& benchmark, const Processes& processes,
                   const CostProfile& profile, uint64_t root)
    : benchmark_(&benchmark), processes_(&processes), profile_(&profile), root_(root) {
  std::map<std::string_view, std::vector<const CostPart*>> by_file;
  for (const CostPart& part : profile.parts) by_file[part.source].push_back(&part);
  for (const auto& [pid, process] : processes) {
    std::vector<const CostPart*>& parts = parts_[pid];
    for (const auto& file : process.profiles) Append(parts, by_file[file.native()]);
  }
}

// Callgrind dumps before fork and exec, but only while it instruments the program.
bool Coverage::AlwaysDumps() const {
  return benchmark_->tool == ValgrindTool::kCallgrind && !CountsOnlyRegions(*benchmark_) &&
         std::ranges::count(benchmark_->extra_flags, "--instr-atstart=no") == 0;
}

bool Coverage::IsFinished(uint64_t pid) const {
  const ProcessFiles& process = processes_->at(pid);
  const std::vector<const CostPart*>& parts = parts_.at(pid);
  if (process.has_empty_dump) return false;
  if (!parts.empty() && process.has_last_file && callgrind::EndsProgram(*parts.back())) return true;

  const bool can_skip =
      !benchmark_->skipped_children.empty() || benchmark_->preset == ValgrindPreset::kCodSpeed;
  if (!can_skip || (!process.logs.empty() && process.logs.back().has_complaint())) return false;
  // Without a dump, going on as a skipped program looks just like being killed.
  if (parts.empty()) return !AlwaysDumps();
  return callgrind::PrecedesExec(*parts.back()) &&
         std::cmp_less_equal(ProgramsLoaded(process), std::ranges::count_if(parts, StartsProgram));
}

// Whether the process called exec with no dump just before, or that dump was overwritten.
bool Coverage::HasLostProgram(uint64_t pid) const {
  const std::vector<const CostPart*>& parts = parts_.at(pid);
  const auto ends_without_dump = [](const CostPart* part, const CostPart* next) {
    return StartsProgram(next) && part->thread == next->thread && !callgrind::PrecedesExec(*part);
  };
  return std::ranges::adjacent_find(parts, ends_without_dump) != parts.end() ||
         std::cmp_greater(ProgramsLoaded(processes_->at(pid)),
                          std::ranges::count_if(parts, StartsProgram));
}

// A child starts with all that its parent has not dumped, so each needs a dump of its own, which
// ends where the child's first part starts.
std::set<uint64_t> Coverage::ChildrenOfUnseenForks() const {
  std::multimap<uint64_t, const CostPart*> dumps;
  for (const CostPart& part : profile_->parts) {
    if (callgrind::PrecedesFork(part)) dumps.emplace(part.last_block, &part);
  }
  std::set<uint64_t> children;
  for (const auto& [pid, parts] : parts_) {
    if (pid == root_ || parts.empty()) continue;
    const CostPart& first = *parts.front();
    const auto dump = dumps.find(first.first_block);
    const bool has_dump = dump != dumps.end() && !(callgrind::PrecedesClone(*dump->second) &&
                                                   ReturnsFromNewThread(*profile_, first));
    // Between regions there is no dump, and nothing to inherit either.
    const bool was_forked_in_region = ProgramsLoaded(processes_->at(pid)) == 0 &&
                                      callgrind::EndsProgram(first) &&
                                      !costs::IsAllZero(first.totals);
    if (has_dump) {
      dumps.erase(dump);
    } else if (AlwaysDumps() || was_forked_in_region) {
      children.insert(pid);
    }
  }
  return children;
}

std::string Coverage::Named(uint64_t pid) const {
  constexpr size_t kLongestCommand = 100;
  const std::vector<Log>& logs = processes_->at(pid).logs;
  std::string_view command = logs.empty() ? std::string_view() : logs.back().command();
  if (command.empty() && !parts_.at(pid).empty()) command = parts_.at(pid).back()->command;
  if (command.empty()) return Cat("process ", pid);
  return Cat("process ", pid, " (", ShortenedTo(kLongestCommand, command), ")");
}

Diagnostics Coverage::UnfinishedProcesses() const {
  const Log silence("");
  Diagnostics found;
  for (const auto& [pid, process] : *processes_) {
    const Log& log = process.logs.empty() ? silence : process.logs.back();
    if (log.has_crashed() || (log.has_complaint() && !IsFinished(pid))) {
      found.push_back(Diagnose("unfinished_process", Named(pid), " ended early. Valgrind's log: ",
                               log.Reason(), log.advice().empty() ? "" : ". ", log.advice()));
    } else if (!IsFinished(pid)) {
      found.push_back(
          Diagnose("unfinished_process", Named(pid),
                   " was not counted to its end. SIGKILL and a full disk do this, as do outliving "
                   "the benchmark and a signal while Valgrind starts up; wait for the process, "
                   "send it SIGTERM once it runs, or skip it with ",
                   remedy::With("skipped_children")));
    }
  }
  return FirstFew(std::move(found));
}

Diagnostics Coverage::CallgrindsMiscounts() const {
  constexpr std::string_view kCause =
      "; Callgrind sees only calls of libc's functions by name, so keep the symbols of a static "
      "program and make no such system call directly";
  Diagnostics found;
  for (const uint64_t pid : ChildrenOfUnseenForks()) {
    found.push_back(Diagnose("fork_or_exec", Named(pid),
                             " came from a fork that went unseen, so work is counted twice or lost",
                             kCause));
  }
  for (const auto& [pid, process] : *processes_) {
    if (!AlwaysDumps() || !IsFinished(pid) || !HasLostProgram(pid)) continue;
    found.push_back(Diagnose("fork_or_exec", Named(pid),
                             " made an exec that went unseen, so the work before it is lost",
                             kCause));
  }
  return FirstFew(std::move(found));
}

Diagnostics Coverage::CachegrindsMiscounts() const {
  const auto child =
      std::ranges::find_if(*processes_, [&](const auto& entry) { return entry.first != root_; });
  const bool has_child = child != processes_->end();
  if (!has_child && processes_->at(root_).logs.size() <= 1) return {};
  return {Diagnose("fork_or_exec", Named(has_child ? child->first : root_), " came from ",
                   has_child ? "a fork" : "an exec",
                   ": Cachegrind loses what a process did before exec, and counts twice what it "
                   "did before fork; Callgrind does neither")};
}

Diagnostics Coverage::Findings(const std::set<uint64_t>& unwatched) const {
  Diagnostics found = UnfinishedProcesses();
  if (benchmark_->tool == ValgrindTool::kCallgrind &&
      benchmark_->preset == ValgrindPreset::kRepeatable)
    Append(found, CallgrindsMiscounts());
  if (CountsOnlyRegions(*benchmark_)) return found;

  if (benchmark_->tool == ValgrindTool::kCachegrind) Append(found, CachegrindsMiscounts());
  const auto at_risk = std::ranges::find_if(unwatched, [&](uint64_t pid) {
    return std::ranges::count_if(parts_.at(pid), StartsProgram) > 1;
  });
  if (at_risk != unwatched.end()) {
    found.push_back(Diagnose("exec_cost_at_risk", "perfkit was held up while ", Named(*at_risk),
                             " went from one program to the next, so the counts of one may have "
                             "been overwritten; run it again"));
  }
  if (std::ranges::any_of(profile_->parts, [](const CostPart& part) {
        return callgrind::RegionClosedBy(part).has_value();
      })) {
    found.push_back(Diagnose("marks_in_whole_process",
                             "the benchmark marks regions, which resets and stops the counting "
                             "of the whole process; count its regions instead"));
  }
  return found;
}

}  // namespace perfkit::valgrind
