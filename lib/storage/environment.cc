// StoreOptionsFromEnvironment: the one place where the stores read variables.

#include <cstdlib>
#include <initializer_list>
#include <utility>

#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/config.h"
#include "perfkit/storage/open_store.h"
#include "storage/aws_profile.h"
#include "storage/credential_process.h"
#include "storage/url.h"
#include "storage/variable.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;
using storage::AwsSettings;
using storage::kProfileSection;
using storage::ReadAwsSection;
using storage::Variable;

constexpr std::string_view kAwsRemedy =
    "export AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and AWS_SESSION_TOKEN, which 'aws configure "
    "export-credentials --format env' prints";
constexpr std::string_view kGoogleRemedy =
    "export GOOGLE_OAUTH_ACCESS_TOKEN, which 'gcloud auth application-default print-access-token' "
    "prints, or an HMAC key as GS_ACCESS_KEY_ID and GS_SECRET_ACCESS_KEY";

fs::path PathIn(const char* variable, const char* usual_path) {
  const std::string path = Variable({variable}, usual_path);
  if (!path.starts_with("~/")) return path;
  const std::string home = Variable({"HOME"});
  return home.empty() ? "" : home + path.substr(1);
}

// A profile may name a section that has an endpoint for each service.
absl::Status TakeServicesEndpoint(const fs::path& config_file, AwsSettings& settings) {
  if (!settings.contains("services")) return absl::OkStatus();
  const std::string& name = settings["services"];
  ASSIGN_OR_RETURN(auto services, ReadAwsSection(config_file, "services", name));
  if (!services) {
    return InFile(config_file.native(), FailedPrecondition("it lacks [services ", name, "]"));
  }
  const std::string& endpoint = (*services)["s3.endpoint_url"];
  if (!endpoint.empty()) settings["endpoint_url"] = endpoint;
  return absl::OkStatus();
}

// The credentials file wins over the config file.
absl::StatusOr<AwsSettings> ReadAwsSettings() {
  const std::string name = Variable({"AWS_PROFILE", "AWS_DEFAULT_PROFILE"}, "default");
  const fs::path secrets_file = PathIn("AWS_SHARED_CREDENTIALS_FILE", "~/.aws/credentials");
  const fs::path config_file = PathIn("AWS_CONFIG_FILE", "~/.aws/config");
  ASSIGN_OR_RETURN(const auto secrets, ReadAwsSection(secrets_file, kProfileSection, name));
  ASSIGN_OR_RETURN(const auto config, ReadAwsSection(config_file, kProfileSection, name));
  if (!secrets && !config && name != "default") {
    return FailedPrecondition("the AWS profile '", name, "' is in neither ", secrets_file, " nor ",
                              config_file, "; check AWS_PROFILE");
  }
  AwsSettings settings = secrets.value_or(AwsSettings());
  const bool has_keys = settings.contains("aws_access_key_id");
  if (has_keys) {  // A token in the config is for other keys.
    for (const char* token : {"aws_session_token", "aws_security_token"})
      settings.try_emplace(token);
  }
  if (config) settings.insert(config->begin(), config->end());
  if (has_keys) {
    for (const char* weaker : {"credential_process", "login_session"}) settings.erase(weaker);
  }
  RETURN_IF_ERROR(TakeServicesEndpoint(config_file, settings));
  return settings;
}

// Half a key is a mistake, and going on anonymously would hide it.
absl::StatusOr<std::optional<Credentials>> IfWhole(Credentials credentials,
                                                   std::string_view names) {
  if (credentials.access_key_id.empty() != credentials.secret_access_key.empty()) {
    return FailedPrecondition("only one of ", names, " is set; set both, or neither");
  }
  if (credentials.access_key_id.empty()) return std::nullopt;
  return credentials;
}

