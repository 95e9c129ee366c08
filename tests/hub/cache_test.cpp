#include <gmock/gmock.h>

#include "hub/json_file.h"
#include "mock_hub.h"

namespace otherwords::hub {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;

class Cache : public WithMockHub {
 protected:
  // As `transformers` leaves it behind a mirror: with no record of the files that the model lacks.
  void fill(const std::string& folder, const std::vector<std::string>& names) {
    write_file(cache / folder / "refs/main", mock_commit);
    for (const std::string& name : names)
      write_file(cache / folder / "snapshots" / mock_commit / name, folder);
  }
};

TEST_F(Cache, HasTheStandardLayoutAndOnlyWhatWasAskedFor) {
  const auto files = open();
  EXPECT_EQ(files->id(), "owner/model");
  EXPECT_EQ(files->require("config.json"), snapshot / "config.json");
  EXPECT_EQ(files->require("sub dir/config.json"), snapshot / "sub dir/config.json");
  EXPECT_EQ(files->find("absent.json"), std::nullopt);

  EXPECT_EQ(read_file(repo / "refs/main"), mock_commit);
  EXPECT_EQ(fs::read_symlink(snapshot / "config.json"), "../../blobs/" + config_etag);
  EXPECT_EQ(fs::read_symlink(snapshot / "sub dir/config.json"), "../../../blobs/" + config_etag);
  EXPECT_THAT(names_in(repo / "blobs"), ElementsAre(config_etag));
  EXPECT_THAT(names_in(repo / ".no_exist" / mock_commit), ElementsAre("absent.json"));
}

TEST_F(Cache, AnswersASecondLoadWithNoRequest) {
  hub.act_as_mirror();
  const auto load = [&] {
    const auto files = open();
    EXPECT_EQ(files->revision(), mock_commit);
    EXPECT_EQ(read_file(files->require("config.json")), config_content);
    EXPECT_EQ(files->size_bytes("config.json"), 2);
    EXPECT_EQ(files->find("absent.json"), std::nullopt);
    return hub.take_hub_requests().size();
  };
  EXPECT_GT(load(), 0);
  EXPECT_EQ(load(), 0);
}

TEST_F(Cache, KeepsBranchesAndCommitsApart) {
  const auto branch = open_model_files("owner/model@refs/pr/1", {}, {});
  EXPECT_EQ(branch->id(), "owner/model");
  EXPECT_EQ(branch->require("config.json"), snapshot / "config.json");
  EXPECT_EQ(read_file(repo / "refs/refs/pr/1"), mock_commit);

  const auto commit = open_model_files("owner/model@" + mock_commit, {.offline = true}, {});
  EXPECT_EQ(commit->require("config.json"), snapshot / "config.json");
  EXPECT_THAT(names_in(repo / "refs"), ElementsAre("refs"));
}

TEST_F(Cache, FindsGpt2UnderEitherName) {
  fill("models--gpt2", {"config.json"});
  fill("models--distilbert--distilgpt2", {"config.json"});
  const auto config_of = [](const std::string& id) {
    return read_file(open_model_files(id, {}, {})->require("config.json"));
  };
  EXPECT_EQ(config_of("openai-community/gpt2"), "models--gpt2");
  EXPECT_EQ(config_of("distilgpt2"), "models--distilbert--distilgpt2");
  EXPECT_THAT(hub.take_hub_requests(), IsEmpty());
  EXPECT_EQ(config_of("someone/gpt2"), config_content);
}

TEST_F(Cache, ListsModelsThatHaveAConfigUnderTheirFullIds) {
  EXPECT_THAT(cached_model_ids(), IsEmpty());
  for (const char* folder : {"models--z--a-b", "models--roberta-base", "models--FacebookAI--roberta-base",
                             "models--lone", "datasets--a--b"}) {
    fill(folder, {"config.json"});
  }
  fill("models--only--tokenizer", {"tokenizer.json"});
  EXPECT_THAT(cached_model_ids(), ElementsAre("FacebookAI/roberta-base", "lone", "z/a-b"));
  EXPECT_THAT(hub.take_hub_requests(), IsEmpty());
}

TEST_F(Cache, RefreshMovesTheRefOnlyOnceTheNewCommitIsWhole) {
  const std::string old_commit(40, 'f');
  write_file(repo / "refs/main", old_commit);
  for (const char* name : {"config.json", "model.safetensors"})
    write_file(repo / "snapshots" / old_commit / name, "old");
  EXPECT_EQ(open()->revision(), old_commit);

  const auto files = open_model_files("owner/model", {.refresh = true}, {});
  EXPECT_EQ(files->revision(), mock_commit);
  write_file(snapshot / "model-00001-of-00002.safetensors", "half");
  EXPECT_EQ(read_file(files->require("config.json")), config_content);
  EXPECT_EQ(read_file(open_model_files("owner/model", {.offline = true}, {})->require("model.safetensors")),
            "old");
  EXPECT_EQ(files->require("model.safetensors"), snapshot / "model.safetensors");
  EXPECT_EQ(read_file(repo / "refs/main"), mock_commit);
}

TEST_F(Cache, RefreshNeedsTheHub) {
  just_fetch("config.json");
  EXPECT_TRUE(fails_with(
      [] { static_cast<void>(open_model_files("owner/model", {.offline = true, .refresh = true}, {})); },
      ErrorCode::network, {"offline"}));
}

TEST_F(Cache, FilledByTransformersLoadsOfflineAndWithTheHubDown) {
  fill("models--owner--model", {"config.json", "tokenizer.json", "model.safetensors"});
  hub.shut_down();
  for (const bool offline : {true, false}) {
    const auto files = open_model_files("owner/model", {.offline = offline}, {});
    EXPECT_EQ(files->find("special_tokens_map.json"), std::nullopt);
    EXPECT_EQ(files->find("generation_config.json"), std::nullopt);
    EXPECT_EQ(files->find("model.safetensors"), snapshot / "model.safetensors");
    EXPECT_TRUE(fails_with([&] { static_cast<void>(files->require("shard-2.safetensors")); },
                           ErrorCode::network, {}));
  }
  EXPECT_FALSE(fs::exists(repo / ".no_exist"));
}

TEST_F(Cache, WaitsForAFailingHubOnlyOnce) {
  fill("models--owner--model", {"config.json", "tokenizer.json", "model.safetensors"});
  hub.reply_next({{401, {{"X-Error-Code", "GatedRepo"}}}});
  const auto files = open();
  EXPECT_EQ(files->find("special_tokens_map.json"), std::nullopt);
  EXPECT_EQ(files->find("generation_config.json"), std::nullopt);
  EXPECT_EQ(hub.take_hub_requests().size(), 1);
}

TEST_F(Cache, HalfFilledDoesNotPassForAModelThatLacksFiles) {
  fill("models--owner--model", {"config.json"});
  const auto files = open_model_files("owner/model", {.offline = true}, {});
  for (const char* name : {"model.safetensors", "tokenizer_config.json", "generation_config.json"}) {
    EXPECT_TRUE(fails_with([&] { static_cast<void>(files->find(name)); }, ErrorCode::network, {"offline"}));
  }
}

TEST_F(Cache, TakesNoAbsenceFromAMirrorThatLacksTheCommit) {
  hub.act_as_mirror();
  write_file(repo / "refs/main", std::string(40, 'f'));
  EXPECT_TRUE(fails_with([&] { just_fetch("model.safetensors"); }, ErrorCode::not_found,
                         {"no longer", repo / "refs/main"}));
  EXPECT_FALSE(fs::exists(repo / ".no_exist"));
}

TEST_F(Cache, MendsABadRefAndADeletedBlob) {
  just_fetch("config.json");
  write_file(repo / "refs/main", "../../elsewhere");
  fs::remove(repo / "blobs" / config_etag);
  EXPECT_EQ(read_file(open()->require("config.json")), config_content);
  EXPECT_EQ(read_file(repo / "refs/main"), mock_commit);
}

TEST_F(Cache, NamesTheBlobToDeleteWhenAFileIsDamaged) {
  const auto files = open();
  const fs::path blob = fs::canonical(files->require("config.json"));
  EXPECT_THAT(damaged_file_error(*files, "config.json", "cut short").what(),
              testing::HasSubstr(blob.string()));
}

}  // namespace
}  // namespace otherwords::hub
