#include "perfkit/storage/blob_store.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <set>

#include "base/status.h"
#include "base/threads/parallel.h"
#include "stores.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr size_t kThreeParts = (size_t{10} << 20) + 12'345;

std::string RandomBytes(size_t size) {
  std::mt19937 random(4);
  std::string block(65'537, '\0');  // No part's size is a multiple of this.
  for (char& byte : block) byte = static_cast<char>(random());
  std::string bytes;
  while (bytes.size() < size) bytes += block;
  return bytes.substr(0, size);
}

absl::Status Put(BlobStore& store, std::string_view key, std::string_view bytes) {
  return store.Put(key, *BorrowBytes(bytes), {});
}

std::string Read(BlobStore& store, std::string_view key) {
  const SharedSource object = Ok(store.Get(key, {}));
  return object == nullptr ? "<not stored>" : Ok(ReadAll(*object));
}

// Three parts of zeros, with a fault in the last.
class Faulty final : public Source {
 public:
  explicit Faulty(std::function<absl::Status()> fault) : fault_(std::move(fault)) {}

  const std::string& name() const override { return name_; }
  uint64_t size() const override { return kThreeParts; }
  absl::StatusOr<std::string_view> Read(uint64_t offset, std::span<char> scratch) const override {
    if (offset + scratch.size() == size()) RETURN_IF_ERROR(fault_());
    std::ranges::fill(scratch, 0);
    return std::string_view(scratch.data(), scratch.size());
  }

 private:
  std::function<absl::Status()> fault_;
  std::string name_ = "faulty";
};

TEST_P(EveryStore, AbsenceIsAValue) {
  EXPECT_EQ(Ok(reader->Get("a/b", {})), nullptr);
  EXPECT_FALSE(Ok(reader->Exists("a/b", {})));
  EXPECT_THAT(Ok(reader->List("", {})), IsEmpty());
  EXPECT_OK(writer->Remove("a/b", {}));
}

TEST_P(EveryStore, PutsReplacesAndRemoves) {
  ASSERT_OK(Put(*writer, "a/b", "first"));
  const SharedSource first = Ok(reader->Get("a/b", {}));
  ASSERT_OK(Put(*writer, "a/b", "second"));
  EXPECT_EQ(Ok(ReadAll(*first)), "first");
  EXPECT_EQ(first->name(), reader->Locate("a/b"));
  EXPECT_EQ(Read(*reader, "a/b"), "second");
  EXPECT_TRUE(Ok(reader->Exists("a/b", {})));

  ASSERT_OK(writer->Remove("a/b", {}));
  EXPECT_FALSE(Ok(reader->Exists("a/b", {})));
  EXPECT_THAT(Ok(reader->List("", {})), IsEmpty());
}

TEST_P(EveryStore, AnEmptyObjectIsStored) {
  ASSERT_OK(Put(*writer, "empty", ""));
  EXPECT_TRUE(Ok(reader->Exists("empty", {})));
  EXPECT_EQ(Read(*reader, "empty"), "");
}

TEST_P(EveryStore, FoldersAreNotObjects) {
  ASSERT_OK(Put(*writer, "a/b", "x"));
  for (const char* key : {"a", "a/b/c"}) {
    EXPECT_EQ(Ok(reader->Get(key, {})), nullptr) << key;
    EXPECT_FALSE(Ok(reader->Exists(key, {}))) << key;
  }
  EXPECT_THAT(Ok(reader->List("a/b/", {})), IsEmpty());
}

TEST_P(EveryStore, ListsByPrefixInOrder) {
  for (const char* key : {"b", "a/z/deep", "a-b", "a/y", "ab/c"}) ASSERT_OK(Put(*writer, key, key));
  EXPECT_THAT(Ok(reader->List("a/", {})), ElementsAre(BlobInfo{"a/y", 3}, BlobInfo{"a/z/deep", 8}));
  EXPECT_THAT(Ok(reader->List("a", {})), ElementsAre(BlobInfo{"a-b", 3}, BlobInfo{"a/y", 3},
                                                     BlobInfo{"a/z/deep", 8}, BlobInfo{"ab/c", 4}));
  EXPECT_THAT(Ok(reader->List("c/", {})), IsEmpty());
}

TEST_P(EveryStore, AnyPrintableKeyComesBackAsItWent) {
  const std::vector<std::string> pieces = {" ", "+", "%",  "%2F", "=",  "&", "?",  "#",
                                           ":", "é", "日", "<",   ">",  "'", "\"", "*",
                                           ",", ";", "~",  "-",   "a.", "@"};
  std::mt19937 random(7);
  std::set<std::string> keys;
  while (keys.size() < 25) {
    const auto piece = [&] { return pieces[random() % pieces.size()]; };
    keys.insert(Cat("k", piece(), "d/", piece(), piece(), piece(), "f"));
  }
  std::vector<BlobInfo> expected;
  for (const std::string& key : keys) {
    ASSERT_OK(Put(*writer, key, key));
    EXPECT_EQ(Read(*reader, key), key);
    EXPECT_THAT(Ok(reader->List(key, {})), ElementsAre(BlobInfo{key, key.size()}));
    expected.push_back({key, key.size()});
  }
  EXPECT_EQ(Ok(reader->List("", {})), expected);
}

TEST_P(EveryStore, AKeyCannotLeaveTheStore) {
  const std::vector<std::string> keys = {"",
                                         "..",
                                         "../x",
                                         "a/../../x",
                                         "/x",
                                         "a//b",
                                         "a/",
                                         "./a",
                                         "a\nb",
                                         std::string("a\0b", 3),
                                         "\xFF",
                                         ".perfkit-tmp-1",
                                         std::string(256, 'a')};
  for (const std::string& key : keys) {
    EXPECT_TRUE(Fails(Put(*writer, key, "x"), StatusCode::kInvalidArgument, "the key")) << key;
    EXPECT_TRUE(Fails(reader->Get(key, {}), StatusCode::kInvalidArgument)) << key;
    EXPECT_TRUE(Fails(reader->Exists(key, {}), StatusCode::kInvalidArgument)) << key;
    EXPECT_TRUE(Fails(writer->Remove(key, {}), StatusCode::kInvalidArgument)) << key;
  }
  EXPECT_TRUE(Fails(reader->List("../", {}), StatusCode::kInvalidArgument));
  EXPECT_THAT(Ok(ListFiles(scratch.path(), Depth::kRecursive)), IsEmpty());
}

TEST_P(EveryStore, ALargeObjectGoesWithProgress) {
  const std::string bytes = RandomBytes(kThreeParts);
  std::vector<uint64_t> reports;
  const Monitor monitor{.on_progress = [&](const Progress& progress) {
    EXPECT_EQ(progress.total, bytes.size());
    reports.push_back(progress.done);
  }};
  ASSERT_OK(writer->Put("large", *BorrowBytes(bytes), {.monitor = monitor}));
  EXPECT_TRUE(Read(*reader, "large") == bytes);
  ASSERT_GT(reports.size(), 3);
  EXPECT_EQ(reports.back(), bytes.size());
}

TEST_P(EveryStore, AFailedPutKeepsTheOldObject) {
  ASSERT_OK(Put(*writer, "key", "old"));
  const Faulty failing([] { return DataLoss("the input shrank"); });
  EXPECT_TRUE(Fails(writer->Put("key", failing, {}), StatusCode::kDataLoss, "the input shrank"));

  Monitor impatient;
  impatient.on_progress = [&](const Progress& progress) {
    if (progress.done > progress.total / 2) impatient.cancel.Cancel();
  };
  const Faulty sound(absl::OkStatus);
  EXPECT_TRUE(Fails(writer->Put("key", sound, {.monitor = impatient}), StatusCode::kCancelled));

  const Monitor throwing{.on_progress = [](const Progress&) { throw std::runtime_error("host"); }};
  EXPECT_THROW(writer->Put("key", sound, {.monitor = throwing}).IgnoreError(), std::runtime_error);

  EXPECT_THAT(Ok(reader->List("", {})), ElementsAre(BlobInfo{"key", 3}));
  EXPECT_EQ(Read(*reader, "key"), "old");
}

TEST_P(EveryStore, AKilledWriterKeepsTheOldObject) {
  ASSERT_OK(Put(*writer, "killed", "old"));
  const pid_t child = fork();
  if (child == 0) {
    const Faulty fatal([] { return SystemError(std::raise(SIGKILL), "still alive"); });
    _exit(writer->Put("killed", fatal, {}).raw_code());
  }
  int status = 0;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  ASSERT_TRUE(WIFSIGNALED(status));
  EXPECT_THAT(Ok(reader->List("", {})), ElementsAre(BlobInfo{"killed", 3}));
  EXPECT_EQ(Read(*reader, "killed"), "old");
  EXPECT_OK(Put(*writer, "killed", "new"));
}

TEST_P(EveryStore, ReadersSeeOnlyWholeObjectsWhileOthersWrite) {
  const auto version = [](size_t index) {
    return std::string(100'000, static_cast<char>('a' + index));
  };
  const auto write_and_read = [&](size_t index, size_t /*worker*/) {
    RETURN_IF_ERROR(Put(*writer, "new/folder/key", version(index)));
    const std::string seen = Read(*reader, "new/folder/key");
    EXPECT_TRUE(seen == version(static_cast<size_t>(seen.front() - 'a')));
    return absl::OkStatus();
  };
  EXPECT_OK(RunInParallel({.count = 24, .threads = 6, .run = write_and_read}, {}));
  EXPECT_THAT(Ok(reader->List("", {})), ElementsAre(BlobInfo{"new/folder/key", 100'000}));
}

TEST_P(EveryStore, ACancelledCallDoesNothing) {
  ASSERT_OK(Put(*writer, "key", "old"));
  const Monitor cancelled;
  cancelled.cancel.Cancel();
  EXPECT_TRUE(Fails(reader->Get("key", {.monitor = cancelled}), StatusCode::kCancelled));
  EXPECT_TRUE(Fails(reader->List("", cancelled), StatusCode::kCancelled));
  EXPECT_TRUE(Fails(writer->Remove("key", cancelled), StatusCode::kCancelled));
  EXPECT_EQ(Read(*reader, "key"), "old");
}

}  // namespace
}  // namespace perfkit::test
