// `perfkit record`, which exists only in a build with the drivers.
#pragma once

#include "command.h"

namespace perfkit::cli {

CommandInfo RecordInfo();

}  // namespace perfkit::cli
