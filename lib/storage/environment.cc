// StoreOptionsFromEnvironment: the one place where the stores read variables.

#include <cstdlib>
#include <initializer_list>
#include <utility>

#include "base/status.h"
#include "perfkit/storage/open_store.h"
#include "storage/aws_profile.h"
#include "storage/url.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;
using storage::AwsSettings;

// The first of them that is set and not empty.
std::string Variable(std::initializer_list<const char*> names, std::string otherwise = "") {
  for (const char* name : names) {
    const char* value = std::getenv(name);
    if (value != nullptr && !Trimmed(value).empty()) return std::string(Trimmed(value));
  }
  return otherwise;
}

fs::path AwsFile(const char* variable, std::string_view usual_name) {
  const std::string path = Variable({variable}, Cat("~/.aws/", usual_name));
  if (!path.starts_with("~/")) return path;
  const std::string home = Variable({"HOME"});
  return home.empty() ? "" : home + path.substr(1);
}

// A profile may name a section that has an endpoint for each service.
absl::Status TakeServicesEndpoint(const fs::path& config_file, AwsSettings& settings) {
  if (!settings.contains("services")) return absl::OkStatus();
  const std::string section = Cat("services ", settings["services"]);
  ASSIGN_OR_RETURN(auto services, storage::ReadAwsProfile(config_file, section));
  if (!services)
    return InFile(config_file.native(), FailedPrecondition("it lacks [", section, "]"));
  const std::string& endpoint = (*services)["s3.endpoint_url"];
  if (!endpoint.empty()) settings["endpoint_url"] = endpoint;
  return absl::OkStatus();
}

// The credentials file wins over the config file.
absl::StatusOr<AwsSettings> ReadAwsSettings() {
  const std::string name = Variable({"AWS_PROFILE", "AWS_DEFAULT_PROFILE"}, "default");
  const fs::path secrets_file = AwsFile("AWS_SHARED_CREDENTIALS_FILE", "credentials");
  const fs::path config_file = AwsFile("AWS_CONFIG_FILE", "config");
  ASSIGN_OR_RETURN(const auto secrets, storage::ReadAwsProfile(secrets_file, name));
  ASSIGN_OR_RETURN(const auto config, storage::ReadAwsProfile(config_file, name));
  if (!secrets && !config && name != "default") {
    return FailedPrecondition("the AWS profile '", name, "' is in neither ", secrets_file, " nor ",
                              config_file, "; check AWS_PROFILE");
  }
  AwsSettings settings = secrets.value_or(AwsSettings());
  const bool has_keys = settings.contains("aws_access_key_id");
  if (has_keys) settings.try_emplace("aws_session_token");  // The config's is for other keys.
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

absl::StatusOr<std::optional<Credentials>> AwsCredentials(AwsSettings& settings) {
  auto from_variables =
      IfWhole({Variable({"AWS_ACCESS_KEY_ID"}), Variable({"AWS_SECRET_ACCESS_KEY"}),
               Variable({"AWS_SESSION_TOKEN"})},
              "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
  if (!from_variables.ok() || from_variables->has_value()) return from_variables;
  // Keys beside one of these are not those that AWS's own tools would sign with.
  for (const char* name :
       {"role_arn", "sso_session", "sso_start_url", "login_session", "credential_process"}) {
    if (settings.contains(name)) {
      return FailedPrecondition(
          "the AWS profile gets its keys through ", name, ", which perfkit does not follow; ",
          "'aws configure export-credentials --format env' prints them as variables");
    }
  }
  return IfWhole({settings["aws_access_key_id"], settings["aws_secret_access_key"],
                  settings["aws_session_token"]},
                 "the AWS profile's aws_access_key_id and aws_secret_access_key");
}

absl::StatusOr<StoreOptions> AwsOptions() {
  ASSIGN_OR_RETURN(AwsSettings settings, ReadAwsSettings());
  StoreOptions options;
  ASSIGN_OR_RETURN(options.credentials, AwsCredentials(settings));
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

absl::StatusOr<StoreOptions> GoogleOptions(bool has_endpoint) {
  StoreOptions options{.endpoint = Variable({"GS_ENDPOINT_URL"})};
  ASSIGN_OR_RETURN(options.credentials,
                   IfWhole({Variable({"GS_ACCESS_KEY_ID"}), Variable({"GS_SECRET_ACCESS_KEY"})},
                           "GS_ACCESS_KEY_ID and GS_SECRET_ACCESS_KEY"));
  if (options.credentials || !options.endpoint.empty()) return options;

  // S3 tools reach Google through AWS's variables. Keys that are meant for AWS must not go there.
  if (has_endpoint || Variable({"AWS_ACCESS_KEY_ID"}).starts_with("GOOG")) return AwsOptions();
  if (Variable({"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"}).empty()) return options;
  ASSIGN_OR_RETURN(StoreOptions redirected, AwsOptions());
  return redirected.endpoint.empty() ? options : redirected;
}

}  // namespace

absl::StatusOr<StoreOptions> StoreOptionsFromEnvironment(std::string_view location,
                                                         std::string_view endpoint) {
  const std::string scheme = storage::SchemeOf(location);
  StoreOptions options;
  if (scheme == "s3" || scheme == "gs") {
    ASSIGN_OR_RETURN(options, scheme == "s3" ? AwsOptions() : GoogleOptions(!endpoint.empty()));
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
