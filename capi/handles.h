// The handles that hold one of the library's values, and that several areas pass between them.
#pragma once

#include "boundary.h"
#include "perfkit/analysis/result.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile_set.h"

struct perfkit_profile : perfkit::capi::Handle<perfkit::Profile> {
  using Handle::Handle;
};

struct perfkit_set : perfkit::capi::Handle<perfkit::ProfileSet> {
  using Handle::Handle;
};

struct perfkit_summary : perfkit::capi::Handle<perfkit::Kept<perfkit::Summary>> {
  using Handle::Handle;
};

struct perfkit_costs : perfkit::capi::Handle<perfkit::Kept<perfkit::CostProfile>> {
  using Handle::Handle;
};
