#include <gmock/gmock.h>

#include "mock_hub.h"

namespace otherwords::hub {
namespace {

using testing::IsEmpty;

class HubErrors : public WithMockHub {
 protected:
  testing::AssertionResult opening_fails(ErrorCode code, const std::vector<std::string>& phrases) {
    return fails_with([&] { just_open(); }, code, phrases);
  }
};

testing::AssertionResult model_is_refused(const std::string& model, ErrorCode code,
                                          const std::string& phrase) {
  return fails_with([&] { static_cast<void>(open_model_files(model, {}, {})); }, code, {phrase});
}

TEST_F(HubErrors, UnknownModel) {
  const std::vector<CannedReply> replies{{401, {{"X-Error-Code", "RepoNotFound"}}}, {401}, {403}, {404}};
  for (const CannedReply& reply : replies) {
    hub.reply_next({reply});
    EXPECT_TRUE(opening_fails(ErrorCode::not_found, {"owner/model", "spelling", "HF_TOKEN"})) << reply.status;
  }
  EXPECT_EQ(hub.take_hub_requests().size(), replies.size());
  EXPECT_THAT(names_in(cache), IsEmpty());
}

TEST_F(HubErrors, UnknownRevision) {
  EXPECT_TRUE(model_is_refused("owner/model@v9", ErrorCode::not_found, "no revision 'v9'"));
  hub.act_as_mirror();
  EXPECT_TRUE(model_is_refused("owner/model@v9", ErrorCode::not_found, "no revision 'v9'"));
}

TEST_F(HubErrors, GatedModel) {
  for (const int status : {401, 403}) {
    hub.reply_next({{status, {{"X-Error-Code", "GatedRepo"}}}});
    EXPECT_TRUE(opening_fails(ErrorCode::forbidden, {"gated", "huggingface.co/owner/model", "HF_TOKEN"}));
  }
}

TEST_F(HubErrors, RefusedTokenIsNotQuoted) {
  set_variable("HF_TOKEN", "hf_secret");
  hub.reply_next({{401, {{"X-Error-Message", "Invalid token hf_secret"}}}});
  EXPECT_TRUE(opening_fails(ErrorCode::forbidden, {"refused your access token", "HF_TOKEN"}));
}

TEST_F(HubErrors, MissingFile) {
  EXPECT_TRUE(
      fails_with([&] { just_fetch("vocab.txt"); }, ErrorCode::not_found, {"owner/model", "vocab.txt"}));
}

TEST_F(HubErrors, OfflineAndNotCached) {
  set_variable("HF_HUB_OFFLINE", "yes");
  EXPECT_TRUE(opening_fails(ErrorCode::network, {"owner/model", "--offline", "HF_HUB_OFFLINE"}));
  EXPECT_THAT(hub.take_hub_requests(), IsEmpty());
}

TEST_F(HubErrors, UnreachableHubIsNamedWithoutItsPassword) {
  hub.shut_down();
  set_variable("HF_ENDPOINT", hub.url().insert(std::string("http://").size(), "user:hf_secret@"));
  EXPECT_TRUE(opening_fails(ErrorCode::network, {"127.0.0.1", "connection"}));
}

TEST_F(HubErrors, EndpointThatIsNotHttp) {
  set_variable("HF_ENDPOINT", "file://" + home.string());
  EXPECT_TRUE(opening_fails(ErrorCode::bad_request, {"HF_ENDPOINT"}));
}

TEST_F(HubErrors, PassingTroubleIsRetried) {
  hub.reply_next({{503}, {429}, {500}, {408}});
  EXPECT_EQ(open()->revision(), mock_commit);
}

TEST_F(HubErrors, LastingTrouble) {
  hub.reply_next(std::vector(20, CannedReply{503}));
  EXPECT_TRUE(opening_fails(ErrorCode::network, {"503", "later"}));
  EXPECT_EQ(hub.take_hub_requests().size(), 5);
}

TEST_F(HubErrors, LongRateLimitIsNotWaitedOut) {
  hub.reply_next({{429, {{"Retry-After", "300"}}}});
  EXPECT_TRUE(opening_fails(ErrorCode::network, {"limiting", "HF_TOKEN"}));
}

TEST_F(HubErrors, HeadersThatWouldLeaveTheCache) {
  const std::vector<CannedReply> replies{
      {200, {{"X-Repo-Commit", "../../outside"}, {"ETag", config_etag}}},
      {200, {{"X-Repo-Commit", mock_commit}, {"ETag", "../../outside"}}},
      {200},
  };
  for (const CannedReply& reply : replies) {
    hub.reply_next({reply});
    EXPECT_TRUE(opening_fails(ErrorCode::network, {"HF_ENDPOINT"}));
  }
  EXPECT_THAT(names_in(home), IsEmpty());
}

TEST_F(HubErrors, MalformedNamesReachNoServer) {
  for (const char* model : {"", "two words", "a--b", "a/..", "a/b@", "a/b@../c", "a?b", "a\nb", "@main"}) {
    EXPECT_TRUE(model_is_refused(model, ErrorCode::bad_request, "owner/name")) << model;
  }
  EXPECT_THAT(hub.take_hub_requests(), IsEmpty());
  EXPECT_TRUE(fails_with([&] { just_fetch("../config.json"); }, ErrorCode::damaged_file, {"outside"}));
}

TEST_F(HubErrors, UntrustedCertificateUntilAVariableNamesIt) {
  const MockHub secure(home / "certificate.pem");
  set_variable("HF_ENDPOINT", secure.url());
  EXPECT_TRUE(opening_fails(ErrorCode::network, {"certificate", "SSL_CERT_FILE"}));
  for (const char* name : {"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"}) {
    std::filesystem::remove_all(cache);
    set_variable(name, home / "certificate.pem");
    EXPECT_EQ(read_file(open()->require("config.json")), config_content) << name;
    set_variable(name, std::nullopt);
  }
}

TEST_F(HubErrors, ProxyStandsInForAHubOutOfReach) {
  MockHub proxy;
  hub.shut_down();
  set_variable("http_proxy", proxy.url());
  EXPECT_EQ(open()->revision(), mock_commit);
  EXPECT_EQ(proxy.take_hub_requests().at(0).path, hub.url() + "/owner/model/resolve/main/config.json");
}

}  // namespace
}  // namespace otherwords::hub
