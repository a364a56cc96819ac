// One HTTP exchange at a time, over kept connections.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/storage/open_store.h"
#include "storage/network/byte_range.h"
#include "storage/url.h"

namespace perfkit::storage {

// Names are in lower case.
using Headers = std::map<std::string, std::string>;

struct Response {
  bool is_success() const { return status >= 200 && status < 300; }
  // Empty when the header is missing.
  std::string_view header(const std::string& name) const;

  int status = 0;
  Headers headers;
  std::string body;
  // How long the server asks to be left alone. Negative for a date that has passed.
  std::chrono::seconds retry_after{};
};

// Takes the body of a successful response as it arrives.
class Receiver {
 public:
  virtual ~Receiver() = default;

  // What to add to the next request, given what has arrived so far.
  virtual Headers NextHeaders() const = 0;
  // Called once per successful response, before its body.
  virtual absl::Status Start(const Response& response) = 0;
  virtual absl::Status Write(std::string_view bytes) = 0;
};

struct Request {
  std::string method = "GET";
  WebUrl url;
  Headers headers;
  ByteRange body;
  // Only for a request that has no secret in its headers. Never from https to http.
  bool follows_redirects = false;
  Receiver* receiver = nullptr;
  // Without a receiver, this much of the body is kept and the rest is not awaited.
  size_t most_kept_bytes = size_t{16} << 20;
  // Called often, with the bytes sent so far. An error ends the exchange.
  std::function<absl::Status(uint64_t)> on_progress;
};

// Safe from many threads.
class HttpClient {
 public:
  explicit HttpClient(StoreOptions options);
  ~HttpClient();

  // A response of any status is a success here. A fault of the network that may pass is
  // kUnavailable.
  absl::StatusOr<Response> Send(const Request& request);

 private:
  class Pool;

  StoreOptions options_;
  std::unique_ptr<Pool> pool_;
};

}  // namespace perfkit::storage
