#include "analysis/summary/subject_frames.h"

#include "base/text/path_text.h"

namespace perfkit {

uint32_t SubjectFrames::FrameOf(const Interval& interval) {
  const uint32_t label = interval.name.label();
  const std::string& text = labels_->texts()[label];
  const Subject subject = rules_->facts_of(text).subject;
  // The passes of all functions add up, which shows the costly ones.
  if (subject == Subject::kNothing || subject == Subject::kSymbol) return label;
  const auto arguments = strings_.Arguments(interval.event_id);
  if (arguments.empty()) return label;
  if (subject == Subject::kHeader) return labels_->NumberOf(NormalPath(arguments[0]));
  const std::optional<NamedItem> item = rules_->item_in(subject, arguments[0]);
  return item ? labels_->NumberOf(Cat(text, " ", item->family)) : label;
}

}  // namespace perfkit
