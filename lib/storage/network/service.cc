#include "storage/network/service.h"

#include <algorithm>
#include <random>
#include <thread>
#include <utility>

#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "base/text/escape.h"
#include "base/text/utf8.h"

namespace perfkit::storage {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr milliseconds kLongestDelay(20'000);
constexpr seconds kLongestAskedDelay(60);

absl::Status Wait(milliseconds delay, const Monitor& monitor) {
  constexpr Clock::duration kCancelCheck = milliseconds(50);
  for (const auto end = Clock::now() + delay; Clock::now() < end;) {
    RETURN_IF_ERROR(monitor.Check());
    std::this_thread::sleep_for(std::min(kCancelCheck, end - Clock::now()));
  }
  return absl::OkStatus();
}

}  // namespace

Service::Service(const StoreOptions& options)
    : http_(options), attempts_(options.attempts), retry_delay_(options.retry_delay) {
  // A proxy's URL may hold a password, and libcurl quotes one that it cannot parse.
  if (options.proxy.find('@') != std::string::npos) Conceal(options.proxy);
}

// Without the right to list, S3 answers AccessDenied for a missing key. But to a signed request it
// gives the same answer for a lacking right, which must not pass for an empty store.
bool Service::MeansAbsent(const Reply& reply) const {
  if (reply.status == 404) return reply.code != "NoSuchBucket";
  return reply.status == 403 && is_anonymous() &&
         (reply.code.empty() || reply.code == "AccessDenied");
}

absl::StatusOr<Reply> Service::Send(const Call& call) {
  milliseconds bound = std::min(retry_delay_, kLongestDelay);
  bool has_relocated = false;
  for (uint32_t failures = 0;;) {
    absl::StatusOr<Reply> reply = Attempt(call);
    if (reply.ok() && reply->is_done()) return reply;
    if (reply.ok() && !has_relocated && Relocate(*reply)) {
      has_relocated = true;
      continue;
    }
    if (reply.ok() && !reply->may_pass()) return reply;

    const absl::Status error = reply.ok() ? reply->ToError(is_anonymous()) : reply.status();
    if (!absl::IsUnavailable(error)) return Described(call.key, error);
    if (++failures == attempts_) {
      const Prose text(error, " (", Counted(failures, "attempt"), ")");
      return Described(call.key, Reworded(error, text));
    }
    const seconds asked = reply.ok() ? reply->retry_after : seconds(0);
    RETURN_IF_ERROR(Wait(RetryDelay(asked, bound), call.monitor));
    bound = std::min(2 * bound, kLongestDelay);
  }
}

absl::StatusOr<Reply> Service::Complete(const Call& call) {
  ASSIGN_OR_RETURN(Reply reply, Send(call));
  if (!reply.is_done()) return ErrorIn(reply, call.key);
  return reply;
}

absl::Status Service::ErrorIn(const Reply& reply, std::string_view key) const {
  return Described(key, reply.ToError(is_anonymous()));
}

void Service::Conceal(std::string_view secret) {
  // Replacing a shorter one would garble ordinary words, and so give it away.
  constexpr size_t kShortest = 6;
  if (secret.size() >= kShortest) secrets_.emplace_back(secret);
}

absl::StatusOr<Reply> Service::Attempt(const Call& call) {
  RETURN_IF_ERROR(call.monitor.Check());
  Request request = call.request;
  if (request.receiver != nullptr) request.headers.merge(request.receiver->NextHeaders());
  if (!request.on_progress) {
    request.on_progress = [&call](uint64_t /*sent*/) { return call.monitor.Check(); };
  }
  RETURN_IF_ERROR(Address(call, request));
  ASSIGN_OR_RETURN(Response response, http_.Send(request));
  Reply reply = Reply::From(std::move(response), request.method);
  RETURN_IF_ERROR(reply.unread);
  return reply;
}

absl::Status Service::Described(std::string_view key, const absl::Status& error) const {
  constexpr size_t kMostWidth = 2000;
  std::string text(error.message());
  for (const std::string& secret : secrets_) absl::StrReplaceAll({{secret, "<secret>"}}, &text);
  text = ShortenedTo(kMostWidth, Printable(text));
  // An error that needs no change keeps its remedies.
  return InFile(Locate(key), text == MessageOf(error) ? error : Reworded(error, Prose(text)));
}

milliseconds RetryDelay(seconds asked, milliseconds spread) {
  std::random_device random;
  return std::clamp(asked, seconds(0), kLongestAskedDelay) +
         milliseconds(std::uniform_int_distribution<int64_t>(0, spread.count())(random));
}

std::string EncodeQuery(const Query& query) {
  std::string text;
  for (const auto& [name, value] : query) {
    text += Cat(text.empty() ? "" : "&", name, "=", EncodeComponent(value));
  }
  return text;
}

}  // namespace perfkit::storage
