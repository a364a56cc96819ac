#include "perfkit/base/compression.h"

#include <random>
#include <string>

#include "base/compression/crc32c.h"
#include "base/compression/snappy_framing.h"
#include "base/io/spool.h"
#include "base/threads/parallel.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;
using namespace std::string_literals;

std::string Pack(Compression compression, std::string_view plain, size_t piece = 50'000) {
  StringSink sink;
  const auto compressor = Ok(Compressor::Create(compression, sink));
  for (size_t at = 0; at < plain.size(); at += piece)
    EXPECT_OK(compressor->Write(plain.substr(at, piece)));
  EXPECT_OK(compressor->Finish());
  return sink.Take();
}

absl::StatusOr<std::string> Unpack(std::string packed, const ReadOptions& options = {}) {
  const auto unpacked = Decompress(OwnBytes(std::move(packed), "in.bin"), options);
  return unpacked.ok() ? ReadAll(*unpacked->source) : unpacked.status();
}

// Stretches that compress well between stretches that do not.
std::string MixedBytes(size_t size) {
  std::mt19937 random(1);
  std::string bytes(size, '\0');
  for (size_t i = 0; i < size; ++i)
    bytes[i] = static_cast<char>(i / 70'000 % 2 == 0 ? i % 7 : random());
  return bytes;
}

class EachCompression : public testing::TestWithParam<Compression> {};
INSTANTIATE_TEST_SUITE_P(All, EachCompression,
                         testing::Values(Compression::kSnappy, Compression::kGzip, Compression::kXz,
                                         Compression::kZstd));

TEST_P(EachCompression, RoundTripsAtBufferBoundaries) {
  for (const size_t size : {0, 1, 65'535, 65'536, 65'537, 131'072, 300'000}) {
    const std::string plain = MixedBytes(size);
    EXPECT_TRUE(Ok(Unpack(Pack(GetParam(), plain))) == plain) << size;
  }
}

TEST_P(EachCompression, IsKnownByItsLeadingBytes) {
  EXPECT_EQ(Ok(Decompress(OwnBytes(Pack(GetParam(), "x"), "plain.txt"))).compression, GetParam());
}

TEST_P(EachCompression, ReadsJoinedStreams) {
  EXPECT_EQ(Ok(Unpack(Pack(GetParam(), "one ") + Pack(GetParam(), "two"))), "one two");
}

TEST_P(EachCompression, CutStreamIsAnErrorAndRecoversItsStart) {
  const std::string plain = MixedBytes(400'000);
  std::string packed = Pack(GetParam(), plain);
  packed.resize(packed.size() - 1000);
  EXPECT_TRUE(
      Fails(Unpack(packed), StatusCode::kDataLoss, "in.bin: offset", "cut off", "`recover`"));

  const Decompressed recovered = Ok(Decompress(OwnBytes(packed), {.recover = true}));
  EXPECT_TRUE(Fails(recovered.damage, StatusCode::kDataLoss, "cut off"));
  const std::string start = Ok(ReadAll(*recovered.source));
  EXPECT_GT(start.size(), 250'000U);
  EXPECT_TRUE(plain.starts_with(start));
}

TEST_P(EachCompression, FlippedBitIsAnError) {
  std::string packed = Pack(GetParam(), MixedBytes(200'000));
  packed[packed.size() / 2] ^= 1;
  EXPECT_TRUE(Fails(Unpack(packed), StatusCode::kDataLoss, "in.bin: offset"));
}

TEST_P(EachCompression, BombIsRefused) {
  const std::string packed = Pack(GetParam(), std::string(2'000'000, 'a'));
  EXPECT_TRUE(Fails(Unpack(packed, {.limits = {.unpacked_bytes = 1'000'000}}),
                    StatusCode::kResourceExhausted, "1,000,000", "unpacked_bytes"));
}

TEST(Decompress, LargeOutputGoesToATemporaryFile) {
  const std::string plain(Spool::kMemoryBytes + 1, 'z');
  const std::string packed = Pack(Compression::kZstd, plain);
  EXPECT_TRUE(Ok(Unpack(packed)) == plain);
  EXPECT_TRUE(Fails(Unpack(packed, {.temporary_directory = "/no/such/folder"}),
                    StatusCode::kNotFound, "temporary file in /no/such/folder"));
}

TEST(Crc32c, MatchesPublishedVectors) {
  for (const auto crc : {Crc32c, PortableCrc32c}) {
    EXPECT_EQ(crc("123456789"), 0xE3069283);
    EXPECT_EQ(crc(std::string(32, '\0')), 0x8A9136AA);
  }
  for (const size_t size : {7, 1000, 4099, 65'536}) {
    const std::string bytes = MixedBytes(70'000 + size).substr(70'000);
    EXPECT_EQ(Crc32c(bytes), PortableCrc32c(bytes)) << size;
  }
}

const std::string kIdentifier(snappy_framing::kIdentifier);
const std::string kRawDigits = "\x01\x0D\x00\x00\xE5\xB0\x8A\xC7"s + "123456789";

TEST(SnappyFraming, AgreesWithTheSnapCrate) {
  EXPECT_EQ(Pack(Compression::kSnappy, "123456789"), kIdentifier + kRawDigits);
  EXPECT_EQ(Ok(Unpack(kIdentifier + "\x00\x0A\x00\x00\x03\xC1\x95\x91\x28\x00\x61\x9A\x01\x00"s)),
            std::string(40, 'a'));
}

TEST(SnappyFraming, SkipsPaddingAndRefusesReservedChunks) {
  EXPECT_EQ(Ok(Unpack(kIdentifier + "\xFE\x01\x00\x00z\x80\x00\x00\x00"s + kRawDigits)),
            "123456789");
  EXPECT_TRUE(Fails(Unpack(kIdentifier + "\x02\x00\x00\x00"s), StatusCode::kDataLoss, "offset 10",
                    "chunk type 2"));
  EXPECT_TRUE(
      Fails(Unpack(kIdentifier + "\x01\x02\x00\x00zz"s), StatusCode::kDataLoss, "checksum"));
  EXPECT_TRUE(Fails(Unpack(kIdentifier + "\x00\x07\x00\x00zzzz\x81\x80\x04"s),
                    StatusCode::kDataLoss, "bad size"));
}

TEST(SnappyFraming, DoesNotSkipAChunkWhoseLengthWasDamagedToZero) {
  std::string packed = Pack(Compression::kSnappy, std::string(100, 'a'));
  constexpr size_t kLengthAt = 10 + 4 + 4;  // Past the identifier, a header and a checksum.
  ASSERT_EQ(packed.at(kLengthAt), 100);
  packed[kLengthAt] = 0;
  EXPECT_TRUE(Fails(Decompress(BorrowBytes(packed)), absl::StatusCode::kDataLoss, "damaged"));
}

TEST(SnappyFraming, ServesThreadsThatShareChunks) {
  constexpr size_t kPiece = 20'000;
  const std::string plain = MixedBytes(50 * kPiece);
  const SharedSource source = Ok(Decompress(OwnBytes(Pack(Compression::kSnappy, plain)))).source;
  const auto read = [&](size_t index, size_t /*worker*/) {
    std::string scratch(kPiece, '\0');
    EXPECT_TRUE(Ok(source->Read(index * kPiece, scratch)) == plain.substr(index * kPiece, kPiece));
    return absl::OkStatus();
  };
  EXPECT_OK(RunInParallel({.count = 50, .threads = 4, .run = read}, {}));
}

TEST(SnappyFraming, ReadsAnyRange) {
  const std::string plain = MixedBytes(600'000);
  const SharedSource source = Ok(Decompress(OwnBytes(Pack(Compression::kSnappy, plain)))).source;
  std::mt19937 random(2);
  for (int i = 0; i < 200; ++i) {
    const size_t offset = random() % plain.size();
    std::string scratch(random() % std::min<size_t>(150'000, plain.size() - offset), '\0');
    ASSERT_TRUE(Ok(source->Read(offset, scratch)) == plain.substr(offset, scratch.size()))
        << offset;
  }
}

}  // namespace
}  // namespace perfkit::test
