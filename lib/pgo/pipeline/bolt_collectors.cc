// Profiles for BOLT, from its own instrumentation and from perf's samples.

#include <algorithm>

#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"
#include "pgo/merge/input_files.h"
#include "pgo/pipeline/collector.h"
#include "pgo/pipeline/transfers.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// Without hardware counters, perf takes the clock for cycles by itself.
Words PerfRecord(bool takes_branches, const fs::path& output) {
  Words words = {std::string(kPerf),
                 "record",
                 "--quiet",
                 "--no-buildid-cache",
                 "-e",
                 "cycles:u",
                 "-F",
                 "10000",
                 "-o",
                 output};
  if (takes_branches) Append(words, Words{"-j", "any,u"});
  words.emplace_back("--");
  return words;
}

absl::Status TrySampling(const Context& context, bool takes_branches) {
  ASSIGN_OR_RETURN(const fs::path parent, AbsolutePath(context.options.read.temporary_directory));
  ASSIGN_OR_RETURN(const TemporaryFolder scratch, TemporaryFolder::CreateIn(parent));
  Words words = PerfRecord(takes_branches, scratch.path() / "perf.data");
  std::erase(words, "--quiet");
  words.emplace_back("true");
  return context.compiler.Finder().Ask(std::move(words)).status();
}

class ForBolt : public Collector {
 public:
  ForBolt(Context& context, const BoltTarget& target, const ProfileKind* folding,
          std::string_view needs)
      : Collector({" for BOLT", ".fdata", folding, needs}), context_(&context), target_(&target) {}

  absl::StatusOr<MergeResult> Convert(const MergeInputs& raw, const fs::path& shard) override {
    MergeOptions options = ForRawFiles(*context_, MergeOptionsFor(*context_));
    options.program = target_->file;
    options.llvm_bolt = target_->tool;
    return MergeToFile(kBoltProfiles, raw, shard, options, OnToolWarning::kDeleteInputs);
  }

  absl::StatusOr<MergeResult> Merge(const MergeInputs& shards, const fs::path& profile) override {
    return MergeToFile(kBoltProfiles, shards, profile, MergeOptionsFor(*context_));
  }

 protected:
  Context& context() const { return *context_; }
  const BoltTarget& target() const { return *target_; }

 private:
  Context* context_;
  const BoltTarget* target_;
};

class Instrumentation final : public ForBolt {
 public:
  Instrumentation(Context& context, const BoltTarget& target)
      : ForBolt(context, target, &kBoltProfiles,
                "It must run the instrumented program, which must end by returning from main or "
                "calling exit; "
                "method = \"sample\" takes any other") {}

  absl::Status Prepare() override {
    return context().session.Step(Cat("instrument ", target().recipe->name, " with BOLT"),
                                  [&] { return Instrument(); });
  }

  bool IsRaw(const std::string& file) const override {
    return file.ends_with(".fdata") || IsFoldedFile(file);
  }

 private:
  absl::Status Instrument() {
    ASSIGN_OR_RETURN(const Words more, target().scope->Words(target().recipe->instrument_flags,
                                                             target().key + ".instrument_flags"));
    // A program that writes its profile every so often does so to one file.
    Words flags = {"-instrument", Cat("--instrumentation-file=", target().raw() / "run.fdata")};
    if (ShellForm(more).find("instrumentation-sleep-time") == std::string::npos)
      flags = {"-instrument", Cat("--instrumentation-file=", target().raw() / "run"),
               "--instrumentation-file-append-pid"};
    Append(flags, more);
    RETURN_IF_ERROR(RunBolt(context(), target(), flags, target().folder / "instrumented").status());
    return CopyFile(context(), target().folder / "instrumented", target().file);
  }
};

class Sampling final : public ForBolt {
 public:
  Sampling(Context& context, const BoltTarget& target)
      : ForBolt(context, target, nullptr, "It must run the program") {}

  absl::Status Run(Session& session, Invocation command, ProcessOptions process) override {
    const bool is_dry = session.is_dry();
    if (!is_dry && !takes_branches_) takes_branches_ = TrySampling(context(), true).ok();
    const Words perf = PerfRecord(!is_dry && takes_branches_ == true,
                                  target().raw() / Cat(is_dry ? 0 : ++runs_, "-samples.data"));
    command.arguments.insert(command.arguments.begin(), perf.begin(), perf.end());
    const std::optional<double>& duration = target().recipe->duration;
    if (!duration) return session.Run(command, std::move(process));
    constexpr double kYear = 365 * 86400;
    process.timeout = std::chrono::ceil<std::chrono::milliseconds>(
        std::chrono::duration<double>(std::min(*duration, kYear)));
    process.grace = std::chrono::seconds(60);  // For perf to finish its file.
    const absl::Status ended = session.Run(command, std::move(process));
    RETURN_IF_ERROR(absl::IsDeadlineExceeded(ended) ? absl::OkStatus() : ended);
    return session.Do(Cat("stop it after ", *duration, " s"), [] { return absl::OkStatus(); });
  }

  bool IsRaw(const std::string& file) const override { return file.ends_with(".data"); }

  // The commands of one workload need not all run the program.
  absl::StatusOr<MergeResult> Convert(const MergeInputs& raw, const fs::path& shard) override {
    MergeOptions options = ForRawFiles(context(), MergeOptionsFor(context()));
    options.skip_bad = true;
    options.program = target().file;
    options.llvm_bolt = target().tool;
    ASSIGN_OR_RETURN(MergeResult result,
                     MergeToFile(kBoltProfiles, raw, shard, options, OnToolWarning::kDeleteInputs));
    std::erase_if(result.diagnostics, [](const Diagnostic& each) {
      return each.message.find("no samples") != std::string::npos;
    });
    return result;
  }

 private:
  std::optional<bool> takes_branches_;
  size_t runs_ = 0;
};

}  // namespace

absl::StatusOr<std::string> RunBolt(Context& context, const BoltTarget& target, const Words& flags,
                                    const fs::path& output) {
  Invocation invocation{.arguments = {target.tool, target.original(), "-o", output},
                        .environment = context.places.environment};
  Append(invocation.arguments, flags);
  std::string printed;
  const absl::Status status = context.session.Run(
      invocation, {.on_output = [&](OutputStream, std::string_view bytes) { printed += bytes; }});
  const auto says = [&](std::string_view words) {
    return absl::IsFailedPrecondition(status) && printed.find(words) != std::string::npos;
  };
  if (says("require relocations") || says("stripped binaries"))
    return Reworded(status, Prose(status,
                                  "\nBOLT needs a file that is not stripped, and that was linked "
                                  "with -Wl,--emit-relocs"));
  if (says("instrumentation of static binary"))
    return Reworded(
        status,
        Prose(status,
              "\nBOLT cannot instrument a static program; set method = \"sample\" under [[bolt]]"));
  RETURN_IF_ERROR(status);
  return printed;
}

std::unique_ptr<Collector> BoltCollector(Context& context, const BoltTarget& target) {
  if (target.recipe->method == BoltMethod::kSample)
    return std::make_unique<Sampling>(context, target);
  return std::make_unique<Instrumentation>(context, target);
}

absl::Status CheckSampling(const Context& context) {
  const absl::Status tried = TrySampling(context, false);
  if (absl::IsNotFound(tried)) return NotFound("sampling needs perf; to get it: ", HowToGet(kPerf));
  if (!absl::IsFailedPrecondition(tried)) return tried;
  return Reworded(tried, Prose(tried,
                               "\nperf may not sample here; kernel.perf_event_paranoid must be 2 "
                               "or less, and a container must allow it"));
}

}  // namespace perfkit::pgo
