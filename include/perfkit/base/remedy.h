// What the caller can change to get past an error. The message says the same for people.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace perfkit {

struct Remedy {
  // How the message refers to it, with the command's words as examples.
  enum class Form : uint8_t {
    kAdvice = 1,  // With a verb: "use --by item".
    kSetting,     // "raise it with --limit threads=N"
    kName,        // The option alone: "save it without --top".
    kTurnedOff,   // A flag that should be on, as it is now: "cannot go with --no-native".
    kOpenAsSet,   // No option: only a ProfileSet reads this input. The command has no words for it.
  };

  // As in perfkit.h, in lower case and without PERFKIT_OPTION_: "recover", "limits".
  std::string option;
  // Empty if it is the caller's to choose, or a flag to turn on. "false" turns a flag off. A word
  // in capitals stands for the caller's own, as in "unpacked_bytes=N".
  std::string value;
  Form form = Form::kSetting;
  // The bytes of the message that word it.
  size_t offset = 0;
  size_t length = 0;
};

// In the order of the message. One that quotes other errors has their remedies too.
std::vector<Remedy> RemediesOf(const absl::Status& status);

// A front end's words for a remedy.
using Wording = std::function<std::string(const Remedy&)>;

// A status's own message names options by their fields. This is that message in other words.
std::string MessageIn(const Wording& wording, const absl::Status& status);

// The command's wording, such as "use --recover". Diagnostics have it in every front end.
std::string AsFlag(const Remedy& remedy);

}  // namespace perfkit
