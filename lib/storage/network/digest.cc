#include "storage/network/digest.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/io/buffer.h"
#include "base/status.h"
#include "storage/network/library.h"

namespace perfkit::storage {
namespace {

struct Crypto : SharedLibrary {
  Crypto()
      : SharedLibrary({"libcrypto.so.3", "libcrypto.so.4", "libcrypto.so.1.1"}, kNetworkNeed) {}

  LIBRARY_FUNCTION(EVP_DigestFinal_ex);
  LIBRARY_FUNCTION(EVP_DigestInit_ex);
  LIBRARY_FUNCTION(EVP_DigestUpdate);
  LIBRARY_FUNCTION(EVP_MD_CTX_free);
  LIBRARY_FUNCTION(EVP_MD_CTX_new);
  LIBRARY_FUNCTION(EVP_md5);
  LIBRARY_FUNCTION(EVP_sha256);
  LIBRARY_FUNCTION(HMAC);
};

struct Output {
  std::string ToString() const { return {bytes.begin(), bytes.begin() + size}; }

  std::array<unsigned char, EVP_MAX_MD_SIZE> bytes{};
  unsigned size = 0;
};

absl::Status Require(bool succeeded) {
  if (succeeded) return absl::OkStatus();
  return MachineFault(
      FailedPrecondition("libcrypto cannot hash the request; check OpenSSL's configuration"));
}

}  // namespace

absl::StatusOr<std::string> Digest(Hash hash, const ByteRange& range, const Monitor& monitor) {
  ASSIGN_OR_RETURN(const Crypto* crypto, Load<Crypto>());
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(crypto->EVP_MD_CTX_new(),
                                                                   crypto->EVP_MD_CTX_free);
  const EVP_MD* kind = hash == Hash::kMd5 ? crypto->EVP_md5() : crypto->EVP_sha256();
  RETURN_IF_ERROR(Require(context && crypto->EVP_DigestInit_ex(context.get(), kind, nullptr) == 1));

  Buffer buffer(std::min(range.size, uint64_t{256} << 10));
  for (uint64_t done = 0; done < range.size;) {
    RETURN_IF_ERROR(monitor.Check());
    ASSIGN_OR_RETURN(const std::string_view bytes,
                     range.source->Read(range.offset + done, buffer.UpTo(range.size - done)));
    RETURN_IF_ERROR(
        Require(crypto->EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()) == 1));
    done += bytes.size();
  }
  Output output;
  RETURN_IF_ERROR(
      Require(crypto->EVP_DigestFinal_ex(context.get(), output.bytes.data(), &output.size) == 1));
  return output.ToString();
}

absl::StatusOr<std::string> HmacSha256(std::string_view key, std::string_view text) {
  ASSIGN_OR_RETURN(const Crypto* crypto, Load<Crypto>());
  Output output;
  const auto* result = crypto->HMAC(crypto->EVP_sha256(), key.data(), static_cast<int>(key.size()),
                                    reinterpret_cast<const unsigned char*>(text.data()),
                                    text.size(), output.bytes.data(), &output.size);
  RETURN_IF_ERROR(Require(result != nullptr));
  return output.ToString();
}

}  // namespace perfkit::storage
