// What a response means, by S3's rules.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "storage/network/http.h"

namespace perfkit::storage {

struct Reply : Response {
  // Finds an error in the body of a failure, or of a POST: those can fail after sending "200 OK".
  static Reply From(Response response, std::string_view method);

  bool is_done() const { return is_success() && code.empty(); }
  // The object is there, but cannot be read until it is restored.
  bool is_archived() const { return code == "InvalidObjectState"; }
  // Whether the same request may succeed later.
  bool may_pass() const;
  // For a reply that is not done: what the server said, and what to do about it.
  absl::Status ToError(bool was_anonymous) const;

  // Why the body could not be looked at, so that nothing may be concluded from it.
  absl::Status unread;
  std::string code;  // Such as "NoSuchKey".
  std::string message;
  std::string region;  // Where the bucket is, if the server said.
};

}  // namespace perfkit::storage
