#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <future>

#include "mock_hub.h"

namespace otherwords::hub {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;

const std::string weights = "model.safetensors";
constexpr std::uint64_t half_bytes = 500'000;

class Download : public WithMockHub {
 protected:
  std::vector<std::string> ranges_asked() {
    std::vector<std::string> ranges;
    for (const SeenRequest& request : hub.take_store_requests()) ranges.push_back(request.range);
    return ranges;
  }

  void expect_whole_download() {
    EXPECT_TRUE(read_file(open()->require(weights)) == weights_content());
    EXPECT_THAT(names_in(repo / "blobs"), ElementsAre(weights_etag));
  }

  void expect_nothing_looks_whole() {
    EXPECT_THAT(names_in(snapshot), IsEmpty());
    EXPECT_FALSE(fs::exists(repo / "blobs" / weights_etag));
  }

  fs::path partial = repo / "blobs" / (weights_etag + ".incomplete");
};

TEST_F(Download, ReportsProgressFromNothingToTheWholeFile) {
  std::vector<Progress> seen;
  static_cast<void>(
      open({.report = [&](const Progress& progress) { seen.push_back(progress); }})->require(weights));
  ASSERT_GT(seen.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(seen, {}, &Progress::done_bytes));
  EXPECT_EQ(seen.front().done_bytes, 0);
  EXPECT_EQ(seen.back().done_bytes, 1'000'000);
  EXPECT_EQ(seen.back().total_bytes, 1'000'000);
  EXPECT_EQ(seen.back().stage, Stage::download);
  EXPECT_EQ(seen.back().model, "owner/model");
  EXPECT_EQ(seen.back().file, weights);
}

TEST_F(Download, GivesASizeWithoutDownloading) {
  const auto files = open();
  EXPECT_EQ(files->size_bytes(weights), 1'000'000);
  EXPECT_EQ(files->size_bytes("config.json"), 2);
  EXPECT_EQ(files->size_bytes("other.bin"), std::nullopt);
  EXPECT_THAT(hub.take_hub_requests(), testing::Each(testing::Field(&SeenRequest::method, "HEAD")));
  EXPECT_THAT(hub.take_store_requests(), IsEmpty());
}

TEST_F(Download, SendsTheTokenToTheHubButNotToTheStore) {
  set_variable("HF_TOKEN", "hf_secret");
  expect_whole_download();
  EXPECT_THAT(hub.take_hub_requests(),
              testing::Each(testing::Field(&SeenRequest::authorization, "Bearer hf_secret")));
  EXPECT_THAT(hub.take_store_requests(), ElementsAre(testing::Field(&SeenRequest::authorization, "")));
}

TEST_F(Download, FollowsARenamedRepositoryWithTheToken) {
  set_variable("HF_TOKEN", "hf_secret");
  hub.reply_next({{307, {{"Location", "/owner/renamed/resolve/main/config.json"}}}});
  EXPECT_EQ(open()->revision(), mock_commit);
  const SeenRequest last = hub.take_hub_requests().back();
  EXPECT_EQ(last.path, "/owner/renamed/resolve/main/config.json");
  EXPECT_EQ(last.authorization, "Bearer hf_secret");
}

TEST_F(Download, ResumesForAsLongAsItGetsFurther) {
  hub.fail_next(std::vector(6, Fault::drop_halfway));
  expect_whole_download();
  EXPECT_THAT(ranges_asked(), ElementsAre("", "bytes=500000-", "bytes=750000-", "bytes=875000-",
                                          "bytes=937500-", "bytes=968750-", "bytes=984375-"));
}

TEST_F(Download, ResumesAfterASilence) {
  set_variable("HF_HUB_DOWNLOAD_TIMEOUT", "1");
  hub.fail_next({Fault::stall_halfway});
  expect_whole_download();
  EXPECT_THAT(ranges_asked(), testing::Contains("bytes=500000-"));
}

TEST_F(Download, StartsAgainWhenTheServerIgnoresTheRange) {
  hub.fail_next({Fault::drop_halfway, Fault::ignore_range});
  expect_whole_download();
  EXPECT_THAT(ranges_asked(), ElementsAre("", "bytes=500000-"));
}

TEST_F(Download, GivesUpWhenItGetsNoFurther) {
  hub.fail_next(std::vector(20, Fault::drop_at_once));
  EXPECT_TRUE(fails_with([&] { just_fetch(weights); }, ErrorCode::network, {"owner/model", "try again"}));
  EXPECT_EQ(ranges_asked().size(), 5);
  expect_nothing_looks_whole();
}

TEST_F(Download, RefusesAWrongSha256) {
  hub.fail_next({Fault::corrupt});
  EXPECT_TRUE(fails_with([&] { just_fetch(weights); }, ErrorCode::damaged_file, {weights, "checksum"}));
  EXPECT_THAT(names_in(repo / "blobs"), IsEmpty());
  expect_whole_download();
}

TEST_F(Download, RefusesAWrongGitObjectId) {
  hub.reply_next(
      {{302,
        {{"X-Repo-Commit", mock_commit}, {"X-Linked-Etag", std::string(40, 'a')}, {"X-Linked-Size", "2"}}}});
  EXPECT_TRUE(fails_with([&] { just_fetch("config.json"); }, ErrorCode::damaged_file, {"checksum"}));
  EXPECT_THAT(names_in(repo / "blobs"), IsEmpty());
}

TEST_F(Download, RefusesMoreBytesThanWereAnnounced) {
  hub.fail_next({Fault::too_long});
  EXPECT_TRUE(fails_with([&] { just_fetch(weights); }, ErrorCode::network, {weights, "HF_ENDPOINT"}));
  expect_nothing_looks_whole();
}

TEST_F(Download, ReplacesABadLeftover) {
  for (const std::size_t size_bytes : {1'000, 1'000'000, 2'000'000}) {
    fs::remove_all(repo);
    write_file(partial, std::string(size_bytes, '?'));
    expect_whole_download();
  }
}

TEST_F(Download, StopsWhileTheServerIsSilentAndResumesLater) {
  set_variable("HF_HUB_DOWNLOAD_TIMEOUT", "1500000000");
  hub.fail_next({Fault::stall_halfway});
  std::stop_source stop;
  std::promise<void> halfway;
  const auto files = open({.stop = stop.get_token(), .report = [&](const Progress& progress) {
                             if (progress.done_bytes == half_bytes) halfway.set_value();
                           }});
  auto download = std::async(std::launch::async, [&] { return files->require(weights); });
  halfway.get_future().wait();
  stop.request_stop();
  EXPECT_TRUE(fails_with([&] { download.get(); }, ErrorCode::cancelled, {}));
  expect_nothing_looks_whole();
  expect_whole_download();
  EXPECT_THAT(ranges_asked(), ElementsAre("", "bytes=500000-"));
}

TEST_F(Download, ResumesWhatAKilledProcessLeft) {
  const Monitor die_halfway{.report = [](const Progress& progress) {
    if (progress.done_bytes >= half_bytes) raise(SIGKILL);
  }};
  hub.fail_next({Fault::stall_halfway});
  EXPECT_EXIT(static_cast<void>(open(die_halfway)->require(weights)), testing::KilledBySignal(SIGKILL), "");
  expect_nothing_looks_whole();
  expect_whole_download();
  EXPECT_THAT(ranges_asked(), ElementsAre("", "bytes=500000-"));
}

TEST_F(Download, HappensOnceForRivals) {
  std::vector<std::future<fs::path>> rivals(4);
  for (auto& rival : rivals) rival = std::async(std::launch::async, [&] { return open()->require(weights); });
  for (auto& rival : rivals) EXPECT_TRUE(read_file(rival.get()) == weights_content());
  EXPECT_THAT(ranges_asked(), ElementsAre(""));
  EXPECT_THAT(names_in(repo / "refs"), ElementsAre("main"));
}

TEST_F(Download, CanBeStoppedWhileAnotherProgramHoldsTheLock) {
  const fs::path lock_path = cache / ".locks/models--owner--model" / (weights_etag + ".lock");
  write_file(lock_path, "");
  const int lock = ::open(lock_path.c_str(), O_RDWR);
  ASSERT_EQ(flock(lock, LOCK_EX), 0);
  std::stop_source stop;
  int reports = 0;
  const auto files = open({.stop = stop.get_token(), .report = [&](const Progress&) {
                             if (++reports == 2) stop.request_stop();
                           }});
  EXPECT_TRUE(fails_with([&] { static_cast<void>(files->find(weights)); }, ErrorCode::cancelled, {}));
  EXPECT_THAT(ranges_asked(), IsEmpty());
  close(lock);
}

TEST_F(Download, RefusesAFileLargerThanTheDisk) {
  const auto files = open();
  hub.reply_next({{302,
                   {{"X-Repo-Commit", mock_commit},
                    {"X-Linked-Etag", weights_etag},
                    {"X-Linked-Size", "9000000000000000000"}}}});
  EXPECT_TRUE(fails_with([&] { static_cast<void>(files->find(weights)); }, ErrorCode::failed,
                         {"MB free", "HF_HUB_CACHE"}));
}

TEST_F(Download, ExplainsAWriteThatFailsHalfway) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{.rlim_cur = half_bytes, .rlim_max = usual.rlim_max};
  const auto usual_handler = signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const auto outcome = fails_with([&] { just_fetch(weights); }, ErrorCode::failed, {cache, "HF_HUB_CACHE"});
  setrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, usual_handler);
  EXPECT_TRUE(outcome);
  expect_nothing_looks_whole();
}

TEST_F(Download, ExplainsACacheThatCannotBeMade) {
  write_file(home / "hf", "a file, since permissions do not bind root");
  EXPECT_TRUE(
      fails_with([&] { just_fetch(weights); }, ErrorCode::failed, {"Cannot write", cache, "HF_HUB_CACHE"}));
}

}  // namespace
}  // namespace otherwords::hub
