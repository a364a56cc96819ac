// How each of these examples ends when a call fails.
#pragma once

#include <iostream>

#include "absl/status/status.h"

inline int Fail(const absl::Status& status) {
  std::cerr << status.message() << "\n";
  return 1;
}
