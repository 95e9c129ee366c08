#include "hub/hub_settings.h"
#include "sandbox.h"

namespace otherwords::hub {
namespace {

using namespace std::chrono_literals;
using Environment = Sandbox;

TEST_F(Environment, EachCacheVariableOverridesTheLast) {
  EXPECT_EQ(settings_from_environment().cache, home / ".cache/huggingface/hub");
  set_variable("XDG_CACHE_HOME", home / "xdg");
  EXPECT_EQ(settings_from_environment().cache, home / "xdg/huggingface/hub");
  set_variable("HF_HOME", "~/hf");
  EXPECT_EQ(settings_from_environment().cache, home / "hf/hub");
  set_variable("HUGGINGFACE_HUB_CACHE", home / "older");
  EXPECT_EQ(settings_from_environment().cache, home / "older");
  set_variable("HF_HUB_CACHE", home / "newer");
  EXPECT_EQ(settings_from_environment().cache, home / "newer");
}

TEST_F(Environment, EachTokenSourceOverridesTheLast) {
  EXPECT_EQ(settings_from_environment().token, "");
  write_file(home / ".cache/huggingface/token", "saved\n");
  EXPECT_EQ(settings_from_environment().token, "saved");
  write_file(home / "elsewhere", "moved");
  set_variable("HF_TOKEN_PATH", home / "elsewhere");
  EXPECT_EQ(settings_from_environment().token, "moved");
  set_variable("HF_TOKEN", " given\r\n");
  EXPECT_EQ(settings_from_environment().token, "given");
  set_variable("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1");
  EXPECT_EQ(settings_from_environment().token, "");
}

TEST_F(Environment, Endpoint) {
  set_variable("HF_ENDPOINT", "");
  EXPECT_EQ(settings_from_environment().endpoint, "https://huggingface.co");
  set_variable("HF_ENDPOINT", "https://mirror.example/hub//");
  EXPECT_EQ(settings_from_environment().endpoint, "https://mirror.example/hub");
}

TEST_F(Environment, Offline) {
  const std::map<std::string, bool> meanings{
      {"1", true}, {"True", true}, {"on", true}, {"0", false}, {"", false}};
  for (const auto& [value, offline] : meanings) {
    set_variable("HF_HUB_OFFLINE", value);
    EXPECT_EQ(settings_from_environment().offline, offline) << value;
  }
}

TEST_F(Environment, TimeoutsStayInRange) {
  const std::map<std::string, std::chrono::seconds> meanings{{"30", 30s},    {"0.2", 1s}, {"1500000000", 24h},
                                                             {"1e999", 24h}, {"-1", 10s}, {"nan", 10s},
                                                             {"soon", 10s}};
  for (const auto& [value, timeout] : meanings) {
    set_variable("HF_HUB_ETAG_TIMEOUT", value);
    EXPECT_EQ(settings_from_environment().metadata_timeout, timeout) << value;
  }
}

TEST_F(Environment, CertificateFolders) {
  set_variable("SSL_CERT_DIR", home / "certificates");
  EXPECT_EQ(settings_from_environment().certificates.folder, home / "certificates");
  set_variable("REQUESTS_CA_BUNDLE", home);
  EXPECT_EQ(settings_from_environment().certificates.folder, home);
  EXPECT_EQ(settings_from_environment().certificates.file, "");
}

}  // namespace
}  // namespace otherwords::hub
