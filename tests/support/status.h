// Assertions on absl::Status and absl::StatusOr.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "absl/status/statusor.h"

namespace perfkit::test {

inline absl::Status StatusOf(const absl::Status& status) { return status; }

template <typename T>
absl::Status StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

// The value. An error ends the test, with its message.
template <typename T>
T Ok(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

// EXPECT_TRUE(Fails(result, absl::StatusCode::kDataLoss, "offset 12", "`recover`"));
template <typename Result, typename... Texts>
testing::AssertionResult Fails(const Result& result, absl::StatusCode code, const Texts&... texts) {
  const absl::Status status = StatusOf(result);
  const std::string message(status.message());
  if (status.code() == code && ((message.find(texts) != std::string::npos) && ...)) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the status is " << status;
}

}  // namespace perfkit::test

#define ASSERT_OK(...) ASSERT_EQ(::perfkit::test::StatusOf(__VA_ARGS__), absl::OkStatus())
#define EXPECT_OK(...) EXPECT_EQ(::perfkit::test::StatusOf(__VA_ARGS__), absl::OkStatus())
