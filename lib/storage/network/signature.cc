#include "storage/network/signature.h"

#include <string>

#include "absl/strings/escaping.h"
#include "absl/time/time.h"
#include "base/status.h"
#include "storage/network/digest.h"

namespace perfkit::storage {
namespace {

constexpr std::string_view kAlgorithm = "AWS4-HMAC-SHA256";

std::string Hex(std::string_view bytes) { return absl::BytesToHexString(ToAbsl(bytes)); }

std::string HeaderNames(const Headers& headers) {
  std::string names;
  for (const auto& [name, value] : headers) names += Cat(names.empty() ? "" : ";", name);
  return names;
}

std::string CanonicalRequest(const Request& request, std::string_view body_sha256) {
  std::string text = Cat(request.method, "\n", request.url.path, "\n", request.url.query, "\n");
  for (const auto& [name, value] : request.headers) text += Cat(name, ":", value, "\n");
  return Cat(text, "\n", HeaderNames(request.headers), "\n", Hex(body_sha256));
}

}  // namespace

absl::Status Sign(Request& request, const Credentials& credentials, std::string_view region,
                  std::string_view body_sha256, std::chrono::system_clock::time_point now) {
  const std::string time =
      absl::FormatTime("%Y%m%dT%H%M%SZ", absl::FromChrono(now), absl::UTCTimeZone());
  const std::string_view day = std::string_view(time).substr(0, time.find('T'));
  const std::string scope = Cat(day, "/", region, "/s3/aws4_request");

  Headers& headers = request.headers;
  headers["host"] = request.url.host;
  headers["x-amz-content-sha256"] = Hex(body_sha256);
  headers["x-amz-date"] = time;
  if (!credentials.session_token.empty()) {
    headers["x-amz-security-token"] = credentials.session_token;
  }

  const SharedSource canonical = OwnBytes(CanonicalRequest(request, body_sha256));
  ASSIGN_OR_RETURN(const std::string digest, Digest(Hash::kSha256, ByteRange::All(*canonical), {}));
  const std::string text = Cat(kAlgorithm, "\n", time, "\n", scope, "\n", Hex(digest));

  // Each link is the key of the next, and the last is the signature.
  std::string link = "AWS4" + credentials.secret_access_key;
  for (const std::string_view step :
       std::initializer_list<std::string_view>{day, region, "s3", "aws4_request", text}) {
    ASSIGN_OR_RETURN(link, HmacSha256(link, step));
  }
  const std::string names = HeaderNames(headers);
  headers["authorization"] = Cat(kAlgorithm, " Credential=", credentials.access_key_id, "/", scope,
                                 ", SignedHeaders=", names, ", Signature=", Hex(link));
  return absl::OkStatus();
}

}  // namespace perfkit::storage
