// From TOML to a Recipe.

#include "perfkit/pgo/recipe.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_split.h"
#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"
#include "pgo/recipe/field.h"
#include "pgo/recipe/scope.h"

namespace perfkit {
namespace {

using pgo::Field;
using Kind = TomlValue::Kind;
using List = std::vector<std::string>;

// As with make, text that needs nothing of a shell runs without one.
RecipeCommand CommandFromText(std::string_view text) {
  static constexpr auto kBuiltIn = std::to_array<std::string_view>(
      {".", ":", "cd", "command", "eval", "exec", "exit", "export", "set", "ulimit", "umask"});
  text = Trimmed(text);
  List words = absl::StrSplit(ToAbsl(text), absl::ByAnyChar(" \t"), absl::SkipEmpty());
  if (text.find_first_of("\n\r\"'`\\$*?[]|&;<>()~#!") != std::string_view::npos ||
      (!words.empty() && (words[0].find('=') != std::string::npos ||
                          std::ranges::find(kBuiltIn, words[0]) != kBuiltIn.end()))) {
    return {.shell = std::string(text)};
  }
  return {.run = std::move(words)};
}

void ApplySettings(const Field& table, RecipeCommands& commands) {
  std::map<std::string, std::string> env;
  table["env"].Read(env);
  for (RecipeCommand& command : commands) {
    if (command.directory.empty()) table["directory"].Read(command.directory);
    command.env.insert(env.begin(), env.end());
  }
}

RecipeCommands ReadCommands(const Field& field) {
  if (!field.is_present()) return {};
  RecipeCommands commands;
  const std::vector<Field> items = field.Children();
  if (field.Is(Kind::kTable)) {
    field.AllowOnly({"run", "directory", "env"});
    field.Require("run");
    commands = ReadCommands(field["run"]);
    ApplySettings(field, commands);
  } else if (std::ranges::any_of(items, [](const Field& item) {
               return item.Is(Kind::kArray) || item.Is(Kind::kTable);
             })) {
    for (const Field& item : items) Append(commands, ReadCommands(item));
  } else {
    List words;
    field.Read(words);
    RecipeCommand command =
        field.Is(Kind::kArray) ? RecipeCommand{.run = words} : CommandFromText(words.front());
    if (command.run.empty() && command.shell.empty()) field.Reject("the command is empty");
    if (!command.run.empty() && command.run[0].find(' ') != std::string::npos &&
        command.run[0].find(' ') < command.run[0].find_first_of("/{")) {
      field.Reject(
          "an array holds one command's arguments; for several commands, write one per "
          "line in a '''string'''");
    }
    command.key = field.key();
    commands.push_back(std::move(command));
  }
  return commands;
}

RecipeWorkload ReadWorkload(const Field& table) {
  table.AllowOnly({"name", "run", "prepare", "targets", "directory", "env"});
  table.Require("run");
  RecipeWorkload workload{.prepare = ReadCommands(table["prepare"]),
                          .run = ReadCommands(table["run"])};
  table["name"].Read(workload.name);
  table["targets"].Read(workload.targets);
  ApplySettings(table, workload.prepare);
  ApplySettings(table, workload.run);
  return workload;
}

std::vector<RecipeWorkload> ReadWorkloads(const Field& field) {
  if (!field.is_present()) return {};
  if (field.Is(Kind::kTable)) return {ReadWorkload(field)};
  if (!field.IsArrayOf(Kind::kTable)) return {{.run = ReadCommands(field)}};
  std::vector<RecipeWorkload> workloads;
  for (const Field& table : field.Children()) workloads.push_back(ReadWorkload(table));
  return workloads;
}

// The first choice is the default.
template <typename Value>
Value ReadChoice(const Field& field, const std::vector<std::pair<std::string, Value>>& choices,
                 std::string_view rule) {
  std::string word = choices.front().first;
  field.Read(word);
  for (const auto& [name, value] : choices) {
    if (name == Lowercase(Trimmed(word))) return value;
  }
  field.Reject(Cat("it must be ", rule));
  return choices.front().second;
}

RecipeComponent ReadComponent(const Field& table) {
  table.AllowOnly(
      {"name", "build", "train", "compiler", "llvm_profdata", "raw", "profile", "copy_to"});
  table.Require("name");
  RecipeComponent component{.build = ReadCommands(table["build"]),
                            .train = ReadWorkloads(table["train"])};
  table["name"].Read(component.name);
  table["compiler"].Read(component.compiler);
  table["llvm_profdata"].Read(component.llvm_profdata);
  table["raw"].Read(component.raw);
  table["profile"].Read(component.profile);
  table["copy_to"].Read(component.copy_to);
  return component;
}

std::vector<RecipeBolt> ReadBolt(const Field& field) {
  if (field.Is(Kind::kBoolean)) {
    bool is_on = false;
    field.Read(is_on);
    return std::vector<RecipeBolt>(is_on ? 1 : 0);
  }
  std::vector<RecipeBolt> all;
  for (const Field& table : field.Tables()) {
    table.AllowOnly({"name", "file", "train", "profile", "llvm_bolt", "instrument_flags",
                     "optimize_flags", "method", "duration"});
    RecipeBolt& bolt = all.emplace_back(RecipeBolt{.train = ReadWorkloads(table["train"])});
    table["name"].Read(bolt.name);
    table["file"].Read(bolt.file);
    table["profile"].Read(bolt.profile);
    table["llvm_bolt"].Read(bolt.llvm_bolt);
    table["instrument_flags"].Read(bolt.instrument_flags);
    table["optimize_flags"].Read(bolt.optimize_flags);
    bolt.method = ReadChoice<BoltMethod>(
        table["method"], {{"instrument", BoltMethod::kInstrument}, {"sample", BoltMethod::kSample}},
        "instrument or sample");
    table["duration"].Read(bolt.duration);
  }
  return all;
}

RecipeInput ReadInput(const Field& table) {
  table.AllowOnly({"name", "store", "key", "unpack"});
  for (const char* name : {"name", "store", "key"}) table.Require(name);
  RecipeInput input;
  table["name"].Read(input.name);
  table["store"].Read(input.store);
  table["key"].Read(input.key);
  table["unpack"].Read(input.unpack);
  return input;
}

RecipePublishing ReadPublishing(const Field& table) {
  table.AllowOnly({"store", "profiles", "bolt_profiles", "program", "public_read",
                   "benchmark_store", "baseline", "optimized", "min_speedup"});
  table.Require("store");
  RecipePublishing publish;
  table["store"].Read(publish.store);
  table["profiles"].Read(publish.profiles);
  table["bolt_profiles"].Read(publish.bolt_profiles);
  table["program"].Read(publish.program);
  table["public_read"].Read(publish.public_read);
  table["benchmark_store"].Read(publish.benchmark_store);
  table["baseline"].Read(publish.baseline);
  table["optimized"].Read(publish.optimized);
  table["min_speedup"].Read(publish.min_speedup);
  return publish;
}

void ReadVariables(const Field& table, Recipe& recipe) {
  if (table.is_present() && !table.Is(Kind::kTable)) table.Reject("it must be a table");
  for (const Field& entry : table.Children()) {
    RecipeValue& value = recipe.variables[entry.name()];
    if (entry.Is(Kind::kArray)) {
      entry.Read(value.emplace<List>());
    } else {
      entry.Read(value.emplace<std::string>());
    }
  }
}

RecipePreset ReadPreset(const Field& field) {
  using enum RecipePreset;
  return ReadChoice<RecipePreset>(
      field, {{"custom", kCustom}, {"cargo", kCargo}, {"clang", kClang}, {"gcc", kGcc}},
      "cargo, clang, gcc or custom");
}

void ReadRecipe(const Field& top, Recipe& recipe) {
  top.AllowOnly({"name",         "preset",
                 "variables",    "env",
                 "directory",    "work",
                 "compiler",     "llvm_profdata",
                 "build",        "optimized_build",
                 "program",      "verify_use",
                 "check",        "input",
                 "train",        "component",
                 "bolt",         "skip_bad_profiles",
                 "native_merge", "benchmark",
                 "repeat",       "publish",
                 "pgo",          "context_sensitive",
                 "use_profile",  "max_stale",
                 "measure"});
  top["name"].Read(recipe.name);
  recipe.preset = ReadPreset(top["preset"]);
  ReadVariables(top["variables"], recipe);
  top["env"].Read(recipe.env);
  top["directory"].Read(recipe.directory);
  top["work"].Read(recipe.work);
  top["compiler"].Read(recipe.compiler);
  top["llvm_profdata"].Read(recipe.llvm_profdata);
  recipe.build = ReadCommands(top["build"]);
  recipe.optimized_build = ReadCommands(top["optimized_build"]);
  top["program"].Read(recipe.program);
  top["verify_use"].Read(recipe.verify_use);
  recipe.check = ReadCommands(top["check"]);
  for (const Field& each : top["input"].Tables()) recipe.inputs.push_back(ReadInput(each));
  recipe.train = ReadWorkloads(top["train"]);
  for (const Field& each : top["component"].Tables())
    recipe.components.push_back(ReadComponent(each));
  recipe.bolt = ReadBolt(top["bolt"]);
  top["skip_bad_profiles"].Read(recipe.skip_bad_profiles);
  top["native_merge"].Read(recipe.native_merge);
  recipe.benchmarks = ReadWorkloads(top["benchmark"]);
  top["repeat"].Read(recipe.repeat);
  recipe.measure = ReadChoice<BenchmarkMeasure>(
      top["measure"],
      {{"time", BenchmarkMeasure::kTime}, {"instructions", BenchmarkMeasure::kInstructions}},
      "time or instructions");
  top["pgo"].Read(recipe.pgo);
  top["context_sensitive"].Read(recipe.context_sensitive);
  top["use_profile"].Read(recipe.use_profile);
  top["max_stale"].Read(recipe.max_stale);
  if (top["publish"].is_present()) recipe.publish = ReadPublishing(top["publish"]);
}

absl::StatusOr<Recipe> Parse(const Source& toml, const Limits& limits, std::string name) {
  ASSIGN_OR_RETURN(const TomlValue root, TomlValue::Parse(toml, limits));
  Recipe recipe{.name = pgo::IsName(name) ? std::move(name) : "program", .file = toml.name()};
  absl::Status status;
  ReadRecipe(Field(root, recipe, status), recipe);
  RETURN_IF_ERROR(status);
  return recipe;
}

}  // namespace

absl::StatusOr<Recipe> ParseRecipe(const Source& toml, const Limits& limits) {
  return Parse(toml, limits, "");
}

absl::StatusOr<Recipe> LoadRecipe(const std::filesystem::path& path, const Limits& limits) {
  ASSIGN_OR_RETURN(const SharedSource toml, OpenFile(path, {.limits = limits}));
  ASSIGN_OR_RETURN(Recipe recipe, Parse(*toml, limits, path.stem()));
  // A pipe has no folder of its own.
  if (std::error_code gone;
      path.has_parent_path() && std::filesystem::is_regular_file(path, gone)) {
    recipe.base = path.parent_path();
  }
  ASSIGN_OR_RETURN(recipe.base, AbsolutePath(recipe.base));
  return recipe;
}

absl::Status SetRecipeVariable(Recipe& recipe, std::string_view assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos)
    return InvalidArgument("'", assignment, "' is not NAME=VALUE");
  const std::string name(Trimmed(assignment.substr(0, equals)));
  const std::string value = pgo::Literal(assignment.substr(equals + 1));
  const std::map<std::string, std::string*> settings = {{"compiler", &recipe.compiler},
                                                        {"llvm_profdata", &recipe.llvm_profdata},
                                                        {"repeat", &recipe.repeat},
                                                        {"use_profile", &recipe.use_profile},
                                                        {"work", &recipe.work}};
  const auto variable = recipe.variables.find(name);
  if (variable != recipe.variables.end() && std::holds_alternative<List>(variable->second)) {
    variable->second = List(absl::StrSplit(value, ',', absl::SkipEmpty()));
  } else if (variable != recipe.variables.end() || name == "version") {
    recipe.variables[name] = value;
  } else if (settings.contains(name)) {
    *settings.at(name) = value;
  } else {
    std::string known = "version";
    for (const auto& each : settings) known += Cat(", ", each.first);
    for (const auto& each : recipe.variables) known += Cat(", ", each.first);
    return InvalidArgument("the recipe has no variable '", name, "'; there are ", known);
  }
  return absl::OkStatus();
}

}  // namespace perfkit
