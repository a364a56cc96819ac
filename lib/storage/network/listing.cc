#include "storage/network/listing.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/status.h"
#include "storage/network/xml.h"

namespace perfkit::storage {
namespace {

// As in a form: AWS, Google and MinIO write a space as "+".
std::string DecodeKey(std::string key) {
  std::ranges::replace(key, '+', ' ');
  return PercentDecoded(key);
}

}  // namespace

absl::StatusOr<ListingPage> ParseListingPage(std::string_view xml) {
  ASSIGN_OR_RETURN(const XmlElement root, ParseXml(xml));
  if (root.name != "ListBucketResult") return DataLoss("the server's reply is not a listing");

  ListingPage page;
  // A server may ignore the wish for it, and Google spells its answer with a dash.
  const bool is_encoded = root["EncodingType"] == "url" || root["Encoding-Type"] == "url";
  for (const XmlElement& entry : root.children) {
    if (entry.name != "Contents") continue;
    const std::string key(entry["Key"]);
    const auto size = ParseNumber<uint64_t>(entry["Size"]);
    if (!size) return DataLoss("the listing has an object without a size");
    page.blobs.push_back({is_encoded ? DecodeKey(key) : key, *size});
  }
  if (root["IsTruncated"] == "true") {
    page.next_token = root["NextContinuationToken"];
    if (page.next_token.empty()) return DataLoss("the listing stops without a way to go on");
  }
  return page;
}

absl::StatusOr<std::vector<BlobInfo>> ListObjects(Service& service, std::string_view root,
                                                  std::string_view prefix, const Monitor& monitor) {
  const std::string start = Cat(root, prefix);
  Call call{.query = {{"encoding-type", "url"}, {"list-type", "2"}, {"prefix", start}},
            .monitor = monitor};
  std::vector<BlobInfo> blobs;
  for (std::set<std::string> tokens;;) {
    ASSIGN_OR_RETURN(const Reply reply, service.Complete(call));
    const absl::StatusOr<ListingPage> page = ParseListingPage(reply.body);
    if (!page.ok()) return InFile(service.Locate(""), page.status());
    for (const BlobInfo& blob : page->blobs) {
      if (!blob.key.starts_with(start)) continue;
      // This leaves out the markers that consoles make for folders.
      std::string key = blob.key.substr(root.size());
      if (CheckKey(key).ok()) blobs.push_back({std::move(key), blob.size});
    }
    RETURN_IF_ERROR(monitor.Report("listing", blobs.size(), 0));
    if (page->next_token.empty()) break;
    if (!tokens.insert(page->next_token).second) {
      return InFile(service.Locate(""), DataLoss("the listing goes round in a circle"));
    }
    call.query["continuation-token"] = page->next_token;
  }
  std::ranges::sort(blobs, {}, &BlobInfo::key);
  return blobs;
}

}  // namespace perfkit::storage
