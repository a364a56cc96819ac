#include "analysis/events/argument_column.h"

#include <string>
#include <vector>

#include "parsers/events/records.h"
#include "perfkit/parsers/event_reader.h"
#include "support/environment.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

std::string Joined(const Event& event) {
  std::string joined;
  for (const std::string_view argument : event.arguments) {
    joined.append(joined.empty() ? "" : ", ").append(argument);
  }
  return joined;
}

// A recording, since only rustc writes virtual ids, which are remembered apart from the others.
TEST(ArgumentColumn, StaysRightAfterItForgetsItsTexts) {
  constexpr uint64_t kBatchRows = 500;
  const Profile profile = Ok(Profile::Open(SourcePath("examples/demo/recording.mm_profdata.xz")));
  ArgumentColumn column(profile.store(), /*most_remembered_bytes=*/1000);
  events::RecordCursor records(profile.store());
  EventReader events(profile);

  // The second round asks for the very ids that were forgotten.
  for (const uint64_t first : {10'000, 20'000, 10'000, 20'000}) {
    std::vector<uint32_t> indexes;
    indexes.reserve(kBatchRows);
    for (uint64_t row = 0; row < kBatchRows; ++row) {
      indexes.push_back(column.IndexOf(Ok(records.Read(first + row)).event_id));
    }
    const auto dictionary = column.TakeDictionary();
    ASSERT_GT(dictionary->size(), 20U);
    for (uint64_t row = 0; row < kBatchRows; ++row) {
      ASSERT_EQ(dictionary->at(indexes[row]), Joined(Ok(events.Read(first + row))));
    }
  }
  EXPECT_OK(column.status());
}

}  // namespace
}  // namespace perfkit::test
