#include "parsers/ninja/folder.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "base/io/files.h"
#include "base/io/reading.h"
#include "base/status.h"
#include "base/text/path_text.h"
#include "parsers/compressed_names.h"
#include "parsers/ninja/deps.h"
#include "parsers/ninja/log.h"
#include "parsers/ninja/manifest.h"
#include "perfkit/base/compression.h"

namespace perfkit::ninja {
namespace {

namespace fs = std::filesystem;

// Tools that upload a build's files leave hidden ones out, so people drop the dot.
std::optional<fs::path> FindHidden(const fs::path& folder, std::string_view name) {
  const std::optional<fs::path> hidden = FindMaybeCompressed(folder / Cat(".", name));
  return hidden ? hidden : FindMaybeCompressed(folder / name);
}

class FolderReader {
 public:
  FolderReader(const FolderFiles& files, std::string folder, const ReadOptions& options,
               cxx::Tasks& tasks)
      : files_(&files), folder_(std::move(folder)), options_(&options), tasks_(&tasks) {}

  absl::StatusOr<FolderFacts> Read() && {
    facts_.has_manifest = FindMaybeCompressed(files_->folder / files_->manifest).has_value();
    ASSIGN_OR_RETURN(const Manifest manifest, facts_.has_manifest ? ReadEdges() : Manifest());
    for (const Edge& edge : manifest.edges) AddEdge(edge);
    const fs::path home = files_->folder / manifest.log_folder;
    if (const auto log = files_->log.empty() ? FindHidden(home, "ninja_log") : files_->log)
      RETURN_IF_ERROR(AddTimes(*log));
    if (const auto deps = FindHidden(home, "ninja_deps")) RETURN_IF_ERROR(AddHeaders(*deps));
    return facts_;
  }

 private:
  struct Known {
    size_t task = 0;
    bool may_stay = false;
  };

  absl::StatusOr<SharedSource> Open(const fs::path& path) const {
    ASSIGN_OR_RETURN(SharedSource file,
                     OpenFile(FindMaybeCompressed(path).value_or(path), *options_));
    ASSIGN_OR_RETURN(const Decompressed plain, Decompress(std::move(file), *options_));
    return plain.source;
  }

  absl::StatusOr<Manifest> ReadEdges() const {
    const auto read = [&](const std::string& path) -> absl::StatusOr<std::string> {
      RETURN_IF_ERROR(options_->monitor.Check());
      ASSIGN_OR_RETURN(const SharedSource source, Open(files_->folder / path));
      return ReadText(*source, options_->limits);
    };
    return ReadManifest(files_->manifest, read, options_->limits);
  }

  void AddEdge(const Edge& edge) {
    for (const std::string& output : edge.outputs)
      by_output_[output] = {tasks_->all.size(), edge.may_leave_outputs};
    cxx::Task& task = tasks_->all.emplace_back(
        cxx::Task{.step = {.name = edge.outputs.front(), .directory = folder_},
                  .words = cxx::WordsOf(edge.command),
                  .outputs = tasks_->FilesAt(folder_, edge.outputs)});
    // All else waits for the manifest, which must not look like a need of theirs.
    (edge.writes_manifest ? tasks_->build_files : task.inputs) =
        tasks_->FilesAt(folder_, edge.inputs);
    task.order_only = tasks_->FilesAt(folder_, edge.order_only);
    const std::vector<std::string> depfile = cxx::WordsOf(edge.depfile);
    if (!depfile.empty()) task.depfile = PathFrom(folder_, depfile.front());
  }

  absl::Status AddTimes(const fs::path& path) {
    ASSIGN_OR_RETURN(const SharedSource source, Open(path));
    ASSIGN_OR_RETURN(const Log log, ReadLog(*source, *options_));
    const std::vector<LoggedBuild> builds = SplitIntoBuilds(log, [&](const std::string& output) {
      const auto known = by_output_.find(NormalPath(output));
      return known != by_output_.end() && known->second.may_stay;
    });
    // Writing the manifest again is all that some runs of ninja do before they start over.
    const LoggedBuild* latest = nullptr;
    for (const LoggedBuild& build : builds) {
      const auto is_work = [&](const LoggedRun& run) { return run.outputs[0] != files_->manifest; };
      if (std::ranges::any_of(build.runs, is_work)) latest = &build;
    }
    for (const LoggedBuild& build : builds) {
      std::vector<std::pair<uint64_t, uint64_t>> stretches;
      for (const LoggedRun& run : build.runs) {
        AddRun(run, &build == latest, log.version);
        stretches.emplace_back(run.start, run.end);
      }
      facts_.jobs = std::max(facts_.jobs, MostAtOnce(stretches));
    }
    if (latest != nullptr) facts_.start_time = latest->start_time;
    return absl::OkStatus();
  }

  void AddRun(const LoggedRun& run, bool is_latest, uint64_t version) {
    const std::string output = NormalPath(run.outputs.front());
    if (!facts_.has_manifest && !by_output_.contains(output)) AddEdge({.outputs = run.outputs});
    const auto known = by_output_.find(output);
    if (known == by_output_.end() || output == files_->manifest) return;
    cxx::Task& task = tasks_->all[known->second.task];
    task.has_times = true;
    task.step.cause = is_latest ? Cause::kOther : Cause::kFresh;
    task.step.start = is_latest ? run.start : 0;
    task.step.cpu_time = task.step.wall_time = run.end - run.start;
    task.step.is_cpu_time_estimated = true;
    task.started_before = task.last_started;
    task.last_started = run.stamp - (run.stamp > 0 && version == 5 ? task.step.wall_time : 0);
  }

  absl::Status AddHeaders(const fs::path& path) {
    ASSIGN_OR_RETURN(const SharedSource source, Open(path));
    if (const uint64_t limit = options_->limits.document_bytes; source->size() > limit)
      return InFile(source->name(), OverLimit("the file's size", "document_bytes", limit));
    ASSIGN_OR_RETURN(const std::string bytes, ReadAll(*source));
    const absl::StatusOr<Deps> deps = ParseDeps(bytes);
    RETURN_IF_ERROR(InFile(source->name(), deps.status()));
    const std::vector<uint32_t> files = tasks_->FilesAt(folder_, deps->paths);
    for (const auto& [output, inputs] : deps->inputs) {
      const auto known = by_output_.find(deps->paths[output]);
      if (known == by_output_.end()) continue;
      for (const uint32_t input : inputs)
        tasks_->all[known->second.task].headers.push_back(files[input]);
    }
    return absl::OkStatus();
  }

  const FolderFiles* files_;
  std::string folder_;
  const ReadOptions* options_;
  cxx::Tasks* tasks_;
  absl::flat_hash_map<std::string, Known> by_output_;
  FolderFacts facts_;
};

}  // namespace

bool MarksFolder(const fs::path& file) {
  const std::string_view name = WithoutCompression(FileNameOf(file.native()));
  return name == "build.ninja" || name == ".ninja_log" || name == "ninja_log";
}

absl::StatusOr<FolderFacts> AddTasks(const FolderFiles& files, const ReadOptions& options,
                                     cxx::Tasks& tasks) {
  ASSIGN_OR_RETURN(const fs::path absolute, AbsolutePath(files.folder));
  const std::string folder = NormalPath(absolute.native());
  if (tasks.folder.empty()) tasks.folder = folder;
  return FolderReader(files, folder, options, tasks).Read();
}

}  // namespace perfkit::ninja
