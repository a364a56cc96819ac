// The rules of S3 and of Google's XML API as pure functions. Nothing here makes a request.

#include <random>

#include "base/status.h"
#include "storage/network/bucket.h"
#include "storage/network/digest.h"
#include "storage/network/listing.h"
#include "storage/network/service.h"
#include "storage/network/signature.h"
#include "storage/network/upload.h"
#include "storage/network/xml.h"
#include "support/status.h"

namespace perfkit::storage {
namespace {

using absl::StatusCode;
using test::Fails;
using test::Ok;
using testing::ElementsAre;
using testing::EndsWith;

std::string Authorization(Request request, std::string_view body) {
  const std::chrono::sys_seconds when(std::chrono::seconds(1'704'164'645));  // 20240102T030405Z
  request.url.host = "127.0.0.1:9000";
  const std::string hash = Ok(Digest(Hash::kSha256, ByteRange::All(*BorrowBytes(body)), {}));
  EXPECT_OK(Sign(request, {"testaccess", "testsecret123"}, "us-west-1", hash, when));
  return request.headers["authorization"];
}

TEST(Signature, EqualsBotocores) {
  EXPECT_EQ(
      Authorization({"PUT", {.path = EncodePath("/bkt/incr-patched-add fn/a+b=%é")}}, "hello"),
      "AWS4-HMAC-SHA256 Credential=testaccess/20240102/us-west-1/s3/aws4_request, "
      "SignedHeaders=host;x-amz-content-sha256;x-amz-date, "
      "Signature=e0d369984d9633b1fee8212bea1ea75a77fa203755fc0492f7a7eff1cb7a73f7");
  const std::string query = EncodeQuery({{"prefix", "a b/"}, {"list-type", "2"}});
  EXPECT_THAT(Authorization({"GET", {.path = "/bkt", .query = query}}, ""),
              EndsWith("2c4d616225c4f7fa225f5b917cf32b6fc99b57d10a10fe5edd2539aaa19b1910"));
}

std::string UrlOfKey(std::string_view url, const StoreOptions& options = {}) {
  const Bucket bucket = Ok(Bucket::Parse(url, options));
  return bucket.UrlOf(bucket.path(), bucket.region()).ToString();
}

TEST(Bucket, IsInTheHostOnlyWhereACertificateWouldMatch) {
  EXPECT_EQ(UrlOfKey("s3://b/a b"), "https://b.s3.us-east-1.amazonaws.com/a%20b");
  EXPECT_EQ(UrlOfKey("s3://b", {.region = "cn-north-1"}),
            "https://b.s3.cn-north-1.amazonaws.com.cn/");
  EXPECT_EQ(UrlOfKey("s3://b", {.region = "eusc-de-east-1"}),
            "https://b.s3.eusc-de-east-1.amazonaws.eu/");
  EXPECT_EQ(UrlOfKey("s3://a.b/k"), "https://s3.us-east-1.amazonaws.com/a.b/k");
  EXPECT_EQ(UrlOfKey("s3://b/k", {.path_style = true}), "https://s3.us-east-1.amazonaws.com/b/k");
  EXPECT_EQ(UrlOfKey("gs://b/k%41"), "https://storage.googleapis.com/b/k%2541");
  EXPECT_EQ(UrlOfKey("s3://b/k", {.endpoint = "http://[::1]:9/s3/"}), "http://[::1]:9/s3/b/k");
  EXPECT_EQ(UrlOfKey("s3://b/k", {.endpoint = "https://host.invalid", .path_style = false}),
            "https://b.host.invalid/k");
}

TEST(Bucket, TiersProfilesOnAwsItselfUnlessTold) {
  const auto class_of = [](std::string_view url, const StoreOptions& options, bool tiered = true) {
    return Ok(Bucket::Parse(url, options)).HeadersFor({.tiered = tiered})["x-amz-storage-class"];
  };
  EXPECT_EQ(class_of("s3://b", {}), "INTELLIGENT_TIERING");
  EXPECT_EQ(class_of("s3://b", {.endpoint = "https://s3.us-west-1.amazonaws.com"}),
            "INTELLIGENT_TIERING");
  EXPECT_EQ(class_of("s3://b", {}, /*tiered=*/false), "");
  EXPECT_EQ(class_of("s3://b", {.endpoint = "http://127.0.0.1:9"}), "");
  EXPECT_EQ(class_of("gs://b", {}), "");
  EXPECT_EQ(class_of("s3://b", {.storage_class = ""}), "");
  EXPECT_EQ(class_of("gs://b", {.storage_class = "NEARLINE"}), "NEARLINE");
}

TEST(Bucket, RefusesSettingsThatWouldChangeAHostOrAHeader) {
  const auto refuses = [](std::string_view url, const StoreOptions& options, const char* text) {
    const auto store = OpenBlobStore(url, options);
    EXPECT_TRUE(Fails(store, StatusCode::kInvalidArgument, text));
    EXPECT_FALSE(Fails(store, StatusCode::kInvalidArgument, "hunter2"));
  };
  refuses("s3://", {}, "BUCKET");
  refuses("s3://key:hunter2@bucket", {}, "BUCKET");
  refuses("s3://b/../other", {}, "another folder");
  refuses("http://me:hunter2/x@host.invalid", {}, "host");
  refuses("s3://b", {.endpoint = "127.0.0.1:9"}, "http://");
  refuses("s3://b", {.endpoint = "http://me:hunter2@127.0.0.1:9"}, "user");
  refuses("s3://b", {.region = "host.invalid/"}, "region");
  refuses("s3://b", {.credentials = Credentials{"id", "s", "hunter2\r\nx: y"}}, "token");
  refuses("s3://b", {.storage_class = "A\r\nx: y"}, "storage class");
  refuses("s3://b", {.part_bytes = 1000}, "5 MiB");
  refuses("s3://b", {.attempts = 0}, "attempt");
}

TEST(Upload, PartsGrowToStayWithinTenThousand) {
  EXPECT_EQ(PartSize(kSmallestPart * 10'000, kSmallestPart), kSmallestPart);
  EXPECT_EQ(PartSize(kSmallestPart * 10'000 + 1, kSmallestPart), kSmallestPart + 1);
}

std::string Listing(std::string_view more) {
  return Cat(
      "<ListBucketResult xmlns='x'><Contents><Key>a+b%2B&amp;</Key><Size>3</Size></Contents>", more,
      "</ListBucketResult>");
}

TEST(Listing, KeysAreDecodedOnlyIfTheServerEncodedThem) {
  EXPECT_THAT(Ok(ParseListingPage(Listing("<EncodingType>url</EncodingType>"))).blobs,
              ElementsAre(BlobInfo{"a b+&", 3}));
  EXPECT_THAT(Ok(ParseListingPage(Listing(""))).blobs, ElementsAre(BlobInfo{"a+b%2B&", 3}));
}

TEST(Listing, NoPartOfAPagePassesForAllOfIt) {
  const std::string page = Listing("");
  for (size_t size = 0; size < page.size(); ++size) {
    EXPECT_TRUE(Fails(ParseListingPage(page.substr(0, size)), StatusCode::kDataLoss)) << size;
  }
  EXPECT_TRUE(Fails(ParseListingPage(Listing("<IsTruncated>true</IsTruncated>")),
                    StatusCode::kDataLoss, "go on"));
  EXPECT_TRUE(Fails(ParseListingPage("<html/>"), StatusCode::kDataLoss, "not a listing"));
}

TEST(RetryDelay, IsWhatTheServerAsksWithinABound) {
  using namespace std::chrono_literals;
  EXPECT_EQ(RetryDelay(7s, 0ms), 7s);
  EXPECT_EQ(RetryDelay(std::chrono::seconds::max(), 0ms), 1min);
  EXPECT_EQ(RetryDelay(-7s, 0ms), 0s);
  EXPECT_THAT(RetryDelay(7s, 500ms).count(), testing::AllOf(testing::Ge(7000), testing::Le(7500)));
}

TEST(Xml, RefusesEntitiesAndDeepNesting) {
  EXPECT_TRUE(Fails(ParseXml("<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>"), StatusCode::kDataLoss));
  std::string deep;
  for (int level = 0; level < 100; ++level) deep = Cat("<a>", deep, "</a>");
  EXPECT_TRUE(Fails(ParseXml(deep), StatusCode::kDataLoss));
}

TEST(Url, AnyBytesSurviveEncoding) {
  std::mt19937 random(3);
  for (int round = 0; round < 200; ++round) {
    std::string bytes(random() % 12, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    EXPECT_EQ(PercentDecoded(EncodeComponent(bytes)), bytes);
    EXPECT_EQ(Ok(WebUrl::Parse("http://h/" + EncodePath(bytes))).path, "/" + EncodePath(bytes));
  }
  EXPECT_EQ(Ok(WebUrl::Parse("HTTP://H/a b%20é/100%?q=\r\n")).ToString(),
            "http://h/a%20b%20%C3%A9/100%25?q=%0D%0A");
}

}  // namespace
}  // namespace perfkit::storage
