#include "profile_input.h"

#include "failure.h"
#include "input.h"

namespace perfkit::cli {

ProfileSet OpenProfiles(const std::vector<std::string>& names, const ReadOptions& options) {
  ProfileSet profiles(options);
  for (const std::string& name : names) {
    std::error_code absent;
    if (name != "-" && std::filesystem::exists(CompleteProfilePath(name), absent)) {
      Must(profiles.AddPath(name));
    } else {
      profiles.Add(Must(OpenInput(name, options)));
    }
  }
  return profiles;
}

Profile OpenOneProfile(const std::string& name, const ReadOptions& options) {
  const ProfileSet profiles = OpenProfiles({name}, options);
  if (profiles.size() > 1) {
    WrongCall(name + " holds " + std::to_string(profiles.size()) + " profiles; name one, such as " +
              profiles.NameOf(0));
  }
  return Must(profiles.OpenProfile(0, options.monitor));
}

}  // namespace perfkit::cli
