#include "storage/network/exchange.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <exception>
#include <new>
#include <utility>

#include "base/io/reading.h"
#include "base/status.h"
#include "perfkit/base/quantity.h"
#include "perfkit/config.h"

namespace perfkit::storage {
namespace {

using Clock = std::chrono::steady_clock;

constexpr long kBufferBytes = 256L << 10;
constexpr long kMostRedirects = 5;
constexpr size_t kMostHeaders = 1000;
// Below this, asking for leave to send a body costs more than sending it in vain.
constexpr uint64_t kLargeBodyBytes = uint64_t{1} << 20;

bool MayPass(CURLcode code) {
  constexpr std::array kPassing = {
      CURLE_COULDNT_CONNECT, CURLE_COULDNT_RESOLVE_HOST, CURLE_COULDNT_RESOLVE_PROXY,
      CURLE_GOT_NOTHING,     CURLE_OPERATION_TIMEDOUT,   CURLE_PARTIAL_FILE,
      CURLE_RECV_ERROR,      CURLE_SEND_ERROR,           CURLE_SSL_CONNECT_ERROR};
  return std::ranges::find(kPassing, code) != kPassing.end();
}

class Exchange {
 public:
  Exchange(const Curl& curl, CURL* handle, const StoreOptions& options, const Request& request)
      : curl_(&curl), handle_(handle), options_(&options), request_(&request) {}
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;

  ~Exchange() {
    curl_->curl_easy_reset(handle_);
    curl_->curl_slist_free_all(header_list_);
  }

  absl::StatusOr<Response> Run() {
    SetConnection();
    SetRequest();
    SetCallbacks();
    RETURN_IF_ERROR(stop_);
    const CURLcode code = curl_->curl_easy_perform(handle_);
    if (exception_) std::rethrow_exception(exception_);
    if (has_kept_enough_) return std::move(response_);
    RETURN_IF_ERROR(stop_);
    if (code == CURLE_OUT_OF_MEMORY) throw std::bad_alloc();
    if (code != CURLE_OK) return MachineFault(Explain(code));
    // Unless it has seen a length by then, libcurl takes this for a whole reply without a body.
    if (!has_all_headers_) return absl::UnavailableError("the reply is cut off in its headers");
    if (GoesToReceiver()) RETURN_IF_ERROR(TakeBody(""));  // An empty body has not started it yet.
    curl_off_t seconds = 0;
    (curl_->curl_easy_getinfo)(handle_, CURLINFO_RETRY_AFTER, &seconds);
    response_.retry_after = std::chrono::seconds(seconds);
    return std::move(response_);
  }

 private:
  template <typename Value>
  void Set(CURLoption option, Value value) {
    const CURLcode code = (curl_->curl_easy_setopt)(handle_, option, value);
    if (code == CURLE_OK) return;
    stop_.Update(FailedPrecondition("libcurl refuses its option ", static_cast<int>(option), ": ",
                                    curl_->curl_easy_strerror(code)));
  }

  void AddHeader(const std::string& line) {
    curl_slist* longer = curl_->curl_slist_append(header_list_, line.c_str());
    if (longer == nullptr) throw std::bad_alloc();
    header_list_ = longer;
  }

  void SetConnection() {
    Set(CURLOPT_NOSIGNAL, 1L);
    Set(CURLOPT_ERRORBUFFER, error_text_.data());
    Set(CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_1_1});
    Set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(options_->timeout.count()));
    Set(CURLOPT_TCP_KEEPALIVE, 1L);
    Set(CURLOPT_BUFFERSIZE, kBufferBytes);
    // Setting these, if only to nothing, keeps libcurl from reading the environment.
    Set(CURLOPT_PROXY, options_->proxy.c_str());
    Set(CURLOPT_NOPROXY, options_->no_proxy.c_str());
    Set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    if (!options_->ca_bundle.empty()) {
      Set(CURLOPT_CAINFO, options_->ca_bundle.c_str());
      Set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    }
  }

  void SetRequest() {
    Set(CURLOPT_URL, request_->url.ToString().c_str());
    Set(CURLOPT_CUSTOMREQUEST, request_->method.c_str());
    Set(CURLOPT_USERAGENT, "perfkit/" PERFKIT_VERSION);
    Set(CURLOPT_FOLLOWLOCATION, request_->follows_redirects ? 1L : 0L);
    Set(CURLOPT_MAXREDIRS, kMostRedirects);
    Set(CURLOPT_REDIR_PROTOCOLS,
        long{CURLPROTO_HTTPS | (request_->url.scheme == "http" ? CURLPROTO_HTTP : 0)});
    if (request_->method == "PUT" || request_->method == "POST") {
      Set(CURLOPT_UPLOAD, 1L);
      Set(CURLOPT_INFILESIZE_LARGE, static_cast<curl_off_t>(request_->body.size));
      if (request_->body.size < kLargeBodyBytes) AddHeader("Expect:");
    }
    for (const auto& [name, value] : request_->headers) AddHeader(Cat(name, ": ", value));
    Set(CURLOPT_HTTPHEADER, header_list_);
  }

