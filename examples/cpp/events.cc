// Counts a profile's events by kind.
//
//   events PROFILE

#include <iostream>
#include <map>
#include <string>

#include "fail.h"
#include "perfkit/parsers/event_reader.h"

int main(int argc, char** argv) {
  if (argc != 2) return Fail(absl::InvalidArgumentError("usage: events PROFILE"));

  const auto profile = perfkit::Profile::Open(argv[1]);
  if (!profile.ok()) return Fail(profile.status());
  std::map<std::string, uint64_t> counts;
  const absl::Status read = perfkit::ForEachEvent(*profile, perfkit::EventOrder::kForwards,
                                                  [&](const perfkit::Event& event) {
                                                    ++counts[std::string(event.kind)];
                                                    return true;
                                                  });
  if (!read.ok()) return Fail(read);

  for (const auto& [kind, count] : counts) std::cout << count << "\t" << kind << "\n";
  return 0;
}
