#include "pgo/pipeline/publishing.h"

#include <set>

#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/io/spool.h"
#include "base/status.h"
#include "perfkit/base/compression.h"
#include "perfkit/storage/open_store.h"
#include "pgo/pipeline/bolt.h"
#include "pgo/pipeline/statistics.h"
#include "pgo/pipeline/transfers.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

// A file, or else a text.
struct Upload {
  std::string recipe_key;
  std::string key;
  fs::path file;
  std::string text;
};

absl::StatusOr<SharedSource> Packed(const Upload& upload, const ReadOptions& options) {
  if (upload.file.empty()) return BorrowBytes(upload.text);
  ASSIGN_OR_RETURN(SharedSource plain, OpenFile(upload.file));
  const Compression compression = CompressionForName(upload.key);
  if (compression == Compression::kNone) return plain;
  Spool packed(upload.key, options);
  ASSIGN_OR_RETURN(const auto compressor, Compressor::Create(compression, packed));
  RETURN_IF_ERROR(Copy(*plain, *compressor, options.monitor));
  RETURN_IF_ERROR(compressor->Finish());
  return packed.Finish();
}

absl::Status Put(Context& context, const std::string& location, const Upload& upload,
                 bool public_read) {
  const ReadOptions& read = context.options.read;
  ASSIGN_OR_RETURN(const auto store, OpenStore(context, location));
  ASSIGN_OR_RETURN(const SharedSource bytes, Packed(upload, read));
  RETURN_IF_ERROR(
      store->Put(upload.key, *bytes, {.public_read = public_read, .monitor = read.monitor}));
  const bool is_program =
      IsProgram(upload.file) && CompressionForName(upload.key) == Compression::kNone;
  if (is_program && store->is_local() && IsRegularFile(store->Locate(upload.key)))
    RETURN_IF_ERROR(MakeExecutable(store->Locate(upload.key)));
  context.session.result().published.push_back(store->Locate(upload.key));
  return absl::OkStatus();
}

absl::Status PutAll(Context& context, const std::string& title, const std::string& location,
                    const std::vector<Upload>& uploads, bool public_read) {
  std::set<std::string> keys;
  for (const Upload& upload : uploads) {
    if (const absl::Status valid = CheckKey(upload.key); !valid.ok()) {
      return RecipeError(context.recipe, upload.recipe_key, valid);
    }
    if (!keys.insert(upload.key).second) {
      return RecipeError(context.recipe, upload.recipe_key, "two files would be published as ",
                         upload.key);
    }
  }
  if (uploads.empty()) return absl::OkStatus();
  return context.session.Step(title, [&] {
    for (const Upload& upload : uploads) {
      const std::string what = upload.file.empty() ? "the medians" : upload.file.native();
      RETURN_IF_ERROR(
          context.session.Do(Cat("upload ", what, " to ", WithoutSecrets(location), "/", upload.key,
                                 public_read ? ", public-read" : ""),
                             [&] { return Put(context, location, upload, public_read); }));
    }
    return absl::OkStatus();
  });
}

std::string BenchmarkFile(const std::vector<BenchmarkRun>& runs) {
  if (runs.empty()) return "";
  const BenchmarkRun median = MedianRun(runs);
  if (median.instructions > 0) return Cat("instructions ", median.instructions, "\n");
  const auto seconds = [](uint64_t nanoseconds) {
    return Fixed(static_cast<double>(nanoseconds) / 1e9, 3);
  };
  return Cat("wall time (s) ", seconds(median.wall_nanoseconds), "\nuser time (s) ",
             seconds(median.user_nanoseconds), "\nmax RSS ", median.peak_memory_bytes / 1024, "\n");
}

}  // namespace

absl::Status PublishProfiles(Context& context, const PlannedBuild& optimized) {
  const Recipe& recipe = context.recipe;
  const RecipePublishing& publish = *recipe.publish;
  std::vector<Upload> uploads;
  const auto add = [&](std::string_view pattern, const char* recipe_key,
                       const std::string& component, const fs::path& file) -> absl::Status {
    ASSIGN_OR_RETURN(std::string key,
                     context.scope.With("component", component).Text(pattern, recipe_key));
    if (!key.empty())
      uploads.push_back({.recipe_key = recipe_key, .key = std::move(key), .file = file});
    return absl::OkStatus();
  };
  for (const Component& component : context.places.components) {
    if (!recipe.use_profile.empty())
      break;  // Under a new name, an old profile would pass for fresh.
    RETURN_IF_ERROR(
        add(publish.profiles, "publish.profiles", component.recipe->name, component.profile));
  }
  for (size_t index = 0; index < recipe.bolt.size(); ++index) {
    ASSIGN_OR_RETURN(const fs::path profile, BoltProfilePath(context, index));
    RETURN_IF_ERROR(
        add(publish.bolt_profiles, "publish.bolt_profiles", recipe.bolt[index].name, profile));
  }
  if (!publish.program.empty() && optimized.program().empty()) {
    return RecipeError(recipe, "publish.program", "the recipe has no `program` to publish");
  }
  const size_t profiles = uploads.size();
  RETURN_IF_ERROR(add(publish.program, "publish.program", recipe.name, optimized.program()));
  if (uploads.size() > profiles) {
    const std::string folder = Cat(uploads.back().key, ".libraries/");
    for (const fs::path& library : optimized.products().OwnLibraries(optimized.program()))
      uploads.push_back({"publish.program", Cat(folder, library.filename()), library});
  }
  ASSIGN_OR_RETURN(const std::string location,
                   context.places.Location(publish.store, "publish.store"));
  return PutAll(context, "publish profiles", location, uploads, publish.public_read);
}

absl::Status PublishBenchmarks(Context& context, const std::vector<BenchmarkResult>& results) {
  const RecipePublishing& publish = *context.recipe.publish;
  std::vector<Upload> uploads;
  for (const bool is_baseline : {true, false}) {
    const char* recipe_key = is_baseline ? "publish.baseline" : "publish.optimized";
    ASSIGN_OR_RETURN(
        const fs::path folder,
        context.scope.Text(is_baseline ? publish.baseline : publish.optimized, recipe_key));
    for (const BenchmarkResult& result : results) {
      std::string text = BenchmarkFile(is_baseline ? result.baseline : result.optimized);
      // A plan lists every file that there could be.
      if (folder.empty() || (text.empty() && !context.session.is_dry())) continue;
      uploads.push_back(
          {.recipe_key = recipe_key, .key = folder / result.name, .text = std::move(text)});
    }
  }
  ASSIGN_OR_RETURN(
      const std::string location,
      publish.benchmark_store.empty()
          ? context.places.Location(publish.store, "publish.store")
          : context.places.Location(publish.benchmark_store, "publish.benchmark_store"));
  return PutAll(context, "publish benchmarks", location, uploads, /*public_read=*/false);
}

}  // namespace perfkit::pgo
