// Precompiled: the outside headers that nearly every file of the C layer needs.
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <variant>

#include "absl/status/statusor.h"
