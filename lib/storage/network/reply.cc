#include "storage/network/reply.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/status.h"
#include "storage/network/xml.h"
#include "storage/refusal.h"

namespace perfkit::storage {
namespace {

// Not one of S3's: the body of a "200 OK" ended before it said how things went.
constexpr std::string_view kCutOff = "IncompleteReply";

std::string_view AdviceFor(const Reply& reply, bool was_anonymous) {
  const std::string& code = reply.code;
  if (code == "InvalidAccessKeyId" || code == "SignatureDoesNotMatch") return "check the keys";
  if (code == "ExpiredToken") return "renew the credentials";
  if (code == "RequestTimeTooSkewed") return "set this machine's clock";
  if (code == "NoSuchBucket") return "check the bucket's name and the endpoint";
  if (reply.is_archived()) return "the object is archived, so restore it first";
  if (code == "InvalidStorageClass") return "name a storage class that this server has, or none";
  if (code == "AccessControlListNotSupported" ||
      reply.message.find("uniform bucket-level access") != std::string::npos) {
    return "leave public-read off, and grant reading in the bucket's policy";
  }
  if (reply.status >= 300 && reply.status < 400) return "check the endpoint and the region";
  if (was_anonymous && (reply.status == 401 || reply.status == 403)) {
    return "no credentials were found, so the request was anonymous";
  }
  if (reply.status == 401) return "check the credentials, which may have expired";
  if (code == "AccessDenied") {
    return "check the keys' rights; without s3:ListBucket, a missing object gets this answer too";
  }
  return {};
}

absl::StatusCode CodeFor(const Reply& reply) {
  if (reply.may_pass()) return absl::StatusCode::kUnavailable;
  if (reply.status == 401 || reply.status == 403) return absl::StatusCode::kPermissionDenied;
  return reply.status == 404 ? absl::StatusCode::kNotFound : absl::StatusCode::kFailedPrecondition;
}

}  // namespace

Reply Reply::From(Response response, std::string_view method) {
  Reply reply{std::move(response)};
  reply.region = reply.header("x-amz-bucket-region");
  if (reply.is_success() ? method != "POST" : reply.body.empty()) return reply;

  const absl::StatusOr<XmlElement> root = ParseXml(reply.body);
  if (!root.ok() && !IsFaultOfInput(root.status())) {
    reply.unread = root.status();
  } else if (root.ok() && root->name == "Error") {
    reply.code = (*root)["Code"].empty() ? "Error" : (*root)["Code"];
    reply.message = (*root)["Message"];
    if (reply.region.empty()) reply.region = (*root)["Region"];
  } else if (!root.ok() && reply.is_success()) {
    reply.code = kCutOff;
    reply.message = MessageOf(root.status());
  }
  return reply;
}

bool Reply::may_pass() const {
  constexpr std::array kStatuses = {408, 429, 500, 502, 503, 504};
  constexpr auto kCodes = std::to_array<std::string_view>(
      {"BadDigest", "ConditionalRequestConflict", "InternalError", "OperationAborted",
       "RequestTimeout", "ServiceUnavailable", "SlowDown", kCutOff});
  return std::ranges::find(kStatuses, status) != kStatuses.end() ||
         std::ranges::find(kCodes, code) != kCodes.end();
}

absl::Status Reply::ToError(bool was_anonymous) const {
  std::string text = Cat("HTTP ", status, code.empty() ? "" : " ", code);
  if (!message.empty()) {
    text += Cat(": ", message.substr(0, message.size() - (message.ends_with('.') ? 1 : 0)));
  }
  if (const auto advice = AdviceFor(*this, was_anonymous); !advice.empty()) {
    text += Cat("; ", advice);
  }
  const absl::Status error(CodeFor(*this), text);
  return is_archived() ? OfStoredObject(error) : error;
}

}  // namespace perfkit::storage
