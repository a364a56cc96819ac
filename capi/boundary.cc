#include "boundary.h"

#include <algorithm>
#include <array>
#include <exception>
#include <new>

#include "absl/strings/ascii.h"
#include "option_table.h"
#include "perfkit/base/remedy.h"

namespace perfkit::capi {
namespace {

using Code = absl::StatusCode;
using CodePair = std::pair<Code, perfkit_status>;

constexpr auto kCodes = std::to_array<CodePair>({
    {Code::kOk, PERFKIT_OK},
    {Code::kInvalidArgument, PERFKIT_INVALID_ARGUMENT},
    {Code::kNotFound, PERFKIT_NOT_FOUND},
    {Code::kDataLoss, PERFKIT_DATA_LOSS},
    {Code::kFailedPrecondition, PERFKIT_FAILED_PRECONDITION},
    {Code::kResourceExhausted, PERFKIT_RESOURCE_EXHAUSTED},
    {Code::kCancelled, PERFKIT_CANCELLED},
    {Code::kPermissionDenied, PERFKIT_PERMISSION_DENIED},
    {Code::kUnauthenticated, PERFKIT_PERMISSION_DENIED},
    {Code::kUnavailable, PERFKIT_UNAVAILABLE},
    {Code::kDeadlineExceeded, PERFKIT_TIMED_OUT},
    {Code::kUnimplemented, PERFKIT_NOT_BUILT_IN},
    {Code::kOutOfRange, PERFKIT_INVALID_ARGUMENT},
});

struct Thrown : std::exception {
  explicit Thrown(Failure thrown) : failure(std::move(thrown)) {}

  Failure failure;
};

Failure CurrentFailure(const std::string& function) {
  try {
    throw;
  } catch (Thrown& thrown) {
    if (thrown.failure.blames_caller) thrown.failure.message.insert(0, function + ": ");
    return std::move(thrown.failure);
  } catch (const std::bad_alloc&) {
    return {.status = PERFKIT_OUT_OF_MEMORY, .message = function + ": out of memory"};
  } catch (const std::exception& exception) {
    return {.message = function + ": " + exception.what()};
  } catch (...) {
    return {.message = function + ": a callback threw an exception"};
  }
}

int32_t FormOf(Remedy::Form form) {
  switch (form) {
    case Remedy::Form::kAdvice: return PERFKIT_REMEDY_ADVICE;
    case Remedy::Form::kSetting: return PERFKIT_REMEDY_SETTING;
    case Remedy::Form::kName: return PERFKIT_REMEDY_NAME;
    case Remedy::Form::kTurnedOff: return PERFKIT_REMEDY_TURNED_OFF;
    case Remedy::Form::kOpenAsSet: return PERFKIT_REMEDY_OPEN_AS_SET;
  }
  return PERFKIT_REMEDY_NAME;
}

std::string AsConstant(const Mention& mention) {
  const auto* entry = std::ranges::find(kOptionTable, mention.option, &OptionEntry::option);
  if (entry == kOptionTable.end()) return "";
  const std::string name = "PERFKIT_OPTION_" + absl::AsciiStrToUpper(std::string(entry->name));
  if (mention.form == PERFKIT_REMEDY_TURNED_OFF) return name + " off";
  const std::string verb = mention.form == PERFKIT_REMEDY_ADVICE ? "set " : "";
  if (mention.form == PERFKIT_REMEDY_NAME || mention.value.empty()) return verb + name;
  return entry->type == OptionType::kList ? verb + mention.value + " in " + name
                                          : verb + name + " = " + mention.value;
}

}  // namespace

void Failure::Say(std::string_view text) {
  message += text;
  prose.resize(mentions.size() + 1);
  prose.back() += text;
}

void Failure::Say(Mention mention) {
  message += AsConstant(mention);
  mentions.push_back(std::move(mention));
  prose.resize(mentions.size() + 1);
}

Failure ToFailure(const absl::Status& status) {
  const auto known = std::ranges::find(kCodes, status.code(), &CodePair::first);
  Failure failure{.status = known == kCodes.end() ? PERFKIT_FAILED : known->second,
                  .location = LocationOf(status)};
  const std::string message(status.message());
  size_t done = 0;
  for (const Remedy& remedy : RemediesOf(status)) {
    const auto* entry = std::ranges::find(kOptionTable, remedy.option, &OptionEntry::name);
    Mention mention(entry == kOptionTable.end() ? 0 : entry->option);
    mention.form = FormOf(remedy.form);
    mention.value = remedy.value;
    failure.Say(message.substr(done, remedy.offset - done));
    failure.Say(std::move(mention));
    done = remedy.offset + remedy.length;
  }
  failure.Say(message.substr(done));
  return failure;
}

absl::Status ToStatus(perfkit_status status, const std::string& message) {
  const auto known = std::ranges::find(kCodes, status, &CodePair::second);
  return {known == kCodes.end() ? Code::kUnknown : known->first, message};
}

void Fail(Failure failure) { throw Thrown(std::move(failure)); }

void WrongArgument(std::string_view name, std::string_view problem) {
  WrongCall("`", name, "` ", problem);
}

std::shared_ptr<void> OwnContext(void* context, perfkit_destroy_fn destroy) {
  return {context, [destroy](void* owned) {
            if (destroy != nullptr) destroy(owned);
          }};
}

std::vector<std::string> Texts(size_t count, const char* const* texts, std::string_view name) {
  std::vector<std::string> copies;
  for (const char* text : Items(count, texts, name)) {
    copies.emplace_back(
        NotNull(text, std::string(name) + "[" + std::to_string(copies.size()) + "]"));
  }
  return copies;
}

void CheckStructSize(size_t size, size_t least, std::string_view name) {
  constexpr size_t kLargestPlausible = 4096;
  if (size < least || size > kLargestPlausible) {
    WrongCall("set `", name, "->size` to the size of the struct, not to ", std::to_string(size));
  }
}

void RefuseUnknownFields(const void* fields, size_t size, size_t known, std::string_view name) {
  const std::string_view bytes(static_cast<const char*>(fields), size);
  if (bytes.find_first_not_of('\0', known) != std::string_view::npos) {
    WrongArgument(name, "sets a field that perfkit " PERFKIT_VERSION " lacks");
  }
}

const char* LendText(const std::string* text, size_t* length) noexcept {
  if (length != nullptr) *length = text != nullptr ? text->size() : 0;
  return text != nullptr ? text->c_str() : "";
}

perfkit_status ReportException(const char* function, perfkit_error** error) noexcept {
  try {
    Failure failure = CurrentFailure(function);
    const perfkit_status status = failure.status;
    if (error != nullptr) *error = new perfkit_error(std::move(failure));
    return status;
  } catch (...) {
    return PERFKIT_OUT_OF_MEMORY;
  }
}

}  // namespace perfkit::capi
