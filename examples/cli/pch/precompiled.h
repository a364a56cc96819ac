// Precompiled: the outside headers that every command needs.
#include <filesystem>
#include <functional>
#include <optional>

#include "absl/status/statusor.h"
