// Precompiled: the outside headers that every test needs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "absl/status/statusor.h"