// An anonymous request in their place would find a private object "not stored".
absl::Status Unusable(std::string_view source, std::string_view remedy) {
  return FailedPrecondition("perfkit cannot get credentials through ", source, "; ", remedy,
                            ". For a public bucket, set PERFKIT_ANONYMOUS=1");
}

absl::Status RefuseVariables(std::initializer_list<const char*> names, std::string_view remedy) {
  for (const char* name : names) {
    if (!Variable({name}).empty()) return Unusable(name, remedy);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::optional<Credentials>> ProfileCredentials(
    AwsSettings& settings, [[maybe_unused]] const Monitor& monitor) {
  // Keys beside one of these are not those that AWS's own tools would sign with.
  for (const char* name :
       {"role_arn", "web_identity_token_file", "sso_session", "sso_start_url", "login_session"}) {
    if (settings.contains(name)) return Unusable(Cat("the AWS profile's ", name), kAwsRemedy);
  }
  if (const std::string& command = settings["credential_process"]; !command.empty()) {
#if PERFKIT_HAS_DRIVERS
    return storage::RunCredentialProcess(command, monitor);
#else
    return Unusable("credential_process, since it was built without -Ddrivers", kAwsRemedy);
#endif
  }
  const std::string& token = settings["aws_session_token"];
  return IfWhole({settings["aws_access_key_id"], settings["aws_secret_access_key"],
                  token.empty() ? settings["aws_security_token"] : token},
                 "the AWS profile's aws_access_key_id and aws_secret_access_key");
}

absl::StatusOr<std::optional<Credentials>> AwsCredentials(AwsSettings& settings,
                                                          const Monitor& monitor) {
  auto keys = IfWhole({Variable({"AWS_ACCESS_KEY_ID"}), Variable({"AWS_SECRET_ACCESS_KEY"}),
                       Variable({"AWS_SESSION_TOKEN", "AWS_SECURITY_TOKEN"})},
                      "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
  if (keys.ok() && !keys->has_value()) keys = ProfileCredentials(settings, monitor);
  if (!keys.ok() || keys->has_value()) return keys;
  RETURN_IF_ERROR(
      RefuseVariables({"AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_CONTAINER_CREDENTIALS_FULL_URI",
                       "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", "AWS_ROLE_ARN"},
                      kAwsRemedy));
  RETURN_IF_ERROR(RefuseVariables({"AWS_SESSION_TOKEN", "AWS_SECURITY_TOKEN"},
                                  "export its AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY too"));
  return std::nullopt;
}

absl::StatusOr<StoreOptions> AwsOptions(const CredentialSearch& search) {
  ASSIGN_OR_RETURN(AwsSettings settings, ReadAwsSettings());
  StoreOptions options;
  if (search.enabled) {
    ASSIGN_OR_RETURN(options.credentials, AwsCredentials(settings, search.monitor));
  }
  if (Lowercase(Variable({"AWS_IGNORE_CONFIGURED_ENDPOINT_URLS"},
                         settings["ignore_configured_endpoint_urls"])) != "true") {
    options.endpoint =
        Variable({"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"}, settings["endpoint_url"]);
  }
  options.region = Variable({"AWS_REGION", "AWS_DEFAULT_REGION"}, settings["region"]);
  options.ca_bundle = Variable({"AWS_CA_BUNDLE"}, settings["ca_bundle"]);
  const std::string style = Lowercase(settings["s3.addressing_style"]);
  if (style == "path" || style == "virtual") options.path_style = style == "path";
  if (const auto text = Variable({"AWS_MAX_ATTEMPTS"}, settings["max_attempts"]); !text.empty()) {
    options.attempts = ParseNumber<uint32_t>(text).value_or(0);
    if (options.attempts == 0) {
      return FailedPrecondition("AWS_MAX_ATTEMPTS (or max_attempts) must be a whole number from 1");
    }
  }
  return options;
}

// Empty if nothing points to Google's credentials.
absl::StatusOr<std::string> GoogleToken() {
  std::string token = Variable({"GOOGLE_OAUTH_ACCESS_TOKEN", "CLOUDSDK_AUTH_ACCESS_TOKEN"});
  if (!token.empty()) return token;
  RETURN_IF_ERROR(
      RefuseVariables({"GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CREDENTIALS",
                       "CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE", "CLOUDSDK_AUTH_ACCESS_TOKEN_FILE"},
                      kGoogleRemedy));
  const fs::path folder = PathIn("CLOUDSDK_CONFIG", "~/.config/gcloud");
  const fs::path login = folder / "application_default_credentials.json";
  if (!folder.empty() && Exists(login)) return Unusable(login.native(), kGoogleRemedy);
  return token;
}

// S3 tools reach Google through AWS's variables. Keys that are meant for AWS must not go there.
absl::StatusOr<StoreOptions> AwsOptionsForGoogle(bool has_endpoint,
                                                 const CredentialSearch& search) {
  if (has_endpoint || Variable({"AWS_ACCESS_KEY_ID"}).starts_with("GOOG"))
    return AwsOptions(search);
  if (Variable({"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"}).empty()) return StoreOptions();
  ASSIGN_OR_RETURN(StoreOptions redirected, AwsOptions(search));
  return redirected.endpoint.empty() ? StoreOptions() : redirected;
}

absl::StatusOr<StoreOptions> GoogleOptions(bool has_endpoint, const CredentialSearch& search) {
  StoreOptions options{.endpoint = Variable({"GS_ENDPOINT_URL"})};
  const bool is_through_aws =
      Variable({"GS_ENDPOINT_URL", "GS_ACCESS_KEY_ID", "GS_SECRET_ACCESS_KEY"}).empty();
  if (is_through_aws) {
    ASSIGN_OR_RETURN(options, AwsOptionsForGoogle(has_endpoint, search));
  } else if (search.enabled) {
    ASSIGN_OR_RETURN(options.credentials,
                     IfWhole({Variable({"GS_ACCESS_KEY_ID"}), Variable({"GS_SECRET_ACCESS_KEY"})},
                             "GS_ACCESS_KEY_ID and GS_SECRET_ACCESS_KEY"));
  }
  if (options.credentials || !search.enabled) return options;

  ASSIGN_OR_RETURN(options.bearer_token, GoogleToken());
  if (is_through_aws && !has_endpoint && !options.endpoint.empty() &&
      !options.bearer_token.empty()) {
    return FailedPrecondition(
        "a token for Google is not sent to the endpoint that is set for S3; set GS_ENDPOINT_URL");
  }
  return options;
}

}  // namespace

absl::StatusOr<StoreOptions> StoreOptionsFromEnvironment(std::string_view location,
                                                         std::string_view endpoint,
                                                         const CredentialSearch& search) {
  const std::string scheme = storage::SchemeOf(location);
  StoreOptions options;
  if (scheme == "s3" || scheme == "gs") {
    const std::string anonymous = Lowercase(Variable({"PERFKIT_ANONYMOUS"}));
    CredentialSearch wanted = search;
    if (anonymous == "1" || anonymous == "true") wanted.enabled = false;
    ASSIGN_OR_RETURN(
        options, scheme == "s3" ? AwsOptions(wanted) : GoogleOptions(!endpoint.empty(), wanted));
    if (!endpoint.empty()) options.endpoint = endpoint;
  }
  if (options.ca_bundle.empty()) options.ca_bundle = Variable({"CURL_CA_BUNDLE", "SSL_CERT_FILE"});
  // As in curl, HTTP_PROXY does not count: under CGI a request's own header can set it.
  const bool is_plain = scheme == "http" || storage::SchemeOf(options.endpoint) == "http";
  options.proxy = is_plain ? Variable({"http_proxy", "all_proxy", "ALL_PROXY"})
                           : Variable({"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"});
  options.no_proxy = Variable({"no_proxy", "NO_PROXY"});
  return options;
}

}  // namespace perfkit
