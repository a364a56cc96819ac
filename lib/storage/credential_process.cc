#include "storage/credential_process.h"

#include <chrono>
#include <optional>

#include "base/status.h"
#include "base/text/json_reader.h"
#include "perfkit/process/process.h"

namespace perfkit::storage {
namespace {

constexpr std::string_view kName = "the AWS profile's credential_process";

// It gives no reason, since one could quote a secret.
std::optional<Credentials> KeysIn(std::string_view output) {
  const absl::StatusOr<JsonValue> json = JsonValue::Parse(output, kName);
  if (!json.ok() || (*json)["Version"].Unsigned() != 1) return std::nullopt;
  const JsonValue token = (*json)["SessionToken"];
  Credentials keys{.access_key_id = (*json)["AccessKeyId"].Text(),
                   .secret_access_key = (*json)["SecretAccessKey"].Text(),
                   .session_token = token.is_present() ? token.Text() : ""};
  if (!json->status().ok() || keys.access_key_id.empty() || keys.secret_access_key.empty()) {
    return std::nullopt;
  }
  return keys;
}

}  // namespace

absl::StatusOr<Credentials> RunCredentialProcess(const std::string& command,
                                                 const Monitor& monitor) {
  // It may ask for a code on the terminal. Standard input is not its own: a profile may be on it.
  const ProcessOptions options{.out = {.kind = ProcessOutput::Kind::kCapture},
                               .capture_bytes = size_t{1} << 20,
                               .timeout = std::chrono::minutes(5),
                               .shares_terminal = true,
                               .monitor = monitor};
  const absl::StatusOr<ProcessOutcome> outcome = RunProcess(
      {.arguments = {"/bin/sh", "-c", command}, .environment = Environment::ReadCurrent()},
      options);
  RETURN_IF_ERROR(InFile(kName, outcome.status()));
  RETURN_IF_ERROR(CheckOutcome(*outcome, kName));
  if (std::optional<Credentials> keys = KeysIn(outcome->captured)) return *std::move(keys);
  return FailedPrecondition(
      kName, " must print JSON with \"Version\": 1, an AccessKeyId and a SecretAccessKey");
}

}  // namespace perfkit::storage
