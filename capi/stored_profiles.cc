// A store's profiles by id, and the cache of their summaries.
#include <algorithm>

#include "bytes.h"
#include "handles.h"
#include "perfkit/storage/result.h"
#include "result.h"
#include "store.h"

using namespace perfkit;
using namespace perfkit::capi;

// Behind a pointer, since a cache changes even through a const handle.
struct perfkit_cache : Handle<std::unique_ptr<SummaryCache>> {
  using Handle::Handle;
};

namespace {

template <typename Number>
std::optional<Number> NumberOrNone(int64_t number, std::string_view name) {
  if (number == -1) return std::nullopt;
  if (!std::in_range<Number>(number)) WrongArgument(name, "is out of range");
  return static_cast<Number>(number);
}

Id MakeId(const char* artifact, const char* benchmark, const char* profile, const char* scenario,
          decltype(ProfileId::layout) layout) {
  Id id{.parts = {.artifact = NotNull(NAMED(artifact)),
                  .benchmark = NotNull(NAMED(benchmark)),
                  .profile = Must(ParseBuildProfile(NotNull(NAMED(profile)))),
                  .scenario = Must(ParseScenario(NotNull(NAMED(scenario)))),
                  .layout = std::move(layout)}};
  const auto* legacy = std::get_if<LegacyLayout>(&id.parts.layout);
  if (legacy == nullptr || legacy->collection) id.key = Must(KeyOf(id.parts));
  return id;
}

const ProfileStore& ProfilesOf(const perfkit_store* store) { return Use(NAMED(store)).profiles; }
const ProfileId& PartsOf(const perfkit_id* id) { return Use(NAMED(id)).parts; }

BatchOptions BatchOptionsFrom(const Settings& settings) {
  BatchOptions batch{.read = settings.ForReading()};
  settings.Read(PERFKIT_OPTION_THREADS, batch.threads);
  return batch;
}

}  // namespace

perfkit_status perfkit_id_new(const char* artifact, const char* benchmark, const char* profile,
                              const char* scenario, const char* target, const char* backend,
                              int64_t frontend_threads, perfkit_id** id, perfkit_error** error) {
  return Make(NAMED(id), error, [&] {
    TargetLayout layout{.target = NotNull(NAMED(target)),
                        .frontend_threads = NumberOrNone<uint32_t>(NAMED(frontend_threads))};
    if (backend != nullptr) layout.backend = Must(ParseCodegenBackend(backend));
    return MakeId(artifact, benchmark, profile, scenario, std::move(layout));
  });
}

perfkit_status perfkit_id_new_legacy(const char* artifact, const char* benchmark,
                                     const char* profile, const char* scenario, int64_t collection,
                                     perfkit_id** id, perfkit_error** error) {
  return Make(NAMED(id), error, [&] {
    return MakeId(artifact, benchmark, profile, scenario,
                  LegacyLayout{NumberOrNone<uint64_t>(NAMED(collection))});
  });
}

perfkit_status perfkit_id_from_key(const char* key, perfkit_id** id, perfkit_error** error) {
  return Make(NAMED(id), error, [&] {
    const std::optional<ProfileId> parts = ParseProfileKey(NotNull(NAMED(key)));
    if (!parts) WrongCall("'" + std::string(key) + "' is not the key of a profile");
    return Id{.parts = *parts, .key = key};
  });
}

void perfkit_id_free(perfkit_id* id) { Free(id); }

const char* perfkit_id_key(const perfkit_id* id, size_t* length) {
  const Id* held = Peek(id);
  return LendText(held != nullptr ? &held->key : nullptr, length);
}

perfkit_status perfkit_store_put(const perfkit_store* store, const perfkit_id* id,
                                 const perfkit_source* profile, const perfkit_options* options,
                                 perfkit_error** error) {
  return Guard(error, [&] {
    Must(ProfilesOf(store).Put(PartsOf(id), Share(NAMED(profile)), Settings(options).ForReading()));
  });
}

perfkit_status perfkit_store_get(const perfkit_store* store, const perfkit_id* id,
                                 const perfkit_options* options, perfkit_profile** profile,
                                 perfkit_error** error) {
  return Make(NAMED(profile), error, [&] {
    return Must(ProfilesOf(store).Get(PartsOf(id), Settings(options).ForReading()));
  });
}

perfkit_status perfkit_store_get_raw(const perfkit_store* store, const perfkit_id* id,
                                     const perfkit_options* options, perfkit_source** bytes,
                                     perfkit_error** error) {
  return Make(NAMED(bytes), error, [&] {
    const auto raw = Must(ProfilesOf(store).GetRaw(PartsOf(id), Settings(options).ForReading()));
    return ToBytes(raw ? raw->source : nullptr);
  });
}

