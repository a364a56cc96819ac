// What the functions that reach a store share.
#pragma once

#include "options.h"
#include "perfkit/storage/open_store.h"
#include "perfkit/storage/profile_store.h"

namespace perfkit::capi {

struct Store {
  ProfileStore profiles;
  bool public_read = false;
};

struct Id {
  ProfileId parts;
  std::string key;
};

// [store]
StoreOptions StoreOptionsFor(std::string_view location, const Settings& settings);

// Must, for the status of opening `location`: it tells a build without the network stores apart.
void MustReach(std::string_view location, const absl::Status& status);

}  // namespace perfkit::capi

struct perfkit_store : perfkit::capi::Handle<perfkit::capi::Store> {
  using Handle::Handle;
};

struct perfkit_id : perfkit::capi::Handle<perfkit::capi::Id> {
  using Handle::Handle;
};
