#include "commands/profile/summary_flags.h"

#include "profile_input.h"

namespace perfkit::cli {

void SummaryFlags::Declare(Arguments& arguments) {
  arguments.Choice("--by", options_.by,
                   {{"label", Grouping::kLabel},
                    {"item", Grouping::kItem},
                    {"module", Grouping::kModule},
                    {"crate", Grouping::kCrate},
                    {"thread", Grouping::kThread},
                    {"macro", Grouping::kMacro},
                    {"generic", Grouping::kGeneric},
                    {"header", Grouping::kHeader},
                    {"template", Grouping::kTemplate},
                    {"file", Grouping::kFile}},
                   "What the rows are; the last three are for clang, and rustc's item, module and "
                   "generic need `record --items`");
  arguments.Flag("--own", options_.own, "Take only your own crates or files, and no dependencies");
  arguments.Option("--crate", "NAME", options_.crates,
                   "Take only this crate, package, file or target");
  read_.Declare(arguments);
}

Summary SummaryFlags::Summarize(const std::vector<std::string>& inputs,
                                const Console& console) const {
  return Must(perfkit::Summarize(OpenProfiles(inputs, read_.Options(console)), Options(console)));
}

std::vector<Summary> SummaryFlags::SummarizeRuns(const std::vector<std::string>& inputs,
                                                 const Console& console) const {
  const auto open = [&](size_t at) { return OpenProfiles({inputs[at]}, read_.Options(console)); };
  return Must(SummarizeSeparateRuns(inputs.size(), open, Options(console)));
}

SummarizeOptions SummaryFlags::Options(const Console& console) const {
  SummarizeOptions options = options_;
  options.threads = read_.threads();
  options.monitor = console.monitor();
  return options;
}

}  // namespace perfkit::cli
