// What every function that draws to a sink shares.
#pragma once

#include "bytes.h"
#include "perfkit/render/result.h"
#include "result.h"

namespace perfkit::capi {

// For a `draw` that writes to a sink and returns what it found, which may be unwanted.
template <typename Draw>
perfkit_status Render(const perfkit_options* options, perfkit_sink* sink, perfkit_result** result,
                      perfkit_error** error, const Draw& draw,
                      const char* function = __builtin_FUNCTION()) {
  if (result != nullptr) *result = nullptr;
  const auto body = [&] {
    const Settings settings(options);
    std::unique_ptr<perfkit_result> found;
    Use(NAMED(sink)).Receive([&](Sink& out) {
      found = std::make_unique<perfkit_result>(ToResult(draw(settings, out)));
    });
    if (result != nullptr) *result = found.release();
  };
  return Guard(error, body, function);
}

}  // namespace perfkit::capi
