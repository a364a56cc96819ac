#include "storage/network/download.h"

#include <utility>

#include "base/io/spool.h"
#include "base/status.h"

namespace perfkit::storage {
namespace {

constexpr int kRangePastEnd = 416;

class Resumable final : public Receiver {
 public:
  Resumable(std::string name, const ReadOptions& options)
      : name_(std::move(name)), options_(&options) {
    Reset();
  }

  Headers NextHeaders() const override {
    if (!can_resume()) return {};
    return {{"range", Cat("bytes=", spool_->size(), "-")}};
  }

  // S3 ignores If-Range, so it falls to this side to see that the rest is of the same object.
  absl::Status Start(const Response& response) override {
    const bool is_partial = response.status == 206;
    if (is_partial && can_resume() && response.header("etag") == version_ &&
        response.header("content-range") ==
            Cat("bytes ", spool_->size(), "-", total_ - 1, "/", total_)) {
      return absl::OkStatus();
    }
    Reset();
    if (is_partial) return absl::UnavailableError("the object changed during the download");
    version_ = response.header("etag");
    total_ = ParseNumber<uint64_t>(response.header("content-length")).value_or(0);
    const uint64_t limit = options_->limits.unpacked_bytes;
    if (total_ > limit) return OverLimit("the object's size", "unpacked_bytes", limit);
    return absl::OkStatus();
  }

  absl::Status Write(std::string_view bytes) override { return spool_->Write(bytes); }

  absl::Status Report() const {
    return options_->monitor.Report("downloading", spool_->size(), total_);
  }

  absl::StatusOr<SharedSource> Finish() {
    if (spool_->size() < total_) return InFile(name_, DataLoss("the download is cut off"));
    return spool_->Finish();
  }

  void Reset() {
    spool_.emplace(name_, *options_);
    total_ = 0;
  }

 private:
  // A weak tag, W/"...", does not promise the same bytes.
  bool can_resume() const {
    return version_.starts_with('"') && spool_->size() > 0 && spool_->size() < total_;
  }

  std::string name_;
  const ReadOptions* options_;
  std::optional<Spool> spool_;
  std::string version_;
  uint64_t total_ = 0;  // 0 when unknown.
};

}  // namespace

absl::StatusOr<SharedSource> Download(Service& service, const std::string& key,
                                      const ReadOptions& options) {
  Resumable object(service.Locate(key), options);
  const Request request{.receiver = &object,
                        .on_progress = [&](uint64_t /*sent*/) { return object.Report(); }};
  const Call call{.key = key, .request = request, .monitor = options.monitor};
  ASSIGN_OR_RETURN(Reply reply, service.Send(call));
  if (reply.status == kRangePastEnd) {  // A shorter object has replaced the one that was begun.
    object.Reset();
    ASSIGN_OR_RETURN(reply, service.Send(call));
  }
  if (reply.is_done()) return object.Finish();
  if (service.MeansAbsent(reply)) return nullptr;
  return service.ErrorIn(reply, key);
}

// Asks for one byte. The reply to HEAD has no body to tell a missing bucket from a missing key.
absl::StatusOr<std::optional<Headers>> Probe(Service& service, const std::string& key,
                                             const Monitor& monitor) {
  const Request request{.headers = {{"range", "bytes=0-0"}}, .most_kept_bytes = size_t{64} << 10};
  ASSIGN_OR_RETURN(Reply reply, service.Send({.key = key, .request = request, .monitor = monitor}));
  const bool is_empty = reply.status == kRangePastEnd;
  if (reply.is_done() || is_empty || reply.is_archived()) return std::move(reply.headers);
  if (service.MeansAbsent(reply)) return std::nullopt;
  return service.ErrorIn(reply, key);
}

}  // namespace perfkit::storage
