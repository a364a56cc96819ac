// Nothing here makes a request.

#include "perfkit/storage/open_store.h"

#include <unistd.h>

#include <cstdlib>
#include <map>

#include "base/status.h"
#include "perfkit/base/atomic_file.h"
#include "perfkit/config.h"
#include "support/environment.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;

TEST(OpenStore, TheDefaultIsRustcPerfsFolderAndOpeningCreatesNothing) {
  EXPECT_THAT(Ok(OpenBlobStore())->Locate("key"), testing::EndsWith("/self-profile-storage/key"));
  const TemporaryFolder scratch = Scratch();
  ASSERT_OK(OpenBlobStore((scratch.path() / "new").native()));
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST(OpenStore, AFileUrlIsDecodedAndAPathIsNot) {
  const TemporaryFolder scratch = Scratch();
  ASSERT_OK(
      Ok(OpenBlobStore(Cat("FILE://", scratch.path(), "/a%20b/")))->Put("k", *OwnBytes("1"), {}));
  EXPECT_EQ(Ok(ReadAll(*Ok(OpenObject(Cat(scratch.path(), "/a b/k"))))), "1");
  EXPECT_EQ(Ok(OpenObject(Cat(scratch.path(), "/a%20b/k"))), nullptr);
  EXPECT_TRUE(Fails(OpenBlobStore(Cat(scratch.path(), "/a b/k")), StatusCode::kFailedPrecondition,
                    "this is a file"));
}

TEST(OpenStore, RefusesWhatNamesNoStore) {
  EXPECT_TRUE(Fails(OpenBlobStore(""), StatusCode::kInvalidArgument, "empty"));
  EXPECT_TRUE(Fails(OpenBlobStore("ftp://host/x"), StatusCode::kInvalidArgument, "ftp://"));
  EXPECT_TRUE(Fails(OpenBlobStore("file://x"), StatusCode::kInvalidArgument, "absolute"));
  EXPECT_FALSE(IsUrl("./odd://name"));
}

TEST(OpenStore, ANetworkUrlOpensOrSaysHowToBuildForIt) {
  for (const char* url : {"s3://bucket", "gs://bucket", "https://host.invalid"}) {
#if PERFKIT_HAS_NETWORK
    EXPECT_EQ(Ok(OpenBlobStore(Cat(url, "/p//")))->Locate("k"), Cat(url, "/p/k"));
#else
    EXPECT_TRUE(Fails(OpenBlobStore(url), StatusCode::kFailedPrecondition, "-Dnetwork=enabled"));
#endif
  }
}

#if PERFKIT_HAS_NETWORK
TEST(OpenStore, ABearerTokenIsForGoogleAloneAndCannotAddAHeader) {
  EXPECT_OK(OpenBlobStore("gs://b", {.bearer_token = "t"}));
  EXPECT_TRUE(Fails(OpenBlobStore("s3://b", {.bearer_token = "t"}), StatusCode::kInvalidArgument));
  EXPECT_TRUE(
      Fails(OpenBlobStore("gs://b", {.bearer_token = "t\r\na:b"}), StatusCode::kInvalidArgument));
  EXPECT_TRUE(Fails(OpenBlobStore("gs://b", {.credentials = {{"a", "b"}}, .bearer_token = "t"}),
                    StatusCode::kInvalidArgument, "not both"));
}
#endif

TEST(OpenStore, SecretsAreTakenOutOfUrls) {
  EXPECT_EQ(WithoutSecrets("https://me:p@ss@host:8/a b?Signature=s#f"), "https://host:8/a%20b");
  EXPECT_EQ(WithoutSecrets("https://me:pa/ss@host/a"), "https://...");
  EXPECT_EQ(WithoutSecrets("s3://key:sec/ret@bucket/a"), "s3://...");
  EXPECT_EQ(WithoutSecrets("s3://bucket/a:b@c?d"), "s3://bucket/a:b@c?d");
  EXPECT_EQ(WithoutSecrets("a:b@c?d"), "a:b@c?d");
}

// Runs each test in an environment that holds only HOME.
class StoreEnvironment : public testing::Test {
 protected:
  StoreEnvironment() {
    for (char** entry = environ; *entry != nullptr; ++entry) saved_.emplace_back(*entry);
    clearenv();
    Set({{"HOME", home_.path()}});
  }

  ~StoreEnvironment() override {
    clearenv();
    for (const std::string& entry : saved_) {
      const size_t equals = entry.find('=');
      Set({{entry.substr(0, equals), entry.substr(equals + 1)}});
    }
  }

  static void Set(const std::map<std::string, std::string>& variables) {
    for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
  }

  void Save(const char* name, std::string_view text) const {
    EXPECT_OK(CreateFolders(home_.path() / ".aws"));
    EXPECT_OK(WriteFile(home_.path() / ".aws" / name, text));
  }

  static std::string Keys(std::string_view url = "s3://b") {
    const auto keys = Ok(StoreOptionsFromEnvironment(url)).credentials;
    if (!keys) return "anonymous";
    return Cat(keys->access_key_id, "|", keys->secret_access_key, "|", keys->session_token);
  }

  static absl::Status Error() { return StoreOptionsFromEnvironment("s3://b").status(); }

 private:
  TemporaryFolder home_ = Scratch();
  std::vector<std::string> saved_;
};

TEST_F(StoreEnvironment, VariablesWinOverTheCredentialsFileAndThatOverTheConfig) {
  EXPECT_EQ(Keys(), "anonymous");
  Save("config", "[default]\naws_access_key_id=c\naws_secret_access_key=d\n");
  EXPECT_EQ(Keys(), "c|d|");
  Save("credentials",
       "[default]\naws_access_key_id=e\naws_secret_access_key=f\naws_session_token=t=");
  EXPECT_EQ(Keys(), "e|f|t=");
  Set({{"AWS_ACCESS_KEY_ID", "a"}, {"AWS_SECRET_ACCESS_KEY", "b\r\n"}});
  EXPECT_EQ(Keys(), "a|b|");
}

TEST_F(StoreEnvironment, ReadsAProfileAsPeopleSaveIt) {
  Save("credentials",
       "\xEF\xBB\xBF[ ci ] # mine\r\n\r\n; old\r\n  AWS_Access_Key_ID = id # new\r\n"
       "  aws_secret_access_key:a/b+c#d\r\n[default]\r\nnot a setting\r\n");
  Save("config",
       "[profile ci]\ns3 =\n  addressing_style = Path\n  region = nested\nregion = eu-west-1\n"
       "endpoint_url = http://127.0.0.1:9\nmax_attempts = 7\n");
  Set({{"AWS_PROFILE", "ci"}});
  EXPECT_EQ(Keys(), "id|a/b+c#d|");
  const StoreOptions options = Ok(StoreOptionsFromEnvironment("s3://b"));
  EXPECT_EQ(options.region, "eu-west-1");
  EXPECT_EQ(options.endpoint, "http://127.0.0.1:9");
  EXPECT_EQ(options.path_style, true);
  EXPECT_EQ(options.attempts, 7);
}

TEST_F(StoreEnvironment, AMistakeIsNamedInsteadOfGoingOnAnonymously) {
  Save("credentials", "[default]\n\nthe-secret-itself\n");
  EXPECT_TRUE(Fails(Error(), StatusCode::kDataLoss, "credentials: line 3"));
  EXPECT_FALSE(Fails(Error(), StatusCode::kDataLoss, "the-secret-itself"));
  EXPECT_OK(StoreOptionsFromEnvironment("a/folder"));
  Save("credentials", "[default]\nsso_session = work\n");
  EXPECT_TRUE(Fails(Error(), StatusCode::kFailedPrecondition, "sso_session"));
  Set({{"AWS_ACCESS_KEY_ID", "a"}});
  EXPECT_TRUE(Fails(Error(), StatusCode::kFailedPrecondition, "AWS_SECRET_ACCESS_KEY"));
  Set({{"AWS_PROFILE", "typo"}});
  EXPECT_TRUE(Fails(Error(), StatusCode::kFailedPrecondition, "'typo'"));
}

TEST_F(StoreEnvironment, KeysAreThoseThatAwsToolsWouldChooseOrNone) {
  Save("credentials", "[default]\naws_access_key_id=e\naws_secret_access_key=f\n");
  Save("config", "[default]\naws_session_token=stale\ncredential_process=fetch\n");
  EXPECT_EQ(Keys(), "e|f|");
  Save("config", "[default]\nrole_arn=arn:aws:iam::1:role/r\nsource_profile=default\n");
  EXPECT_TRUE(Fails(Error(), StatusCode::kFailedPrecondition, "role_arn"));
  Save("credentials", "");
  Save("config", "[default]\nlogin_session=arn:aws:iam::1:user/u\n");
  EXPECT_TRUE(Fails(Error(), StatusCode::kFailedPrecondition, "login_session"));
}

TEST_F(StoreEnvironment, AnEndpointMayComeFromAServicesSectionOrBeIgnored) {
  const auto endpoint = [] { return Ok(StoreOptionsFromEnvironment("s3://b")).endpoint; };
  const std::string profile = "[default]\nendpoint_url = http://any\nservices = near\n";
  Save("config", profile);
  EXPECT_TRUE(Fails(Error(), StatusCode::kFailedPrecondition, "[services near]"));
  Save("config", profile + "[services near]\nsqs =\n  endpoint_url = http://queue\n");
  EXPECT_EQ(endpoint(), "http://any");
  Save("config", profile + "[services near]\ns3 =\n  endpoint_url = http://objects\n");
  EXPECT_EQ(endpoint(), "http://objects");
  Set({{"AWS_ENDPOINT_URL", "http://variable"}});
  EXPECT_EQ(endpoint(), "http://variable");
  Set({{"AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "True"}});
  EXPECT_EQ(endpoint(), "");
  Set({{"AWS_ACCESS_KEY_ID", "AKIA1"}, {"AWS_SECRET_ACCESS_KEY", "s"}});
  EXPECT_EQ(Keys("gs://b"), "anonymous");
}

TEST_F(StoreEnvironment, KeysForAwsGoNeitherToGoogleNorToAWebServer) {
  Set({{"AWS_ACCESS_KEY_ID", "AKIA1"}, {"AWS_SECRET_ACCESS_KEY", "s"}});
  EXPECT_EQ(Keys("gs://b"), "anonymous");
  EXPECT_EQ(Keys("https://host.invalid"), "anonymous");
  EXPECT_TRUE(Ok(StoreOptionsFromEnvironment("gs://b", "http://127.0.0.1:9")).credentials);
  Set({{"AWS_ACCESS_KEY_ID", "GOOG1"}});
  EXPECT_EQ(Keys("gs://b"), "GOOG1|s|");
  Set({{"GS_ACCESS_KEY_ID", "g"}, {"GS_SECRET_ACCESS_KEY", "h"}});
  EXPECT_EQ(Keys("gs://b"), "g|h|");
}

TEST_F(StoreEnvironment, ASectionsNameMayBeQuoted) {
  Set({{"AWS_PROFILE", "my #1 team"}});
  for (const char* title : {"profile 'my #1 team'", "profile\t \"my #1 team\" ", "my #1 team"}) {
    Save("config", Cat("[", title, "] # ours\naws_access_key_id=a\naws_secret_access_key=b\n",
                       "aws_security_token=t\nservices=near by\n",
                       "[services 'near by']\ns3=\n endpoint_url=http://objects\n"));
    EXPECT_EQ(Keys(), "a|b|t") << title;
    EXPECT_EQ(Ok(StoreOptionsFromEnvironment("s3://b")).endpoint, "http://objects");
  }
}

TEST_F(StoreEnvironment, UnusableCredentialsAreRefusedUnlessOthersOrNoneAreWanted) {
  const std::map<std::string, std::vector<std::string>> unusable = {
      {"s3://b",
       {"AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_CONTAINER_CREDENTIALS_FULL_URI",
        "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", "AWS_ROLE_ARN", "AWS_SESSION_TOKEN"}},
      {"gs://b",
       {"GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CREDENTIALS",
        "CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE", "CLOUDSDK_AUTH_ACCESS_TOKEN_FILE"}}};
  for (const auto& [url, names] : unusable) {
    for (const std::string& name : names) {
      Set({{name, "-"}});
      EXPECT_TRUE(
          Fails(StoreOptionsFromEnvironment(url), StatusCode::kFailedPrecondition, name, "export"));
      EXPECT_OK(StoreOptionsFromEnvironment(url, "", {.enabled = false}));
      EXPECT_EQ(Keys(url == "s3://b" ? "gs://b" : "s3://b"), "anonymous");
      unsetenv(name.c_str());
    }
  }
  Set({{"AWS_WEB_IDENTITY_TOKEN_FILE", "-"}});
  Save("credentials", "[default]\naws_access_key_id=e\naws_secret_access_key=f\n");
  EXPECT_EQ(Keys(), "e|f|");
  Set({{"PERFKIT_ANONYMOUS", "1"}});
  EXPECT_EQ(Keys(), "anonymous");
}

TEST_F(StoreEnvironment, ATokenForGoogleStandsInForALoginAndGoesNowhereElse) {
  Save("application_default_credentials.json", "{}");
  Set({{"CLOUDSDK_CONFIG", "~/.aws"}});
  EXPECT_TRUE(Fails(StoreOptionsFromEnvironment("gs://b"), StatusCode::kFailedPrecondition,
                    "application_default_credentials.json"));
  Set({{"CLOUDSDK_AUTH_ACCESS_TOKEN", "t"}});
  EXPECT_EQ(Ok(StoreOptionsFromEnvironment("gs://b")).bearer_token, "t");
  EXPECT_EQ(Ok(StoreOptionsFromEnvironment("s3://b")).bearer_token, "");
  EXPECT_EQ(Ok(StoreOptionsFromEnvironment("https://host.invalid")).bearer_token, "");
  Set({{"AWS_ENDPOINT_URL", "http://objects"}});
  EXPECT_TRUE(Fails(StoreOptionsFromEnvironment("gs://b"), StatusCode::kFailedPrecondition,
                    "GS_ENDPOINT_URL"));
}

TEST_F(StoreEnvironment, TheProxyFollowsTheSchemeOnTheWire) {
  Set({{"http_proxy", "plain"}, {"HTTPS_PROXY", "secure"}, {"NO_PROXY", "near"}});
  EXPECT_EQ(Ok(StoreOptionsFromEnvironment("s3://b")).proxy, "secure");
  EXPECT_EQ(Ok(StoreOptionsFromEnvironment("s3://b", "http://127.0.0.1:9")).proxy, "plain");
  EXPECT_EQ(Ok(StoreOptionsFromEnvironment("http://host.invalid")).no_proxy, "near");
}

}  // namespace
}  // namespace perfkit::test
