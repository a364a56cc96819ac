// The arguments that the store commands share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "arguments.h"
#include "perfkit/storage/open_store.h"
#include "perfkit/storage/profile_store.h"

namespace perfkit::cli {

// STORE, and the options that override the environment's way to reach it.
class StoreFlags {
 public:
  void Declare(Arguments& arguments);
  // For a command that has no default store.
  void DeclareRequired(Arguments& arguments);
  // For a command that writes.
  void DeclareWriting(Arguments& arguments);

  // For a command whose STORE and FILE are told apart only by their number: takes what was given as
  // STORE, and leaves the default store.
  std::optional<std::string> TakeLocation();

  std::shared_ptr<BlobStore> OpenBlobs(const Monitor& monitor);
  ProfileStore Open(const Monitor& monitor);

  // A self-profile to store. A URL is reached with the same options as the store.
  SharedSource OpenProfile(const std::string& name, const ReadOptions& options) const;

  // Throws the Failure for an id that `store` does not have.
  [[noreturn]] void Lacks(const ProfileStore& store, const ProfileId& id) const;

 private:
  void DeclareReaching(Arguments& arguments);
  std::string Location() const { return location_.value_or(std::string(kDefaultStore)); }
  StoreOptions Options(const std::string& location, const Monitor& monitor) const;

  std::optional<std::string> location_;
  std::optional<std::string> endpoint_;
  std::optional<std::string> region_;
  std::optional<bool> path_style_;
  bool anonymous_ = false;
  std::optional<double> timeout_seconds_;
  std::optional<std::string> storage_class_;
  std::optional<uint64_t> part_bytes_;
  ProfileStoreOptions profile_options_;
  StoreOptions opened_with_;
};

// KEY.
class IdFlags {
 public:
  void Declare(Arguments& arguments);
  ProfileId Id() const;

 private:
  ProfileId id_;
  std::optional<uint64_t> collection_;
  std::optional<std::string> target_;
  std::optional<CodegenBackend> backend_;
  std::optional<uint32_t> frontend_threads_;
};

}  // namespace perfkit::cli
