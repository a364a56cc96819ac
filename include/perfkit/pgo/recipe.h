// What a PGO pipeline builds, trains, measures and publishes. docs/recipes.md has the TOML form,
// whose keys mirror these fields, and the placeholders.
//
// Every string but a name is a template: "{jobs}" stands for that variable, and stays within its
// one argument whatever it holds. Relative paths start at the recipe's `base`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/limits.h"
#include "perfkit/base/source.h"

namespace perfkit {

// A list, where it is a whole argument, becomes one argument per item.
using RecipeValue = std::variant<std::string, std::vector<std::string>>;

struct RecipeCommand {
  // Exactly one of these: a program and its arguments, or text for `sh -e`.
  std::vector<std::string> run;
  std::string shell;

  std::string directory;
  std::map<std::string, std::string> env;
  // The key that errors name, such as "train[1].run". May be empty.
  std::string key;
};

using RecipeCommands = std::vector<RecipeCommand>;

// Runs once per target, or just once if there are none.
struct RecipeWorkload {
  std::string name;  // A template too. Names a benchmark's result files.
  std::vector<std::string> targets;
  RecipeCommands prepare;  // Before each run, and not timed.
  RecipeCommands run;
};

// A part of the program that is instrumented, trained and merged by itself.
struct RecipeComponent {
  std::string name;
  // Empty ones fall back on the recipe's, or on a place in its work folder.
  RecipeCommands build;
  std::vector<RecipeWorkload> train;
  std::string compiler;
  std::string llvm_profdata;
  std::string raw;      // The folder for raw profiles.
  std::string profile;  // The merged profile.
  std::string copy_to;  // Where the optimized build expects a copy of it.
};

enum class BoltMethod : uint8_t {
  kInstrument,
  kSample,  // With perf, and with branch records where the processor has them.
};

// A program or shared library of the optimized build that BOLT rewrites in place.
struct RecipeBolt {
  std::string name;
  // Empty ones fall back on the recipe's `program` and `train`, and on defaults.
  std::string file;  // Its last name may be a pattern with * or ?, which must match one file.
  std::vector<RecipeWorkload> train;
  std::string profile;
  std::string llvm_bolt;
  std::vector<std::string> instrument_flags;  // Added to those that instrumenting needs.
  std::vector<std::string> optimize_flags;    // In place of the usual ones.
  BoltMethod method = BoltMethod::kInstrument;
  // For kSample: the seconds after which a command that never ends is stopped.
  std::optional<double> duration;
};

// An object that is fetched once, when a command first needs "{input.NAME}".
struct RecipeInput {
  std::string name;
  std::string store;
  std::string key;
  bool unpack = true;  // Whether it is a tar archive, compressed or not.
};

// Names are keys in the store, and an empty one is not published. One that ends in .xz, .zst, .gz
// or .sz is compressed so.
struct RecipePublishing {
  std::string store;
  std::string profiles = "{name}-{version}-{component}.profdata.xz";
  std::string bolt_profiles = "{name}-{version}-{component}.fdata.xz";
  std::string program;
  bool public_read = false;  // For the three above.

  std::string benchmark_store;  // Empty for `store`.
  // The folders for each build's benchmark files.
  std::string baseline = "benchmarks/{name}-{version}/baseline";
  std::string optimized = "benchmarks/{name}-{version}/optimized";

  // A gate: nothing is published unless every benchmark shows at least this speed-up, such as 1.05.
  std::optional<double> min_speedup;
};

// How the profile flags reach the compiler.
enum class RecipePreset : uint8_t {
  kCustom,  // The recipe's commands see to it.
  kClang,   // "{flags}", and CFLAGS, CXXFLAGS and LDFLAGS after the user's own.
  kCargo,   // CARGO_ENCODED_RUSTFLAGS, after the user's own rustflags.
  kGcc,     // As kClang.
};

enum class BenchmarkMeasure : uint8_t {
  kTime,
  kInstructions,  // Under Valgrind.
};

struct Recipe {
  std::string name;
  RecipePreset preset = RecipePreset::kCustom;
  std::map<std::string, RecipeValue> variables;
  std::map<std::string, std::string> env;  // For every command.

  // Where commands run. Their own `directory`, `program` and BOLT's `file` are relative to it.
  std::string directory = ".";
  std::string work = "perfkit-work/{name}";
  std::string compiler;  // The clang, rustc or gcc that reads the profiles.
  std::string llvm_profdata;

  // Makes the baseline, and the instrumented and optimized builds unless they have their own.
  RecipeCommands build;
  RecipeCommands optimized_build;
  // What a build makes. Each build's copy is kept, so that they can be measured side by side.
  // Without one, each build but cargo's is taken to replace the one before it.
  std::string program;
  // Whether to fail when the optimized build never reads a profile.
  bool verify_use = true;
  // Tries the final program. Empty for the first training run.
  RecipeCommands check;

  std::vector<RecipeInput> inputs;
  std::vector<RecipeWorkload> train;
  std::vector<RecipeComponent> components;  // Empty for one, with the recipe's name.
  std::vector<RecipeBolt> bolt;
  bool skip_bad_profiles = false;
  bool native_merge = true;

  std::vector<RecipeWorkload> benchmarks;  // Empty for `train`.
  std::string repeat = "7";                // Instructions are counted once while it is left so.
  std::optional<RecipePublishing> publish;

  // Where the recipe came from: its folder, and for errors its file and each key's line.
  std::filesystem::path base = ".";
  std::string file;
  std::map<std::string, uint64_t> lines;

  bool pgo = true;                 // False for BOLT alone.
  bool context_sensitive = false;  // For clang: a second round of training, after inlining.
  // The path or URL of a published profile, to build with in place of training.
  std::string use_profile;
  std::optional<double> max_stale;  // A gate on the percentage of its counts that no longer fit.
  BenchmarkMeasure measure = BenchmarkMeasure::kTime;
};

// Errors are kDataLoss, and give the line and the key.
absl::StatusOr<Recipe> LoadRecipe(const std::filesystem::path& path, const Limits& limits = {});
// The same for TOML from elsewhere. `base` is the caller's folder, and the default name "program".
absl::StatusOr<Recipe> ParseRecipe(const Source& toml, const Limits& limits = {});

// Applies "NAME=VALUE" to a variable that the recipe has, or to `work`, `compiler`,
// `llvm_profdata`, `repeat`, `use_profile` or `version`. The value is plain text, which commas
// divide for a list.
absl::Status SetRecipeVariable(Recipe& recipe, std::string_view assignment);

}  // namespace perfkit
