#include "perfkit/model/crate.h"

namespace perfkit {

std::string Crate::Label() const {
  std::string label = name;
  if (!version.empty()) label += " " + version;
  if (!role.empty()) label += " (" + role + ")";
  return label;
}

}  // namespace perfkit