  void SetCallbacks() {
    for (const CURLoption data : {CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_READDATA,
                                  CURLOPT_SEEKDATA, CURLOPT_XFERINFODATA}) {
      Set(data, this);
    }
    Set(CURLOPT_HEADERFUNCTION, &OnBytes<&Exchange::TakeHeader>);
    Set(CURLOPT_WRITEFUNCTION, &OnBytes<&Exchange::TakeBody>);
    Set(CURLOPT_READFUNCTION, &OnRead);
    Set(CURLOPT_SEEKFUNCTION, &OnSeek);
    Set(CURLOPT_XFERINFOFUNCTION, &OnTick);
    Set(CURLOPT_NOPROGRESS, 0L);
  }

  // Runs one step for libcurl, which is C and must see no exception. False ends the exchange.
  template <typename Step>
  bool Guarded(const Step& step) {
    try {
      if (stop_.ok() && !exception_) stop_ = step();
    } catch (...) {
      exception_ = std::current_exception();
    }
    return stop_.ok() && !exception_;
  }

  template <absl::Status (Exchange::*kTake)(std::string_view)>
  static size_t OnBytes(const char* bytes, size_t /*one*/, size_t count, Exchange* self) {
    self->last_movement_ = Clock::now();
    return self->Guarded([&] { return (self->*kTake)({bytes, count}); }) ? count : 0;
  }

  static size_t OnRead(char* room, size_t /*one*/, size_t capacity, Exchange* self) {
    const ByteRange& body = self->request_->body;
    const auto count = static_cast<size_t>(std::min<uint64_t>(capacity, body.size - self->sent_));
    const auto read = [&] {
      return ReadInto(*body.source, body.offset + self->sent_, {room, count});
    };
    if (count > 0 && !self->Guarded(read)) return CURL_READFUNC_ABORT;
    self->sent_ += count;
    self->last_movement_ = Clock::now();
    return count;
  }

  // libcurl starts again by itself when a kept connection turns out to be closed.
  static int OnSeek(Exchange* self, curl_off_t offset, int /*from_start*/) {
    self->sent_ = static_cast<uint64_t>(offset);
    return CURL_SEEKFUNC_OK;
  }

  static int OnTick(Exchange* self, curl_off_t /*to_receive*/, curl_off_t /*received*/,
                    curl_off_t /*to_send*/, curl_off_t /*sent*/) {
    return self->Guarded([&] { return self->Tick(); }) ? 0 : 1;
  }

  absl::Status Tick() const {
    if (Clock::now() - last_movement_ > options_->timeout) {
      const std::chrono::nanoseconds waited = options_->timeout;
      return absl::UnavailableError(Cat("nothing came from ", request_->url.host, " for ",
                                        FormatDuration(static_cast<uint64_t>(waited.count()))));
    }
    return request_->on_progress ? request_->on_progress(sent_) : absl::OkStatus();
  }

  absl::Status TakeHeader(std::string_view line) {
    if (++header_count_ > kMostHeaders) return DataLoss("the reply has too many headers");
    if (line.starts_with("HTTP/")) {
      // Whatever came before was "100 Continue" or a redirect.
      response_ = {.status = ParseNumber<int>(line.substr(line.find(' ') + 1, 3)).value_or(0)};
      has_all_headers_ = false;
    } else if (line == "\r\n" || line == "\n") {
      has_all_headers_ = response_.status >= 200;
    } else if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
      response_.headers[Lowercase(line.substr(0, colon))] = Trimmed(line.substr(colon + 1));
    }
    return absl::OkStatus();
  }

  bool GoesToReceiver() const { return request_->receiver != nullptr && response_.is_success(); }

  absl::Status TakeBody(std::string_view bytes) {
    if (GoesToReceiver()) {
      if (!std::exchange(has_started_, true)) RETURN_IF_ERROR(request_->receiver->Start(response_));
      return request_->receiver->Write(bytes);
    }
    response_.body += bytes;
    has_kept_enough_ = response_.body.size() > request_->most_kept_bytes;
    return has_kept_enough_ ? absl::CancelledError() : absl::OkStatus();
  }

  absl::Status Explain(CURLcode code) const {
    const std::string text =
        error_text_.front() != '\0' ? error_text_.data() : curl_->curl_easy_strerror(code);
    if (code == CURLE_PEER_FAILED_VERIFICATION) {
      return FailedPrecondition(text, "; to trust a private authority, set CURL_CA_BUNDLE");
    }
    if (code == CURLE_UNSUPPORTED_PROTOCOL && response_.headers.contains("location")) {
      return FailedPrecondition("the server redirects to a URL that is less safe than this one");
    }
    return MayPass(code) ? absl::UnavailableError(text) : FailedPrecondition(text);
  }

  const Curl* curl_;
  CURL* handle_;
  const StoreOptions* options_;
  const Request* request_;
  curl_slist* header_list_ = nullptr;
  std::array<char, CURL_ERROR_SIZE> error_text_{};

  Response response_;
  uint64_t sent_ = 0;
  size_t header_count_ = 0;
  Clock::time_point last_movement_ = Clock::now();
  bool has_all_headers_ = false;
  bool has_started_ = false;
  bool has_kept_enough_ = false;
  absl::Status stop_;  // Why this side ended the exchange.
  std::exception_ptr exception_;
};

}  // namespace

absl::StatusOr<Response> RunExchange(const Curl& curl, CURL* handle, const StoreOptions& options,
                                     const Request& request) {
  return Exchange(curl, handle, options, request).Run();
}

}  // namespace perfkit::storage
