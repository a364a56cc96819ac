test_sources += files(
  'blob_store_test.cc',
  'history_store_test.cc',
  'open_store_test.cc',
  'profile_id_test.cc',
  'profile_store_test.cc',
  'stores.cc',
  'summary_cache_test.cc',
)
if has_network
  test_sources += files('protocol_test.cc')
endif
