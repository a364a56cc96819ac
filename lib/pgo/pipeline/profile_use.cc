#include "pgo/pipeline/profile_use.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "base/io/files.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "pgo/inspect/counts.h"
#include "pgo/inspect/fit.h"
#include "pgo/pipeline/collector.h"
#include "pgo/pipeline/presets.h"

namespace perfkit::pgo {
namespace {

bool HasAny(std::string_view line, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) {
    return line.find(phrase) != std::string_view::npos;
  });
}

bool HasSeveralPrograms(const Products& products) {
  const auto is_program = [](const std::filesystem::path& file) {
    const std::optional<elf::File> linked = OpenLinked(file);
    return linked && linked->Has(".interp") &&
           file.native().find("/CMakeFiles/") == std::string::npos;
  };
  return std::ranges::count_if(products.List().value_or(std::vector<std::filesystem::path>()),
                               is_program) > 1;
}

std::filesystem::path FileFor(const Context& context, const Component& component) {
  if (context.recipe.preset == RecipePreset::kGcc) return GcdaFolderOf(context, component);
  return component.copy_to.empty() ? component.profile : component.copy_to;
}

}  // namespace

ProfileUse::ProfileUse(Context& context, Products products)
    : context_(&context), products_(std::move(products)) {
  if (!context.recipe.verify_use) return;
  for (const Component& component : context.places.components) {
    const std::filesystem::path file = FileFor(context, component);
    const auto files = ListFiles(file, Depth::kRecursive);
    if (auto watch = OpenWatch::Start(IsFolder(file) && files.ok() ? *files : std::vector{file});
        watch.ok()) {
      watches_.emplace_back(file, *std::move(watch));
    } else {
      context.session.Warn(
          Diagnose("use_not_verified", watch.status(), "; so the build may have ignored it"));
    }
  }
}

void ProfileUse::Hear(OutputStream stream, std::string_view bytes) {
  constexpr size_t kLongestLine = size_t{16} << 10;
  std::string& line = unfinished_lines_[static_cast<size_t>(stream)];
  for (const char byte : bytes) {
    if (byte == '\n') {
      HearLine(line);
      line.clear();
    } else if (line.size() < kLongestLine) {
      line += byte;
    }
  }
}

void ProfileUse::HearLine(std::string_view line) {
  if (!HasAny(line, {"warning"})) return;
  // "... (hash mismatch) NAME Hash = 123 up to 45 count discarded"
  constexpr std::string_view kMismatch = "(hash mismatch) ";
  if (const size_t at = line.find(kMismatch); at != std::string_view::npos) {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(ToAbsl(line.substr(at + kMismatch.size())), " Hash = ");
    mismatches_.emplace(
        parts.first,
        ParseNumber<uint64_t>(parts.second.substr(0, parts.second.find(' '))).value_or(0));
  }
  if (HasAny(line, {"profile data may be out of date"})) ++nameless_warnings_;
  if (refusal_.empty() &&
      HasAny(line, {"unsupported instrumentation profile", "invalid instrumentation profile",
                    "malformed instrumentation profile", "unrecognized instrumentation profile",
                    "truncated profile data", "Not an IR level instrumentation profile",
                    "is not a gcov data file", ", expected version"})) {
    refusal_ = line;
  }
}

// A build may have silenced rustc's warning, and nothing else shows that it went without.
void ProfileUse::AskRustc(const Component& component) {
  if (context_->recipe.preset != RecipePreset::kCargo) return;
  const std::string said =
      context_->compiler.Finder()
          .Ask({component.compiler, "-", "--crate-type=lib", "--emit=llvm-ir", "-o", "-",
                Cat("-Cprofile-use=", FileFor(*context_, component))})
          .value_or("");
  for (const absl::string_view line : absl::StrSplit(said, '\n')) HearLine(ToStd(line));
}

// By counts, since even a fresh profile draws a warning for the `main` of a second program.
absl::Status ProfileUse::WarnIfStale(const Component& component) const {
  Diagnostics unheard;
  ASSIGN_OR_RETURN(
      const ProfileCounts counts,
      ReadProfileCounts(component.profile, MergeOptionsFor(*context_, component), unheard));
  Shapes code = ShapesIn(counts);
  for (const auto& [name, shape] : mismatches_) {
    // LLVM puts a static function's file in front of it in the profile, and not in the warning.
    for (auto& [symbol, shapes] : code) {
      if (symbol == name || symbol.ends_with(Cat(";", name)) || symbol.ends_with(Cat(":", name)))
        shapes = {shape};
    }
  }
  // If that is the only warning, it is of a program that was never trained.
  if (mismatches_.size() == 1 && mismatches_.begin()->first == "main" &&
      HasSeveralPrograms(products_))
    return absl::OkStatus();
  Staleness stale = StalenessOf(counts, code);
  RETURN_IF_ERROR(NameFunctions(stale, context_->places.environment, context_->options.read));
  if (stale.percent >= kNotableStaleness)
    context_->session.Warn(Diagnose("stale_profile", InWords(stale), "; generate again"));
  return absl::OkStatus();
}

absl::Status ProfileUse::Verdict() {
  // Before anything else opens the files.
  const auto unopened =
      std::ranges::find_if(watches_, [](const auto& each) { return !each.second.was_opened(); });
  for (const Component& component : context_->places.components) AskRustc(component);
  if (!refusal_.empty()) {
    return FailedPrecondition("the compiler could not read the profile, and built without it: ",
                              refusal_);
  }
  if (unopened != watches_.end()) {
    return FailedPrecondition("the build ignored the profile: nothing opened ", unopened->first,
                              ". Make sure that it passes the flags on and rebuilds everything; if "
                              "it compiles on another machine, set verify_use = false");
  }
  if (!context_->recipe.use_profile.empty()) return absl::OkStatus();  // That was measured exactly.
  if (nameless_warnings_ > 0) {
    context_->session.Warn(Diagnose("stale_profile", "the compiler gave ",
                                    Counted(nameless_warnings_, "warning"),
                                    " of functions that changed since training; generate again"));
  }
  for (const Component& component : context_->places.components) {
    if (!mismatches_.empty()) RETURN_IF_ERROR(WarnIfStale(component));
  }
  return absl::OkStatus();
}

}  // namespace perfkit::pgo
