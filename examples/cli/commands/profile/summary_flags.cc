#include "commands/profile/summary_flags.h"

#include <utility>

#include "profile_input.h"

namespace perfkit::cli {

void SummaryFlags::Declare(Arguments& arguments) {
  arguments.Choice("--by", options_.by,
                   {{"label", Grouping::kLabel},
                    {"item", Grouping::kItem},
                    {"module", Grouping::kModule},
                    {"crate", Grouping::kCrate},
                    {"thread", Grouping::kThread}},
                   "What the rows are; item and module need `record --items`");
  arguments.Option("--top", "N", top_,
                   "Show N rows, or all for 0 (default: 25; all in CSV and JSON)");
  arguments.Option("-j,--threads", "N", options_.threads,
                   "Read N profiles at once (default: one per core)");
  format_.Declare(arguments);
  read_.Declare(arguments);
}

Summary SummaryFlags::Summarize(const std::vector<std::string>& inputs,
                                const Console& console) const {
  return Must(perfkit::Summarize(OpenProfiles(inputs, read_.Options(console)), Options(console)));
}

std::vector<Summary> SummaryFlags::SummarizeRuns(const std::vector<std::string>& inputs,
                                                 const Console& console) const {
  std::vector<Summary> runs;
  for (const std::string& input : inputs) {
    const ProfileSet profiles = OpenProfiles({input}, read_.Options(console));
    for (Summary& run : Must(perfkit::SummarizeRuns(profiles, Options(console)))) {
      runs.push_back(std::move(run));
    }
  }
  return runs;
}

size_t SummaryFlags::top() const {
  constexpr size_t kScreenful = 25;
  const bool for_people =
      format_.format() == Format::kText || format_.format() == Format::kMarkdown;
  return top_.value_or(for_people ? kScreenful : 0);
}

void SummaryFlags::Print(Console& console, const std::function<Table()>& to_table,
                         const std::function<Document()>& describe,
                         const Writer& write_json) const {
  format_.Print(
      console,
      [&] { return format_.format() == Format::kCsv ? Document{{to_table()}} : describe(); },
      write_json);
}

SummarizeOptions SummaryFlags::Options(const Console& console) const {
  SummarizeOptions options = options_;
  options.monitor = console.monitor();
  return options;
}

}  // namespace perfkit::cli