perfkit_status perfkit_store_remove(const perfkit_store* store, const perfkit_id* id,
                                    const perfkit_options* options, int32_t* removed,
                                    perfkit_error** error) {
  return Give(NAMED(removed), error, [&] {
    return Must(ProfilesOf(store).Remove(PartsOf(id), Settings(options).monitor())) ? 1 : 0;
  });
}

perfkit_status perfkit_store_list(const perfkit_store* store, const char* artifact,
                                  const char* benchmark, const perfkit_options* options,
                                  perfkit_table** table, perfkit_error** error) {
  return Make(NAMED(table), error, [&] {
    const ProfileFilter filter{.artifact = artifact != nullptr ? artifact : "",
                               .benchmark = benchmark != nullptr ? benchmark : ""};
    return ToTable(Must(ProfilesOf(store).List(filter, Settings(options).monitor())));
  });
}

perfkit_status perfkit_store_put_many(const perfkit_store* store, const perfkit_id* const* ids,
                                      const char* const* paths, size_t count,
                                      const perfkit_options* options, perfkit_error** failures,
                                      perfkit_error** error) {
  return Guard(error, [&] {
    std::ranges::fill(Items(count, NAMED(failures)), nullptr);
    std::vector<ProfileFile> files;
    for (const std::string& path : Texts(count, NAMED(paths))) {
      files.push_back({.id = PartsOf(NotNull(NAMED(ids))[files.size()]), .path = path});
    }
    std::vector<std::unique_ptr<perfkit_error>> made;
    for (const absl::StatusOr<StoredProfile>& stored :
         Must(ProfilesOf(store).PutMany(files, BatchOptionsFrom(Settings(options))))) {
      made.push_back(stored.ok() ? nullptr
                                 : std::make_unique<perfkit_error>(ToFailure(stored.status())));
    }
    for (size_t index = 0; index < count; ++index) failures[index] = made[index].release();
  });
}

perfkit_status perfkit_store_get_many(const perfkit_store* store, const perfkit_id* const* ids,
                                      size_t count, const perfkit_options* options,
                                      perfkit_take_fn take, void* context, perfkit_error** error) {
  return Guard(error, [&] {
    NotNull(NAMED(take));
    std::vector<ProfileId> wanted;
    for (const perfkit_id* id : Items(count, NAMED(ids))) wanted.push_back(PartsOf(id));
    const auto hand_over = [&](size_t index, const absl::StatusOr<std::optional<Profile>>& loaded) {
      perfkit_profile* profile = nullptr;
      perfkit_error* failure = nullptr;
      Make(NAMED(&profile), &failure, [&] { return Must(loaded); });
      if (take(context, index, profile, failure) == 0) return absl::OkStatus();
      return absl::CancelledError("the callback stopped the call");
    };
    Must(ProfilesOf(store).GetMany(wanted, hand_over, BatchOptionsFrom(Settings(options))));
  });
}

perfkit_status perfkit_cache_new(const perfkit_store* store, size_t capacity,
                                 const perfkit_options* options, perfkit_cache** cache,
                                 perfkit_error** error) {
  return Make(NAMED(cache), error, [&] {
    const SummaryCacheOptions kept{.capacity = capacity,
                                   .read = Settings(options).ForLaterReading()};
    return std::make_unique<SummaryCache>(ProfilesOf(store), kept);
  });
}

void perfkit_cache_free(perfkit_cache* cache) { Free(cache); }

perfkit_status perfkit_cache_get(const perfkit_cache* cache, const perfkit_id* id,
                                 const perfkit_options* options, perfkit_summary** summary,
                                 perfkit_error** error) {
  return Make(NAMED(summary), error, [&] {
    const auto found =
        Must(Use(NAMED(cache))->Get(PartsOf(id), std::nullopt, Settings(options).monitor()));
    return found ? std::optional(found->summary) : std::nullopt;
  });
}

perfkit_status perfkit_cache_forget(const perfkit_cache* cache, const perfkit_id* id,
                                    perfkit_error** error) {
  return Guard(error, [&] { Use(NAMED(cache))->Forget(PartsOf(id)); });
}

perfkit_status perfkit_cache_table(const perfkit_cache* cache, const char* name,
                                   perfkit_table** table, perfkit_error** error) {
  return Make(NAMED(table), error,
              [&] { return PickTable(ToResult(Use(NAMED(cache))->statistics()), name); });
}
