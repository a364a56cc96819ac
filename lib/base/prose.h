// The text of an error or a diagnostic, with its remedies kept as data until a front end words
// them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "base/text/text.h"
#include "perfkit/base/remedy.h"

namespace perfkit {

// A message names an option through one of these, and never by its flag. See Remedy::Form.
namespace remedy {
Remedy Use(std::string_view option, std::string_view value = "");
Remedy With(std::string_view option, std::string_view value = "");
Remedy Named(std::string_view option, std::string_view value = "");
Remedy TurnedOff(std::string_view option);
Remedy OpenAsSet();
}  // namespace remedy

class Prose {
 public:
  // A text in one wording, and where each remedy stands in it.
  struct Worded {
    std::string text;
    std::vector<Remedy> remedies;
  };

  // Joins what Cat takes, remedies, other prose, and the messages of statuses.
  template <typename... Parts>
  explicit Prose(const Parts&... parts) {
    (Append(ToStrCatPiece(parts)), ...);
  }

  // The inverse of In. Words that were edited since stay as plain text.
  static Prose From(const Wording& wording, const Worded& worded);
  Worded In(const Wording& wording) const;

  absl::Status ToStatus(absl::StatusCode code) const;
  // With the code and location of `status`.
  absl::Status ToStatusLike(const absl::Status& status) const;

  template <typename Part>
  Prose& operator+=(const Part& part) {
    Append(ToStrCatPiece(part));
    return *this;
  }

  // Puts plain words in place of each remedy that has this option.
  Prose Replacing(std::string_view option, std::string_view words) const;

  // If the last remedy has this option, drops all from the "; " in front of it.
  Prose WithoutAdvice(std::string_view option) &&;

 private:
  void Append(const absl::AlphaNum& text);
  void Append(const Remedy& remedy);
  void Append(const Prose& prose);
  void Append(const absl::Status& status);

  // Each remedy has its offset in `text_`, and takes no room there.
  std::string text_;
  std::vector<Remedy> remedies_;
};

}  // namespace perfkit
