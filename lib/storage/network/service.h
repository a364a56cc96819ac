// A server of objects. It turns calls into requests, and repeats those that fail for now.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/storage/open_store.h"
#include "storage/network/http.h"
#include "storage/network/reply.h"

namespace perfkit::storage {

using Query = std::map<std::string, std::string>;

struct Call {
  std::string key;  // Empty for the bucket itself.
  Query query;
  // Without its URL. If it has no `on_progress`, the monitor is only checked.
  Request request;
  Monitor monitor;
};

// Safe from many threads.
class Service {
 public:
  explicit Service(const StoreOptions& options);
  virtual ~Service() = default;

  // For messages. It holds no secret.
  virtual std::string Locate(std::string_view key) const = 0;
  // Whether the answer to a read means "not stored".
  bool MeansAbsent(const Reply& reply) const;

  // The first reply that repeating would not change, done or not. An error when the attempts run
  // out first.
  absl::StatusOr<Reply> Send(const Call& call);
  // The same, but a reply that is not done is an error too.
  absl::StatusOr<Reply> Complete(const Call& call);

  // The error in a reply that is not done.
  absl::Status ErrorIn(const Reply& reply, std::string_view key) const;

 protected:
  virtual bool is_anonymous() const = 0;
  // Gives one attempt its URL, and any signature.
  virtual absl::Status Address(const Call& call, Request& request) const = 0;
  // Whether `reply` told of another place, where later attempts will now go.
  virtual bool Relocate(const Reply& /*reply*/) { return false; }

  // Keeps `secret` out of messages, even if a server echoes it. Call only while constructing.
  void Conceal(std::string_view secret);

 private:
  absl::StatusOr<Reply> Attempt(const Call& call);
  absl::Status Described(std::string_view key, const absl::Status& error) const;

  HttpClient http_;
  uint32_t attempts_;
  std::chrono::milliseconds retry_delay_;
  std::vector<std::string> secrets_;
};

// What the server `asked` for, up to a minute, and then a random share of `spread`, so that a fleet
// which failed together does not return together.
std::chrono::milliseconds RetryDelay(std::chrono::seconds asked, std::chrono::milliseconds spread);

// "a=1&b=", in the form that is signed.
std::string EncodeQuery(const Query& query);

}  // namespace perfkit::storage
