library_sources += files(
  'aws_profile.cc',
  'environment.cc',
  'history/add.cc',
  'history/baseline.cc',
  'history/compare.cc',
  'history/details.cc',
  'history/git.cc',
  'history/objects.cc',
  'history/packs.cc',
  'history/read.cc',
  'history/result.cc',
  'key.cc',
  'local_store.cc',
  'open_store.cc',
  'profile_key.cc',
  'profile_listing.cc',
  'profile_names.cc',
  'profile_store.cc',
  'result.cc',
  'summary_cache.cc',
  'url.cc',
)
if has_drivers
  library_sources += files('credential_process.cc')
endif
if has_network
  library_sources += files(
    'network/bucket.cc',
    'network/bucket_service.cc',
    'network/bucket_store.cc',
    'network/digest.cc',
    'network/download.cc',
    'network/exchange.cc',
    'network/http.cc',
    'network/listing.cc',
    'network/remote.cc',
    'network/reply.cc',
    'network/service.cc',
    'network/signature.cc',
    'network/upload.cc',
    'network/web_store.cc',
    'network/xml.cc',
  )
else
  library_sources += files('no_network.cc')
endif
