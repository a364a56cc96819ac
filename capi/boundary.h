// What every function of the C ABI shares. Inside the layer a failure is an exception, so that each
// function reads as a straight line; Guard, at the edge, turns every exception into a status.
#pragma once

#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/error_location.h"
#include "perfkit/config.h"

#pragma GCC visibility push(default)
#include "perfkit/perfkit.h"
#pragma GCC visibility pop

// An argument with its name, for the message that refuses it.
#define NAMED(argument) argument, #argument

namespace perfkit::capi {

// ---- Failing ----

// An option that a message names. perfkit.h explains the fields, as those of a remedy.
struct Mention {
  explicit Mention(int32_t named) : option(named) {}

  int32_t option;
  int32_t form = PERFKIT_REMEDY_NAME;
  std::string value;
};

struct Failure {
  // These add to the message, and to the same in parts.
  void Say(std::string_view text);
  void Say(Mention mention);

  perfkit_status status = PERFKIT_FAILED;
  std::string message;
  bool blames_caller = false;  // The message is then led by the function's name.
  ErrorLocation location;
  std::string reason;
  int32_t reason_number = 0;
  std::vector<Mention> mentions;
  std::vector<std::string> prose;  // Around the mentions. Empty if the message was set directly.
};

Failure ToFailure(const absl::Status& status);
absl::Status ToStatus(perfkit_status status, const std::string& message);

[[noreturn]] void Fail(Failure failure);
[[noreturn]] void WrongArgument(std::string_view name, std::string_view problem);

// Each part is text or a Mention.
template <typename... Parts>
[[noreturn]] void WrongCall(const Parts&... parts) {
  Failure failure{.status = PERFKIT_INVALID_ARGUMENT, .blames_caller = true};
  (failure.Say(parts), ...);
  Fail(std::move(failure));
}

inline void Must(const absl::Status& status) {
  if (!status.ok()) Fail(ToFailure(status));
}

template <typename T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

// ---- Handles ----

template <typename Value>
inline char tag_of = 0;

// Each C handle derives from one of these. A binding passes untyped pointers, so the tag tells one
// kind from another.
template <typename Value>
struct Handle {
  explicit Handle(Value held) : value(std::move(held)) {}

  static bool IsOne(const void* pointer) {
    const void* found = nullptr;
    if (pointer != nullptr) std::memcpy(static_cast<void*>(&found), pointer, sizeof found);
    return found == &tag_of<Value>;
  }

  const void* tag = &tag_of<Value>;
  Value value;
};

// The value behind a handle, or null for a null or wrong one.
template <typename H>
auto* Peek(H* handle) {
  return H::IsOne(handle) ? &handle->value : nullptr;
}

template <typename H>
void Free(H* handle) {
  if (H::IsOne(handle)) delete handle;
}

// Owns a callback's context, and destroys it even if this throws.
std::shared_ptr<void> OwnContext(void* context, perfkit_destroy_fn destroy);

// ---- Arguments ----

template <typename T>
T* NotNull(T* pointer, std::string_view name) {
  if (pointer == nullptr) WrongArgument(name, "is null");
  return pointer;
}

template <typename H>
auto& Use(H* handle, std::string_view name) {
  auto* value = Peek(NotNull(handle, name));
  if (value == nullptr) WrongArgument(name, "is a handle of another kind");
  return *value;
}

template <typename H>
auto UseIfGiven(const H* handle, std::string_view name) {
  return handle == nullptr ? std::nullopt : std::optional(Use(handle, name));
}

template <typename T>
std::span<T> Items(size_t count, T* items, std::string_view name) {
  return count == 0 ? std::span<T>() : std::span<T>(NotNull(items, name), count);
}

std::vector<std::string> Texts(size_t count, const char* const* texts, std::string_view name);

// Checks the leading `size` of a struct that the caller allocated, against that of ours.
void CheckStructSize(size_t size, size_t least, std::string_view name);

// A caller built against a later header may ask for something that this version would ignore.
void RefuseUnknownFields(const void* fields, size_t size, size_t known, std::string_view name);

// ---- Results ----

// Hands out `text`, or "" for null.
const char* LendText(const std::string* text, size_t* length) noexcept;

// Call inside a catch block.
perfkit_status ReportException(const char* function, perfkit_error** error) noexcept;

template <typename Body>
perfkit_status Guard(perfkit_error** error, const Body& body,
                     const char* function = __builtin_FUNCTION()) noexcept {
  if (error != nullptr) *error = nullptr;
  try {
    body();
    return PERFKIT_OK;
  } catch (...) {
    return ReportException(function, error);
  }
}

// Guard, for a body whose value goes to an out-parameter.
template <typename T, typename Body>
perfkit_status Give(T* out, std::string_view name, perfkit_error** error, const Body& body,
                    const char* function = __builtin_FUNCTION()) noexcept {
  if (out != nullptr) *out = T{};
  return Guard(
      error,
      [&] {
        NotNull(out, name);
        *out = body();
      },
      function);
}

// Give, for a body whose value becomes a new handle. An empty optional becomes null.
template <typename H, typename Body>
perfkit_status Make(H** out, std::string_view name, perfkit_error** error, const Body& body,
                    const char* function = __builtin_FUNCTION()) noexcept {
  const auto wrap = [&]() -> H* {
    std::optional<decltype(H::value)> value = body();
    // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): Guard catches it.
    return value ? new H(*std::move(value)) : nullptr;
  };
  return Give(out, name, error, wrap, function);
}

}  // namespace perfkit::capi

struct perfkit_error : perfkit::capi::Handle<perfkit::capi::Failure> {
  using Handle::Handle;
};
