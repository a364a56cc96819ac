// What tests need from the machine: scratch folders and tools.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "base/io/files.h"

namespace perfkit::test {

// A new folder that goes when the object does.
TemporaryFolder Scratch();

// A path inside the checkout.
std::filesystem::path SourcePath(std::string_view relative);

// The program's path from PATH, or an empty one.
std::filesystem::path FindTool(std::string_view name);

bool IsUnderCi();

}  // namespace perfkit::test

// A missing tool fails the test under CI, and skips it elsewhere.
#define REQUIRE_TOOL(name)                                                           \
  if (::perfkit::test::FindTool(name).empty()) {                                     \
    if (::perfkit::test::IsUnderCi()) GTEST_FAIL() << (name) << " is not installed"; \
    GTEST_SKIP() << (name) << " is not installed";                                   \
  }
