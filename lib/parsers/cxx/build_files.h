// The files in which people describe a C or C++ build.
#pragma once

#include "model/recorded_build.h"

namespace perfkit::cxx {

// Gives each step without a location the line that most likely asks for it, if any names it.
void LocateInBuildFiles(RecordedBuild& build);

}  // namespace perfkit::cxx
