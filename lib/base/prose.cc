#include "base/prose.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/str_split.h"

namespace perfkit {
namespace {

using Form = Remedy::Form;

// A line for each remedy: its form, offset, length, option and value, with a tab between them.
constexpr const char* kRemediesKey = "perfkit/remedies";

Remedy RemedyOf(Form form, std::string_view option, std::string_view value) {
  return {.option = std::string(option), .value = std::string(value), .form = form};
}

std::string AsField(const Remedy& remedy) {
  if (remedy.form == Form::kOpenAsSet) return "";
  const std::string field = Cat("`", remedy.option, "`");
  if (remedy.form == Form::kTurnedOff) return Cat(field, " off");
  const std::string_view verb = remedy.form == Form::kAdvice ? "set " : "";
  if (remedy.form == Form::kName || remedy.value.empty()) return Cat(verb, field);
  return remedy.value.find('=') == std::string::npos ? Cat(verb, field, " = ", remedy.value)
                                                     : Cat(verb, remedy.value, " in ", field);
}

}  // namespace

namespace remedy {
Remedy Use(std::string_view option, std::string_view value) {
  return RemedyOf(Form::kAdvice, option, value);
}
Remedy With(std::string_view option, std::string_view value) {
  return RemedyOf(Form::kSetting, option, value);
}
Remedy Named(std::string_view option, std::string_view value) {
  return RemedyOf(Form::kName, option, value);
}
Remedy TurnedOff(std::string_view option) { return RemedyOf(Form::kTurnedOff, option, ""); }
Remedy OpenAsSet() { return RemedyOf(Form::kOpenAsSet, "", ""); }
}  // namespace remedy

std::string AsFlag(const Remedy& remedy) {
  if (remedy.form == Form::kOpenAsSet) return "";
  constexpr auto kOtherNames = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"limits", "limit"},
      {"parents", "parent"},
      {"shell_text", "shell"},
      {"skipped_children", "skip-child"},
      {"variables", "set"},
  });
  std::string flag = remedy.option;
  for (const auto& [option, name] : kOtherNames) {
    if (option == remedy.option) flag = name;
  }
  std::ranges::replace(flag, '_', '-');
  const bool has_value = remedy.form != Form::kName && !remedy.value.empty();
  return Cat(remedy.form == Form::kAdvice ? "use --" : "--",
             remedy.form == Form::kTurnedOff ? "no-" : "", flag,
             has_value ? Cat(" ", remedy.value) : "");
}

std::vector<Remedy> RemediesOf(const absl::Status& status) {
  return Prose(status).In(AsField).remedies;
}

std::string MessageIn(const Wording& wording, const absl::Status& status) {
  return Prose(status).In(wording).text;
}

Prose Prose::From(const Wording& wording, const Worded& worded) {
  const std::string_view text = worded.text;
  Prose prose;
  size_t done = 0;
  for (const Remedy& remedy : worded.remedies) {
    if (remedy.offset < done || remedy.offset > text.size()) continue;
    const std::string_view words = text.substr(remedy.offset, remedy.length);
    if (words != wording(remedy)) continue;
    prose += Prose(text.substr(done, remedy.offset - done), remedy);
    done = remedy.offset + words.size();
  }
  return prose += text.substr(done);
}

Prose::Worded Prose::In(const Wording& wording) const {
  Worded worded{.remedies = remedies_};
  size_t done = 0;
  for (Remedy& remedy : worded.remedies) {
    worded.text.append(text_, done, remedy.offset - done);
    done = std::exchange(remedy.offset, worded.text.size());
    worded.text += wording(remedy);
    remedy.length = worded.text.size() - remedy.offset;
  }
  worded.text.append(text_, done);
  return worded;
}

absl::Status Prose::ToStatus(absl::StatusCode code) const {
  const Worded worded = In(AsField);
  absl::Status status(code, worded.text);
  std::string lines;
  for (const Remedy& each : worded.remedies) {
    lines += Cat(static_cast<int>(each.form), "\t", each.offset, "\t", each.length, "\t",
                 each.option, "\t", each.value, "\n");
  }
  if (!lines.empty()) status.SetPayload(kRemediesKey, absl::Cord(ToAbsl(lines)));
  return status;
}

absl::Status Prose::ToStatusLike(const absl::Status& status) const {
  absl::Status made = ToStatus(status.code());
  status.ForEachPayload([&](absl::string_view key, const absl::Cord& value) {
    if (key != kRemediesKey) made.SetPayload(key, value);
  });
  return made;
}

Prose Prose::Replacing(std::string_view option, std::string_view words) const {
  Prose replaced;
  size_t done = 0;
  for (const Remedy& each : remedies_) {
    replaced += text_.substr(done, each.offset - done);
    replaced += each.option == option ? Prose(words) : Prose(each);
    done = each.offset;
  }
  return replaced += text_.substr(done);
}

Prose Prose::WithoutAdvice(std::string_view option) && {
  if (!remedies_.empty() && remedies_.back().option == option) {
    text_.resize(std::min(text_.rfind("; ", remedies_.back().offset), text_.size()));
    remedies_.pop_back();
  }
  return std::move(*this);
}

void Prose::Append(const absl::AlphaNum& text) { absl::StrAppend(&text_, text); }

void Prose::Append(const Remedy& remedy) { remedies_.emplace_back(remedy).offset = text_.size(); }

void Prose::Append(const Prose& prose) {
  for (const Remedy& remedy : prose.remedies_) {
    remedies_.emplace_back(remedy).offset += text_.size();
  }
  text_ += prose.text_;
}

void Prose::Append(const absl::Status& status) {
  Worded worded{.text = std::string(status.message())};
  const std::string lines(status.GetPayload(kRemediesKey).value_or(absl::Cord()));
  for (const absl::string_view line : absl::StrSplit(lines, '\n')) {
    const std::vector<std::string> fields = absl::StrSplit(line, '\t');
    if (fields.size() != 5) continue;
    const auto number = [&](size_t at) { return ParseNumber<size_t>(fields[at]).value_or(0); };
    worded.remedies.push_back(
        {fields[3], fields[4], static_cast<Form>(number(0)), number(1), number(2)});
  }
  Append(From(AsField, worded));
}

}  // namespace perfkit
