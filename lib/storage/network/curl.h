// The functions of libcurl that perfkit calls.
#pragma once

// The library that is found at run time may be older than the options that replace the old ones.
#define CURL_DISABLE_DEPRECATION
#include <curl/curl.h>

#include "storage/network/library.h"

namespace perfkit::storage {

struct Curl : SharedLibrary {
  Curl() : SharedLibrary({"libcurl.so.4", "libcurl-gnutls.so.4"}, kNetworkNeed) {
    // A failure here shows again in curl_easy_init.
    if (status().ok()) curl_global_init(CURL_GLOBAL_DEFAULT);
  }

  LIBRARY_FUNCTION(curl_easy_cleanup);
  LIBRARY_FUNCTION(curl_easy_getinfo);
  LIBRARY_FUNCTION(curl_easy_init);
  LIBRARY_FUNCTION(curl_easy_perform);
  LIBRARY_FUNCTION(curl_easy_reset);
  LIBRARY_FUNCTION(curl_easy_setopt);
  LIBRARY_FUNCTION(curl_easy_strerror);
  LIBRARY_FUNCTION(curl_global_init);
  LIBRARY_FUNCTION(curl_slist_append);
  LIBRARY_FUNCTION(curl_slist_free_all);
};

}  // namespace perfkit::storage
