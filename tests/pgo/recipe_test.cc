#include "perfkit/pgo/recipe.h"

#include <random>

#include "base/text/text.h"
#include "perfkit/base/error_location.h"
#include "perfkit/pgo/pipeline.h"
#include "perfkit/process/process.h"
#include "pgo/recipe/scope.h"
#include "support/status.h"

namespace perfkit::pgo {
namespace {

using test::Fails;
using test::Ok;
using List = std::vector<std::string>;

constexpr std::string_view kLeast = "build = 'make'\ntrain = './app'\n";

absl::StatusOr<PipelineResult> Plan(const std::string& toml) {
  const absl::StatusOr<Recipe> recipe = ParseRecipe(*OwnBytes(toml, "r.toml"));
  if (!recipe.ok()) return recipe.status();
  return RunPipeline(*recipe, {.stages = {.train = true,
                                          .benchmark_optimized = true,
                                          .publish_profiles = recipe->publish.has_value()},
                               .dry_run = true});
}

Scope ScopeOf(const Recipe& recipe) {
  return {recipe, [](const std::string&) { return std::optional<RecipeValue>(); }};
}

std::string RandomValue(std::mt19937& random) {
  constexpr std::string_view kAlphabet = "a {}$'\"`\\;*\n#(=,";
  std::string value;
  for (size_t left = random() % 9; left > 0; --left)
    value += kAlphabet[random() % kAlphabet.size()];
  return value;
}

TEST(RecipeTest, ErrorsGiveTheLineAndTheKey) {
  const std::vector<std::tuple<std::string, uint64_t, std::string>> cases = {
      {"biuld = 'make'", 3, "biuld: there is no such key"},
      {"preset = 'icc'", 3, "preset: it must be cargo"},
      {"verify_use = 'yes'", 3, "verify_use: it must be true or false"},
      {"program = make", 3, "'program = make' is not TOML"},
      {"Build = 'ninja'", 1, "build: it is given twice"},
      {"\ncheck = '{progarm} -v'", 4, "check: {progarm} has no value"},
      {"check = ['make all', 'make test']", 3, "check: an array holds one command"},
      {"repeat = 0", 3, "repeat: '0' is not a whole number"},
      {"bolt = true", 3, "bolt[0].file: this key is missing"},
      {"[[benchmark]]\nrun = 'a'\n[[benchmark]]\nname = 'b'", 5,
       "benchmark[1].run: this key is missing"},
      {"[component]\nname = '../x'", 4, "component[0].name: '../x' is not a name"},
      {"check = '{a}'\n[variables]\na = '{b}'\nb = '{a}'", 5,
       "variables.a: it is defined by means"},
      {"[variables]\nout = 'x'", 4, "variables.out: the pipeline sets"},
      {"[publish]\nstore = 's'\nprofiles = '../p'", 5, "publish.profiles: "},
      {"[publish]\nstore = 's'\nmin_speedup = 0.05", 5, "min_speedup: it is a ratio"},
      {"[publish]\nstore = 's'\nbolt = true", 5, "own keys go above"},
  };
  for (const auto& [more, line, message] : cases) {
    const absl::Status status = Plan(Cat(kLeast, more)).status();
    EXPECT_TRUE(Fails(status, absl::StatusCode::kDataLoss, "r.toml", message));
    EXPECT_EQ(LocationOf(status).line, line) << status;
  }
  EXPECT_TRUE(
      Fails(Plan("train = 'x'"), absl::StatusCode::kDataLoss, "build: this key is missing"));
}

TEST(RecipeTest, ReadsAFileAsPeopleSaveIt) {
  const Recipe recipe = Ok(ParseRecipe(*OwnBytes(
      "\xEF\xBB\xBF\r\nPreset = 'Clang'\r\nLLVM-Profdata = 'x'\r\nbuild = '''\r\na\r\nb\r\n'''")));
  EXPECT_EQ(recipe.preset, RecipePreset::kClang);
  EXPECT_EQ(recipe.llvm_profdata, "x");
  EXPECT_EQ(recipe.build.at(0).shell, "a\nb");
}

TEST(RecipeTest, TakesAnInlineTableOnSeveralLinesAsCargoDoes) {
  const Recipe recipe = Ok(ParseRecipe(*OwnBytes("variables = {\n  a = '1',\n}\n")));
  EXPECT_TRUE(recipe.variables.contains("a"));
}

TEST(RecipeTest, NamesUtf16ThatLacksItsMark) {
  EXPECT_TRUE(Fails(Plan(std::string("a\0=\0", 4)), absl::StatusCode::kDataLoss, "UTF-16"));
}

TEST(RecipeTest, TakesNoLetterForWhiteSpace) {
  for (const char* letter : {"é", "あ", "\uFEF7"}) {
    const std::string continued = Cat("work = \"\"\"a\\\n  ", letter, R"(""")");
    EXPECT_EQ(Ok(ParseRecipe(*OwnBytes(continued))).work, Cat("a", letter));
    EXPECT_TRUE(Fails(Plan(Cat(letter, " = 1")), absl::StatusCode::kDataLoss, "line 1"));
  }
}

TEST(RecipeTest, TakesAnyNumberOfDotsInStringsAndComments) {
  const std::string dots(10'000, '.');
  const Recipe recipe = Ok(ParseRecipe(
      *OwnBytes(Cat("work = '", dots, "' # ", dots, "\nprogram = \"\"\"\n\"", dots, R"(""")"))));
  EXPECT_EQ(recipe.work, dots);
  EXPECT_EQ(recipe.program, '"' + dots);
}

TEST(RecipeTest, RefusesWhatWouldExhaustTheStackOrTheMemory) {
  std::string dotted = "a";
  for (int part = 0; part < 200'000; ++part) dotted += ".a";
  EXPECT_TRUE(Fails(Plan(dotted + " = 1"), absl::StatusCode::kDataLoss, "line 1", "32 parts"));
  // A quote in a comment or in another string must not hide the key from the guard.
  for (const char* before : {"# '\n",
                             R"(b = "\"'")"
                             "\n",
                             R"(b = '\')"
                             "\n",
                             R"(b = """a"""")"
                             "\n",
                             "b = ''\n"}) {
    EXPECT_TRUE(
        Fails(Plan(before + dotted + " = 1"), absl::StatusCode::kDataLoss, "line 2", "32 parts"))
        << before;
  }
  EXPECT_TRUE(
      Fails(Plan("a = " + std::string(200'000, '[')), absl::StatusCode::kDataLoss, "line 1"));
  std::string doubling = Cat(kLeast, "check = '{v50}'\n[variables]\nv0 = ''\n");
  for (int n = 0; n < 50; ++n) doubling += Cat("v", n + 1, " = '{v", n, "}{v", n, "}'\n");
  EXPECT_TRUE(Fails(Plan(doubling), absl::StatusCode::kDataLoss, "expand to too much"));
}

TEST(RecipeTest, TheCommandLineSetsVariablesToPlainText) {
  Recipe recipe = Ok(ParseRecipe(*OwnBytes("[variables]\none = 'x'\nmany = ['y']")));
  ASSERT_OK(SetRecipeVariable(recipe, "one=a, {many}"));
  ASSERT_OK(SetRecipeVariable(recipe, "many=b c,d"));
  EXPECT_EQ(
      Ok(ScopeOf(recipe).Words({"{one}", "{many}", "F={many}", "{{one}} ${one} a{2} {}"}, "")),
      (List{"a, {many}", "b c", "d", "F='b c' d", "{one} ${one} a{2} {}"}));
  EXPECT_TRUE(
      Fails(SetRecipeVariable(recipe, "two=1"), absl::StatusCode::kInvalidArgument, "many, one"));
}

TEST(ScopeTest, AnyTextSurvivesAsALiteral) {
  std::mt19937 random(6);
  const Recipe recipe;
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (size_t left = random() % 12; left > 0; --left) text += "a{}$"[random() % 4];
    ASSERT_EQ(Ok(ScopeOf(recipe).Text(Literal(text), "")), text);
  }
}

TEST(ScopeTest, AValueStaysOneWordInShellTextHoweverItIsQuoted) {
  std::mt19937 random(6);
  const Recipe recipe;
  for (int round = 0; round < 40; ++round) {
    const std::string value = RandomValue(random);
    const Scope scope = ScopeOf(recipe).With("v", value).With("list", List{value, "z"});
    const std::string script = Ok(scope.Script(
        "# it's a comment\nprintf '<%s>' {v} \"x{v}\" 'x{v}' \"$(printf %s. \"{v}\")\" {list}",
        ""));
    EXPECT_EQ(Ok(CaptureOutput({.arguments = {"/bin/sh", "-ec", script}})),
              Cat("<", value, "><x", value, "><x", value, "><", value, ".><", value, "><z>"))
        << script;
  }
}

}  // namespace
}  // namespace perfkit::pgo
