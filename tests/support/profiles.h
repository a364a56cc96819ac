// Profiles spelled out in a test.
#pragma once

#include <functional>
#include <string>

#include "perfkit/parsers/profile.h"
#include "perfkit/parsers/profile_writer.h"
#include "support/status.h"

namespace perfkit::test {

using Script = std::function<void(ProfileWriter&)>;

inline std::string ProfileBytes(const Script& script, const ProfileWriterOptions& options = {}) {
  StringSink sink;
  ProfileWriter writer(sink, options);
  script(writer);
  EXPECT_OK(writer.Finish());
  return sink.Take();
}

inline Profile MakeProfile(const Script& script, const ProfileWriterOptions& options = {}) {
  return Ok(Profile::Read(OwnBytes(ProfileBytes(script, options), "test.mm_profdata")));
}

// "inner" has self time 30, and "outer" 70.
inline void InnerAndOuter(ProfileWriter& writer) {
  writer.Interval("Query", "inner", 0, 20, 50);
  writer.Interval("Query", "outer", 0, 0, 100);
}

inline Counter InstructionCounter() {
  return {.name = "instructions:u", .units = {{"instructions", 1}}};
}

}  // namespace perfkit::test
