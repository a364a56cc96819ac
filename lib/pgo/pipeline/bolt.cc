#include "pgo/pipeline/bolt.h"

#include "base/containers.h"
#include "base/status.h"
#include "pgo/pipeline/training.h"
#include "pgo/pipeline/transfers.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::string KeyIn(size_t index, std::string_view name) { return Cat("bolt[", index, "].", name); }

// From "BOLT-INFO: 12 out of 80 functions in the binary (15.0%) have non-empty execution profile".
uint64_t ProfiledFunctions(std::string_view output) {
  const size_t end = output.find("have non-empty execution profile");
  const size_t number_end = output.rfind(" out of ", end);
  if (end == std::string_view::npos || number_end == std::string_view::npos) return 0;
  output = output.substr(0, number_end);
  return ParseNumber<uint64_t>(output.substr(output.rfind(' ') + 1)).value_or(0);
}

// The file is swapped in place, since a library or a toolchain's program works only where it is.
// Its original stays in the work folder, and every rewrite starts from that.
class Rewrite {
 public:
  Rewrite(Context& context, const PlannedBuild& build, size_t index)
      : context_(&context),
        session_(&context.session),
        build_(&build),
        bolt_(&context.recipe.bolt[index]),
        index_(index),
        key_(Cat(build.key(), "/bolt/", bolt_->name)),
        folder_(context.places.work / "bolt" / bolt_->name),
        original_(folder_ / "original") {}

  absl::Status Ensure() {
    ASSIGN_OR_RETURN(const std::string file, scope().Text(bolt_->file, KeyIn(index_, "file")));
    file_ = (context_->places.directory / file).lexically_normal();
    ASSIGN_OR_RETURN(profile_, BoltProfilePath(*context_, index_));
    ASSIGN_OR_RETURN(const std::string given, GivenBolt(*context_, index_));
    const absl::StatusOr<InstalledTool> tool =
        context_->compiler.Finder().ChooseNewest(kBolt, given);
    if (!session_->is_dry()) RETURN_IF_ERROR(tool.status());
    tool_ = tool.ok() ? tool->path.native() : Cat(given, given.empty() ? kBolt : "");

    const auto keep = [&] {
      return session_->Step(Cat("keep ", bolt_->name, " as it was before BOLT"),
                            [&] { return CopyFile(*context_, file_, original_); });
    };
    RETURN_IF_ERROR(session_->Once(key_ + "/original", "", original_, keep));
    return session_->Once(key_, "", profile_, [&] {
      RETURN_IF_ERROR(Profile());
      return session_->Step(Cat("optimize ", bolt_->name, " with BOLT"),
                            [&] { return Optimize(); });
    });
  }

 private:
  const Scope& scope() const { return build_->workloads().scope; }

  // Gives all that llvm-bolt printed.
  absl::StatusOr<std::string> RunBolt(const Words& flags, const fs::path& output) {
    Invocation invocation{.arguments = {tool_, original_, "-o", output},
                          .environment = context_->places.environment};
    Append(invocation.arguments, flags);
    std::string printed;
    const absl::Status status = session_->Run(
        invocation, {.on_output = [&](OutputStream, std::string_view bytes) { printed += bytes; }});
    if (absl::IsFailedPrecondition(status) &&
        (printed.find("require relocations") != std::string::npos ||
         printed.find("stripped binaries") != std::string::npos)) {
      return Reworded(status, Prose(status,
                                    "\nBOLT needs a file that is not stripped, and "
                                    "that was linked with -Wl,--emit-relocs"));
    }
    RETURN_IF_ERROR(status);
    return printed;
  }

  absl::Status Instrument(const fs::path& raw) {
    Words flags = {"-instrument", Cat("--instrumentation-file=", raw / "run"),
                   "--instrumentation-file-append-pid"};
    ASSIGN_OR_RETURN(const Words more,
                     scope().Words(bolt_->instrument_flags, KeyIn(index_, "instrument_flags")));
    Append(flags, more);
    RETURN_IF_ERROR(RunBolt(flags, folder_ / "instrumented").status());
    return CopyFile(*context_, folder_ / "instrumented", file_);
  }

  absl::Status Profile() {
    const fs::path raw = folder_ / "raw";
    const auto instrument = [&] {
      return session_->Step(Cat("instrument ", bolt_->name, " with BOLT"),
                            [&] { return Instrument(raw); });
    };
    ASSIGN_OR_RETURN(std::string inputs, session_->FingerprintOf(instrument));
    RETURN_IF_ERROR(instrument());
    absl::Status status = Train(*context_, {.name = bolt_->name,
                                            .is_bolt = true,
                                            .key = key_ + "/train",
                                            .inputs = std::move(inputs),
                                            .workloads = &bolt_->train,
                                            .setup = build_->workloads(),
                                            .raw = raw,
                                            .profile = profile_});
    // Restore the original even after a failure, so that the instrumented file does not stay.
    if (!session_->is_dry()) status.Update(ReplaceFile(original_, file_, Monitor()));
    return status;
  }

  absl::Status Optimize() {
    Words flags = {Cat("-data=", profile_)};
    ASSIGN_OR_RETURN(Words more,
                     scope().Words(bolt_->optimize_flags, KeyIn(index_, "optimize_flags")));
    if (bolt_->optimize_flags.empty()) {
      more = {"-reorder-blocks=ext-tsp",
              "-reorder-functions=cdsort",
              "-split-functions",
              "-split-all-cold",
              "-split-eh",
              "-update-debug-sections",
              "-dyno-stats"};
    }
    Append(flags, more);
    // BOLT would otherwise accept a profile of another build, however little of it fits.
    if (ShellForm(more).find("stale-threshold") == std::string::npos)
      flags.emplace_back("--stale-threshold=5");
    ASSIGN_OR_RETURN(const std::string printed, RunBolt(flags, folder_ / "optimized"));
    if (!session_->is_dry() && ProfiledFunctions(printed) == 0) {
      return FailedPrecondition("BOLT ignored the profile: it reports no function with one");
    }
    return CopyFile(*context_, folder_ / "optimized", file_);
  }

  Context* context_;
  Session* session_;
  const PlannedBuild* build_;
  const RecipeBolt* bolt_;
  size_t index_;
  std::string key_;
  fs::path folder_;
  fs::path original_;
  fs::path file_;
  fs::path profile_;
  std::string tool_;
};

}  // namespace

absl::StatusOr<fs::path> BoltProfilePath(const Context& context, size_t index) {
  const RecipeBolt& bolt = context.recipe.bolt[index];
  if (bolt.profile.empty()) return context.places.work / Cat(bolt.name, ".fdata");
  return context.places.Path(context.scope.With("component", bolt.name), bolt.profile,
                             KeyIn(index, "profile"));
}

absl::StatusOr<std::string> GivenBolt(const Context& context, size_t index) {
  return context.places.Program(context.recipe.bolt[index].llvm_bolt, KeyIn(index, "llvm_bolt"));
}

absl::Status EnsureFinished(Context& context, const PlannedBuild& build) {
  RETURN_IF_ERROR(build.Ensure());
  if (build.kind() != BuildKind::kOptimized) return absl::OkStatus();
  for (size_t index = 0; index < context.recipe.bolt.size(); ++index) {
    RETURN_IF_ERROR(Rewrite(context, build, index).Ensure());
  }
  return absl::OkStatus();
}

}  // namespace perfkit::pgo
