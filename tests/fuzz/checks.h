// What must hold whatever the input. A check that fails aborts, which is how libFuzzer hears of it.
#pragma once

#include <functional>
#include <source_location>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/sink.h"

namespace perfkit::fuzz {

// Each target defines this.
void TestOneInput(std::string_view input);

// Low enough for a small input to reach, and for no input to take long.
inline constexpr Limits kSmallLimits = {.unpacked_bytes = 1 << 20,
                                        .string_bytes = 1 << 16,
                                        .label_bytes = 1 << 18,
                                        .nesting_depth = 50,
                                        .threads = 20,
                                        .line_bytes = 2000};

using Place = std::source_location;

void Require(bool holds, std::string_view detail = {}, Place place = Place::current());
void Must(const absl::Status& status, Place place = Place::current());

template <typename T>
T Must(absl::StatusOr<T> result, Place place = Place::current()) {
  Must(result.status(), place);
  return *std::move(result);
}

// Whether `status` is OK. An error must blame the input, and say something.
bool Accepted(const absl::Status& status, Place place = Place::current());

// What `write` writes. It must succeed, and give UTF-8 or JSON.
using Writer = std::function<absl::Status(Sink&)>;
std::string WrittenText(const Writer& write, Place place = Place::current());
std::string WrittenJson(const Writer& write, Place place = Place::current());

}  // namespace perfkit::fuzz
