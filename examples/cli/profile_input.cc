#include "profile_input.h"

#include "failure.h"
#include "input.h"

namespace perfkit::cli {

ProfileSet OpenProfiles(const std::vector<std::string>& names, const ReadOptions& options) {
  return Must(ProfileSet::OpenAll(Locate(names, options), options));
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
