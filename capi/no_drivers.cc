// Stands in for process.cc and pgo.cc, so that every build exports the same functions.
#include "boundary.h"

using namespace perfkit::capi;

namespace {

template <typename H>
perfkit_status NotBuiltIn(H** out, perfkit_error** error,
                          const char* function = __builtin_FUNCTION()) {
  if (out != nullptr) *out = nullptr;
  return Guard(error, [&] {
    Fail({.status = PERFKIT_NOT_BUILT_IN,
          .message = std::string(function) +
                     " is not built in: configure perfkit with -Ddrivers=enabled"});
  });
}

}  // namespace

perfkit_status perfkit_record(const char* const* /*arguments*/, size_t /*argument_count*/,
                              const char* /*folder*/, const perfkit_options* /*options*/,
                              perfkit_result** result, perfkit_error** error) {
  return NotBuiltIn(result, error);
}

perfkit_status perfkit_valgrind_run(const char* const* /*arguments*/, size_t /*argument_count*/,
                                    const char* /*folder*/, const perfkit_options* /*options*/,
                                    perfkit_costs** costs, perfkit_error** error) {
  return NotBuiltIn(costs, error);
}

perfkit_status perfkit_merge_pgo(const char* const* /*paths*/, size_t /*path_count*/,
                                 const perfkit_source* const* /*sources*/, size_t /*source_count*/,
                                 const perfkit_options* /*options*/, perfkit_sink* /*sink*/,
                                 perfkit_result** result, perfkit_error** error) {
  return NotBuiltIn(result, error);
}

perfkit_status perfkit_merge_bolt(const char* const* /*paths*/, size_t /*path_count*/,
                                  const perfkit_source* const* /*sources*/, size_t /*source_count*/,
                                  const perfkit_options* /*options*/, perfkit_sink* /*sink*/,
                                  perfkit_result** result, perfkit_error** error) {
  return NotBuiltIn(result, error);
}

perfkit_status perfkit_pgo_show(const char* /*path*/, const perfkit_source* /*source*/,
                                const perfkit_options* /*options*/, perfkit_result** result,
                                perfkit_error** error) {
  return NotBuiltIn(result, error);
}

perfkit_status perfkit_pgo_compare(const char* /*base_path*/, const perfkit_source* /*base_source*/,
                                   const char* /*change_path*/,
                                   const perfkit_source* /*change_source*/,
                                   const perfkit_options* /*options*/, perfkit_result** result,
                                   perfkit_error** error) {
  return NotBuiltIn(result, error);
}

perfkit_status perfkit_pipeline_run(const char* /*recipe*/, const perfkit_options* /*options*/,
                                    perfkit_result** result, perfkit_error** error) {
  return NotBuiltIn(result, error);
}

perfkit_status perfkit_doctor(const perfkit_options* /*options*/, perfkit_result** result,
                              perfkit_error** error) {
  return NotBuiltIn(result, error);
}
