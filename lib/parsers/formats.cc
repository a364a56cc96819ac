#include "parsers/formats.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "base/compression/detection.h"
#include "base/status.h"
#include "base/text/utf8.h"
#include "parsers/callgrind/recognition.h"
#include "parsers/clang/trace.h"
#include "parsers/measureme/profile.h"
#include "parsers/ninja/log.h"
#include "parsers/saved/build_file.h"

namespace perfkit {
namespace {

// `head` is the first bytes of `source`.
using Recogniser = bool (*)(std::string_view head, const Source& source);

// ReadText takes UTF-16 too.
std::string AsUtf8(std::string_view head) {
  return StartsAsUtf16(head) ? Utf16ToUtf8(head) : std::string(head);
}

bool StartsAsJson(std::string_view head, const Source& /*source*/) {
  return Trimmed(WithoutByteOrderMark(AsUtf8(head))).starts_with('{');
}

bool StartsAsSavedCosts(std::string_view head, const Source& source) {
  return StartsAsJson(head, source) &&
         AsUtf8(head).find("\"estimated_cycles\"") != std::string::npos;
}

bool StartsAsTrace(std::string_view head, const Source& source) {
  return StartsAsJson(head, source) && clang::StartsAsTrace(AsUtf8(head), source);
}

bool StartsAsBuild(std::string_view head, const Source& source) {
  return StartsAsJson(head, source) &&
         AsUtf8(head).find(Cat("\"", saved::kBuildKey, "\":")) != std::string::npos;
}

template <bool (*kStartsAs)(std::string_view)>
bool StartsAsResults(std::string_view head, const Source& source) {
  return StartsAsJson(head, source) && kStartsAs(WithoutByteOrderMark(AsUtf8(head)));
}

absl::StatusOr<Profile> RefuseResults(const Decompressed& input, const ReadOptions& /*options*/) {
  return InFile(input.source->name(),
                DataLoss("this holds the results of benchmarks, which only a history takes"));
}

absl::StatusOr<Profile> RefuseBuild(const Decompressed& input, const ReadOptions& /*options*/) {
  return InFile(input.source->name(),
                DataLoss("this is the record of a build, not a self-profile; it is read where it "
                         "lies, beside its profiles",
                         remedy::OpenAsSet()));
}

absl::StatusOr<Profile> RefuseJson(const Decompressed& input, const ReadOptions& /*options*/) {
  return InFile(input.source->name(),
                DataLoss("this is JSON, not a self-profile; a saved summary has no events to show",
                         remedy::OpenAsSet()));
}

struct InputFormat {
  Content content;
  size_t head_bytes;  // How many `recognises` needs.
  Recogniser recognises;
  // The default explains why an input is no self-profile.
  decltype(OpenedInput::read_events) read_events = measureme::ReadProfile;
  decltype(OpenedInput::read_benchmarks) read_benchmarks = nullptr;
};

constexpr size_t kLongestHeader = size_t{32} << 10;

// The first that recognises an input is its format.
constexpr auto kFormats = std::to_array<InputFormat>({
    {Content::kEvents, 4, measureme::StartsAsProfile, measureme::ReadProfile},
    {Content::kTrace, kLongestHeader, StartsAsTrace, clang::ReadTrace},
    {Content::kBuild, kLongestHeader, StartsAsBuild, RefuseBuild},
    {Content::kSavedCosts, kLongestHeader, StartsAsSavedCosts, RefuseJson},
    {Content::kBenchmarks, kLongestHeader, StartsAsResults<benchmarks::StartsAsBenchers>,
     RefuseResults, benchmarks::ReadBenchers},
    {Content::kBenchmarks, kLongestHeader, StartsAsResults<benchmarks::StartsAsPipelines>,
     RefuseResults, benchmarks::ReadPipelines},
    {Content::kBenchmarks, kLongestHeader, StartsAsResults<benchmarks::StartsAsGoogles>,
     RefuseResults, benchmarks::ReadGoogles},
    {Content::kOtherJson, kLongestHeader, StartsAsJson, RefuseJson},
    {Content::kNinjaLog, 32, ninja::StartsAsLog, RefuseBuild},
    {Content::kCosts, kLongestHeader, callgrind::StartsAsProfile},
    {Content::kUnknown, 0, [](std::string_view, const Source&) { return true; }},
});

absl::StatusOr<std::string> HeadOf(const Source& source, size_t most_bytes) {
  std::string scratch(std::min<uint64_t>(source.size(), most_bytes), '\0');
  ASSIGN_OR_RETURN(const std::string_view head, source.Read(0, scratch));
  return std::string(head);
}

absl::StatusOr<bool> IsIn(const InputFormat& format, const Source& source) {
  ASSIGN_OR_RETURN(const std::string head, HeadOf(source, format.head_bytes));
  return format.recognises(head, source);
}

absl::StatusOr<SharedSource> SourceOf(const Input& input, const ReadOptions& options) {
  if (const auto* path = std::get_if<std::filesystem::path>(&input))
    return OpenFile(*path, options);
  if (std::get<SharedSource>(input) == nullptr) return InvalidArgument("an input is null");
  return std::get<SharedSource>(input);
}

}  // namespace

absl::StatusOr<OpenedInput> OpenAndRecognise(const Input& input, const ReadOptions& options) {
  ASSIGN_OR_RETURN(SharedSource source, SourceOf(input, options));
  ASSIGN_OR_RETURN(Decompressed plain, Decompress(std::move(source), options));
  for (const InputFormat* format = kFormats.data();; ++format) {
    ASSIGN_OR_RETURN(const bool is_in, IsIn(*format, *plain.source));
    if (is_in)
      return OpenedInput{std::move(plain), format->content, format->read_events,
                         format->read_benchmarks};
  }
}

Content PeekAtContent(const Input& input, ReadOptions options) {
  constexpr size_t kOneBlock = size_t{160} << 10;  // Of any compression.
  const absl::StatusOr<SharedSource> source = SourceOf(input, options);
  if (!source.ok()) return Content::kUnknown;
  if (const bool is_plain = HoldsSelfProfile(**source).has_value(); is_plain)
    return OpenAndRecognise(*source, options).value_or(OpenedInput()).content;
  const absl::StatusOr<std::string> head = HeadOf(**source, kOneBlock);
  if (!head.ok()) return Content::kUnknown;
  options.recover = true;
  return OpenAndRecognise(BorrowBytes(*head), options).value_or(OpenedInput()).content;
}

std::optional<bool> HoldsSelfProfile(const Source& file) {
  const absl::StatusOr<std::string> head = HeadOf(file, kCompressionMagicBytes);
  if (!head.ok() || CompressionOfBytes(*head) != Compression::kNone) return std::nullopt;
  return measureme::StartsAsProfile(*head, file);
}

}  // namespace perfkit
