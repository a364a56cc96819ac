#include "storage/network/http.h"

#include <unistd.h>

#include <mutex>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "base/io/sigpipe_guard.h"
#include "base/status.h"
#include "storage/network/curl.h"
#include "storage/network/exchange.h"

namespace perfkit::storage {

// Idle handles, each with the connections that it has opened.
class HttpClient::Pool {
 public:
  ~Pool() {
    ForgetAfterFork();
    const SigpipeGuard guard;  // Closing a TLS connection writes to it.
    for (CURL* handle : idle_) curl_->curl_easy_cleanup(handle);
  }

  // Null if libcurl cannot make one.
  CURL* Take(const Curl& curl) {
    const std::scoped_lock lock(mutex_);
    curl_ = &curl;
    ForgetAfterFork();
    if (idle_.empty()) return curl.curl_easy_init();
    CURL* handle = idle_.back();
    idle_.pop_back();
    return handle;
  }

  void Return(CURL* handle) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(handle);
  }

 private:
  // A forked child must neither use nor close the connections that it shares with its parent.
  void ForgetAfterFork() {
    if (std::exchange(owner_, getpid()) != getpid()) idle_.clear();
  }

  std::mutex mutex_;
  const Curl* curl_ = nullptr;
  pid_t owner_ = getpid();
  std::vector<CURL*> idle_;
};

std::string_view Response::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::string_view() : found->second;
}

HttpClient::HttpClient(StoreOptions options)
    : options_(std::move(options)), pool_(std::make_unique<Pool>()) {}

HttpClient::~HttpClient() = default;

absl::StatusOr<Response> HttpClient::Send(const Request& request) {
  ASSIGN_OR_RETURN(const Curl* curl, Load<Curl>());
  CURL* handle = pool_->Take(*curl);
  if (handle == nullptr) return MachineFault(FailedPrecondition("libcurl cannot start"));
  const absl::Cleanup give_back = [&] { pool_->Return(handle); };
  const SigpipeGuard guard;
  return RunExchange(*curl, handle, options_, request);
}

}  // namespace perfkit::storage
