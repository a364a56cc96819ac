// The bodies of S3's replies: listings, errors, and the XML under both.

#include "base/text/utf8.h"
#include "fuzz/checks.h"
#include "storage/network/listing.h"
#include "storage/network/reply.h"
#include "storage/network/xml.h"

namespace perfkit::fuzz {

void TestOneInput(std::string_view input) {
  const absl::StatusOr<storage::XmlElement> root = storage::ParseXml(input);
  const bool is_xml = Accepted(root.status());
  const bool is_error = is_xml && root->name == "Error";
  if (is_xml) Require(IsValidUtf8(root->name) && IsValidUtf8(root->text));

  if (const auto page = storage::ParseListingPage(input); Accepted(page.status())) {
    Require(is_xml && page->blobs.size() <= root->children.size());
    Require(page->next_token.empty() == ((*root)["IsTruncated"] != "true"));
  }

  // A POST can fail after "200 OK", so only its body tells.
  for (const int status : {200, 301, 403, 404, 503}) {
    const auto reply = storage::Reply::From({.status = status, .body = std::string(input)}, "POST");
    Require(reply.is_done() == (status == 200 && is_xml && !is_error));
    if (!reply.is_done()) Require(!reply.ToError(/*was_anonymous=*/true).ok());
  }
}

}  // namespace perfkit::fuzz
