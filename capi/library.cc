// The library's version and features, and errors.
#include "boundary.h"

using namespace perfkit::capi;

namespace {

const char* LendField(const perfkit_error* error, std::string Failure::* field, size_t* length) {
  const Failure* failure = Peek(error);
  return LendText(failure != nullptr ? &(failure->*field) : nullptr, length);
}

int64_t Place(const perfkit_error* error, std::optional<uint64_t> perfkit::ErrorLocation::* field) {
  const Failure* failure = Peek(error);
  if (failure == nullptr || !(failure->location.*field)) return -1;
  return static_cast<int64_t>(*(failure->location.*field));
}

const Mention* MentionAt(const perfkit_error* error, size_t index) {
  const Failure* failure = Peek(error);
  return failure != nullptr && index < failure->mentions.size() ? &failure->mentions[index]
                                                                : nullptr;
}

}  // namespace

const char* perfkit_version() { return PERFKIT_VERSION; }

int32_t perfkit_has_feature(const char* name) {
  const std::string_view feature = name != nullptr ? name : "";
  if (feature == "network") return PERFKIT_HAS_NETWORK;
  if (feature == "drivers") return PERFKIT_HAS_DRIVERS;
  if (feature == "clang_traces") return PERFKIT_HAS_CLANG_TRACES;
  return 0;
}

perfkit_error* perfkit_error_new(perfkit_status status, const char* message) {
  perfkit_error* error = nullptr;
  Make(NAMED(&error), nullptr,
       [&] { return Failure{.status = status, .message = message != nullptr ? message : ""}; });
  return error;
}

void perfkit_error_free(perfkit_error* error) { Free(error); }

perfkit_status perfkit_error_status(const perfkit_error* error) {
  const Failure* failure = Peek(error);
  return failure != nullptr ? failure->status : PERFKIT_OK;
}

const char* perfkit_error_message(const perfkit_error* error, size_t* length) {
  return LendField(error, &Failure::message, length);
}

const char* perfkit_error_path(const perfkit_error* error, size_t* length) {
  const Failure* failure = Peek(error);
  return LendText(failure != nullptr ? &failure->location.path : nullptr, length);
}

int64_t perfkit_error_offset(const perfkit_error* error) {
  return Place(error, &perfkit::ErrorLocation::offset);
}

int64_t perfkit_error_line(const perfkit_error* error) {
  return Place(error, &perfkit::ErrorLocation::line);
}

const char* perfkit_error_reason(const perfkit_error* error, size_t* length) {
  return LendField(error, &Failure::reason, length);
}

int32_t perfkit_error_reason_number(const perfkit_error* error) {
  const Failure* failure = Peek(error);
  return failure != nullptr ? failure->reason_number : 0;
}

int32_t perfkit_error_remedy_form(const perfkit_error* error, size_t index) {
  const Mention* mention = MentionAt(error, index);
  return mention != nullptr ? mention->form : PERFKIT_REMEDY_NONE;
}

int32_t perfkit_error_remedy_option(const perfkit_error* error, size_t index) {
  const Mention* mention = MentionAt(error, index);
  return mention != nullptr ? mention->option : 0;
}

const char* perfkit_error_remedy_value(const perfkit_error* error, size_t index, size_t* length) {
  const Mention* mention = MentionAt(error, index);
  return LendText(mention != nullptr ? &mention->value : nullptr, length);
}

const char* perfkit_error_prose(const perfkit_error* error, size_t index, size_t* length) {
  const Failure* failure = Peek(error);
  if (failure == nullptr || index > failure->mentions.size()) return LendText(nullptr, length);
  return LendText(failure->prose.empty() ? &failure->message : &failure->prose[index], length);
}
