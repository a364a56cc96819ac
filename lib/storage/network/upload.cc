#include "storage/network/upload.h"

#include <algorithm>
#include <chrono>
#include <random>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"
#include "base/text/escape.h"
#include "storage/network/download.h"
#include "storage/network/xml.h"

namespace perfkit::storage {
namespace {

Call PutCall(const Upload& upload, uint64_t offset, uint64_t size) {
  const auto report = [&upload, offset](uint64_t sent) {
    return upload.monitor.Report("uploading", offset + sent, upload.bytes->size());
  };
  return {.key = upload.key,
          .request = {.method = "PUT", .body = {upload.bytes, offset, size}, .on_progress = report},
          .monitor = upload.monitor};
}

class Multipart {
 public:
  Multipart(Service& service, const Upload& upload) : service_(&service), upload_(&upload) {}

  absl::Status Run() {
    RETURN_IF_ERROR(Begin());
    absl::Cleanup abort = [this] { Abort(); };
    const uint64_t size = upload_->bytes->size();
    const uint64_t part_size = PartSize(size, upload_->part_bytes);
    for (uint64_t offset = 0; offset < size; offset += part_size) {
      RETURN_IF_ERROR(SendPart(offset / part_size + 1,
                               PutCall(*upload_, offset, std::min(part_size, size - offset))));
    }
    RETURN_IF_ERROR(Finish());
    std::move(abort).Cancel();
    return absl::OkStatus();
  }

 private:
  static constexpr const char* kMarkHeader = "x-amz-meta-perfkit-upload";
  static constexpr const char* kGooglesMarkHeader = "x-goog-meta-perfkit-upload";

  Call CallFor(Query query, Request request) const {
    return {upload_->key, std::move(query), std::move(request), upload_->monitor};
  }

  absl::Status Lacks(std::string_view what) const {
    return InFile(service_->Locate(upload_->key), DataLoss("the server's reply has no ", what));
  }

  absl::Status Begin() {
    std::random_device random;
    mark_ = Cat(absl::Hex(random()), absl::Hex(random()));
    Request request{.method = "POST", .headers = upload_->headers};
    request.headers[kMarkHeader] = mark_;
    ASSIGN_OR_RETURN(const Reply reply, service_->Complete(CallFor({{"uploads", ""}}, request)));
    ASSIGN_OR_RETURN(const XmlElement root, ParseXml(reply.body));
    id_ = root["UploadId"];
    return id_.empty() ? Lacks("upload id") : absl::OkStatus();
  }

  absl::Status SendPart(uint64_t number, Call call) {
    call.query = {{"partNumber", Cat(number)}, {"uploadId", id_}};
    ASSIGN_OR_RETURN(const Reply reply, service_->Complete(call));
    if (reply.header("etag").empty()) return Lacks("ETag for a part");
    parts_ += Cat("<Part><PartNumber>", number, "</PartNumber><ETag>",
                  EscapeMarkup(reply.header("etag")), "</ETag></Part>");
    return absl::OkStatus();
  }

  absl::Status Finish() {
    const SharedSource list =
        OwnBytes(Cat("<CompleteMultipartUpload>", parts_, "</CompleteMultipartUpload>"));
    const Request request{.method = "POST",
                          .headers = {{"content-type", "application/xml"}},
                          .body = ByteRange::All(*list)};
    ASSIGN_OR_RETURN(const Reply reply, service_->Send(CallFor({{"uploadId", id_}}, request)));
    if (reply.is_done()) return absl::OkStatus();
    if (reply.code == "NoSuchUpload") {
      // An attempt whose reply was lost may have succeeded. The mark tells its object from an
      // older.
      ASSIGN_OR_RETURN(auto object, Probe(*service_, upload_->key, upload_->monitor));
      if (object && ((*object)[kMarkHeader] == mark_ || (*object)[kGooglesMarkHeader] == mark_)) {
        return absl::OkStatus();
      }
    }
    return service_->ErrorIn(reply, upload_->key);
  }

  // Parts are billed until they are discarded, so this runs even after a cancellation. It is brief,
  // since the caller has waited for a dead server once already.
  void Abort() {
    using Clock = std::chrono::steady_clock;
    const Monitor own;
    const auto give_up = [&own, end = Clock::now() + std::chrono::seconds(5)](uint64_t /*sent*/) {
      if (Clock::now() > end) own.cancel.Cancel();
      return own.Check();
    };
    const Request request{.method = "DELETE", .on_progress = give_up};
    service_->Send({upload_->key, {{"uploadId", id_}}, request, own}).IgnoreError();
  }

  Service* service_;
  const Upload* upload_;
  std::string mark_;
  std::string id_;
  std::string parts_;
};

}  // namespace

uint64_t PartSize(uint64_t size, uint64_t wanted) {
  constexpr uint64_t kMostParts = 10'000;
  return std::max(wanted, (size + kMostParts - 1) / kMostParts);
}

absl::Status Send(Service& service, const Upload& upload) {
  if (upload.bytes->size() > upload.part_bytes) return Multipart(service, upload).Run();
  Call call = PutCall(upload, 0, upload.bytes->size());
  call.request.headers = upload.headers;
  return service.Complete(call).status();
}

}  // namespace perfkit::storage
