// Merges, pipelines and the search for toolchains.
#include "bytes.h"
#include "perfkit/pgo/inspect.h"
#include "perfkit/pgo/merge.h"
#include "perfkit/pgo/pipeline.h"
#include "perfkit/pgo/result.h"
#include "perfkit/pgo/toolchain.h"
#include "process.h"
#include "result.h"
#include "store.h"

using namespace perfkit;
using namespace perfkit::capi;

namespace {

MergeOptions MergeOptionsFrom(const Settings& settings) {
  MergeOptions merge{.environment = EnvironmentFrom(settings), .read = settings.ForReading()};
  settings.Read(PERFKIT_OPTION_SKIP_BAD, merge.skip_bad);
  settings.Read(PERFKIT_OPTION_DELETE_INPUTS, merge.delete_inputs);
  settings.Read(PERFKIT_OPTION_NATIVE, merge.native);
  settings.Read(PERFKIT_OPTION_MERGE_TOOL, merge.tool);
  settings.Read(PERFKIT_OPTION_MERGE_ARGUMENTS, merge.tool_arguments);
  settings.Read(PERFKIT_OPTION_COMPILER, merge.compiler);
  settings.Read(PERFKIT_OPTION_PROGRAM, merge.program);
  settings.Read(PERFKIT_OPTION_LLVM_BOLT, merge.llvm_bolt);
  if (auto command = settings.Get<Options::List>(PERFKIT_OPTION_TRAINING); !command.empty()) {
    merge.training = {.invocation = InvocationFrom(std::move(command), settings),
                      .process = ProcessOptionsFrom(settings)};
    settings.Read(PERFKIT_OPTION_FOLD_ABOVE_BYTES, merge.training->fold_above_bytes);
  }
  return merge;
}

MergeInputs InputsFrom(const char* const* paths, size_t path_count,
                       const perfkit_source* const* sources, size_t source_count,
                       const Settings& settings) {
  MergeInputs inputs;
  for (const std::string& path : Texts(path_count, NAMED(paths))) inputs.paths.emplace_back(path);
  for (const perfkit_source* source : Items(source_count, NAMED(sources)))
    inputs.sources.push_back(Share(NAMED(source)));
  settings.Read(PERFKIT_OPTION_PREFIXES, inputs.prefixes);
  return inputs;
}

template <typename Output>
using Merge = absl::StatusOr<MergeResult> (*)(const MergeInputs&, Output&, const MergeOptions&);

// A file goes to the form that takes a path, which is the one that may delete the inputs.
Result MergeInto(perfkit_sink* sink, const MergeInputs& inputs, const Settings& settings,
                 Merge<const std::filesystem::path> to_file, Merge<Sink> to_sink) {
  Destination& destination = Use(NAMED(sink));
  const MergeOptions options = MergeOptionsFrom(settings);
  if (const auto* path = std::get_if<std::filesystem::path>(&destination.place))
    return ToResult(Must(to_file(inputs, *path, options)));
  MergeResult merged;
  destination.Receive([&](Sink& out) { merged = Must(to_sink(inputs, out, options)); });
  return ToResult(std::move(merged));
}

Input OneOf(const char* path, const perfkit_source* source) {
  if (path != nullptr && source != nullptr) WrongCall("a profile is a path or a source, not both");
  return path != nullptr ? Input(path) : Share(NAMED(source));
}

InspectOptions InspectOptionsFrom(const Settings& settings) {
  return {settings.Get<std::string>(PERFKIT_OPTION_MERGE_TOOL),
          settings.Get<std::string>(PERFKIT_OPTION_PROGRAM), EnvironmentFrom(settings),
          settings.ForReading()};
}

PipelineStages StagesFrom(const Settings& settings) {
  PipelineStages stages;
  for (const std::string& word : settings.Get<Options::List>(PERFKIT_OPTION_STAGES)) {
    *Settings::Meaning<bool*>(PERFKIT_OPTION_STAGES, word,
                              {{"train", &stages.train},
                               {"optimize", &stages.optimize},
                               {"benchmark_baseline", &stages.benchmark_baseline},
                               {"benchmark_optimized", &stages.benchmark_optimized},
                               {"publish_profiles", &stages.publish_profiles},
                               {"publish_benchmarks", &stages.publish_benchmarks}}) = true;
  }
  return stages;
}

PipelineOptions PipelineOptionsFrom(const Settings& settings, Sink& log) {
  return {.stages = StagesFrom(settings),
          .dry_run = settings.Get<bool>(PERFKIT_OPTION_DRY_RUN),
          .restart = settings.Get<bool>(PERFKIT_OPTION_RESTART),
          .environment = EnvironmentFrom(settings),
          .open_store =
              [&settings](std::string_view location) {
                auto store = OpenBlobStore(location, StoreOptionsFor(location, settings));
                MustReach(location, store.status());
                return store;
              },
          .log = &log,
          .log_groups =
              settings.Choose<LogGroups>(PERFKIT_OPTION_LOG_GROUPS, {{"none", LogGroups::kNone},
                                                                     {"github", LogGroups::kGitHub},
                                                                     {"gitlab", LogGroups::kGitLab},
                                                                     {"azure", LogGroups::kAzure}}),
          .read = settings.ForReading()};
}

}  // namespace

perfkit_status perfkit_merge_pgo(const char* const* paths, size_t path_count,
                                 const perfkit_source* const* sources, size_t source_count,
                                 const perfkit_options* options, perfkit_sink* sink,
                                 perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    return MergeInto(sink, InputsFrom(paths, path_count, sources, source_count, settings), settings,
                     MergePgoProfiles, MergePgoProfiles);
  });
}

perfkit_status perfkit_merge_bolt(const char* const* paths, size_t path_count,
                                  const perfkit_source* const* sources, size_t source_count,
                                  const perfkit_options* options, perfkit_sink* sink,
                                  perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    return MergeInto(sink, InputsFrom(paths, path_count, sources, source_count, settings), settings,
                     MergeBoltProfiles, MergeBoltProfiles);
  });
}

perfkit_status perfkit_pgo_show(const char* path, const perfkit_source* source,
                                const perfkit_options* options, perfkit_result** result,
                                perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    return ToResult(Must(InspectProfile(OneOf(path, source), InspectOptionsFrom(settings))),
                    settings.Get<size_t>(PERFKIT_OPTION_TOP));
  });
}

perfkit_status perfkit_pgo_compare(const char* base_path, const perfkit_source* base_source,
                                   const char* change_path, const perfkit_source* change_source,
                                   const perfkit_options* options, perfkit_result** result,
                                   perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    return ToResult(
        Must(CompareProfiles(OneOf(base_path, base_source), OneOf(change_path, change_source),
                             InspectOptionsFrom(settings),
                             settings.Get<std::optional<double>>(PERFKIT_OPTION_MAX_STALE))),
        settings.Get<size_t>(PERFKIT_OPTION_TOP));
  });
}

perfkit_status perfkit_pipeline_run(const char* recipe, const perfkit_options* options,
                                    perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    CallbackSink log([&](std::string_view bytes) {
      settings.Relay(1, bytes);
      return absl::OkStatus();
    });
    const PipelineOptions pipeline = PipelineOptionsFrom(settings, log);
    Recipe loaded = Must(LoadRecipe(NotNull(NAMED(recipe)), pipeline.read.limits));
    for (const std::string& assignment : settings.Get<Options::List>(PERFKIT_OPTION_VARIABLES))
      Must(SetRecipeVariable(loaded, assignment));
    return ToResult(Must(RunPipeline(loaded, pipeline)));
  });
}

perfkit_status perfkit_doctor(const perfkit_options* options, perfkit_result** result,
                              perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    return ToResult(Must(DiscoverToolchains(EnvironmentFrom(settings), settings.monitor())));
  });
}
