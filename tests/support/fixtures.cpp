#include "support/fixtures.h"

#include <cstdlib>
#include <fstream>
#include <random>

namespace otherwords {
namespace {

const std::filesystem::path tests_folder = TESTS_FOLDER;

// An encoder's folder is named for its head.
std::vector<std::string> tiny_models(bool encoders) {
  std::vector<std::string> names;
  for (const auto& folder : std::filesystem::directory_iterator(tests_folder / "models")) {
    const std::string name = folder.path().filename();
    const auto has = [&](const char* head) { return name.find(head) != std::string::npos; };
    if (encoders == (has("-masked") || has("-classification") || has("-embedding"))) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace

std::vector<std::string> tiny_decoders() { return tiny_models(false); }

std::vector<std::string> tiny_encoders() { return tiny_models(true); }

std::string as_test_name(const testing::TestParamInfo<std::string>& test) {
  std::string name = test.param;
  std::ranges::replace(name, '-', '_');
  return name;
}

std::filesystem::path tiny_model_folder(const std::string& name) { return tests_folder / "models" / name; }

std::unique_ptr<LocalModel> load_model(const std::string& model, const std::optional<CacheLimits>& limits) {
  const Monitor monitor;
  const auto files = open_model_files(model, {}, monitor);
  return LocalModel::load(*files, plan_model(*files), monitor, limits);
}

nlohmann::json recorded_values(const std::string& name, const std::string& kind) {
  return nlohmann::json::parse(std::ifstream(tests_folder / "reference/expected" / kind / (name + ".json")));
}

std::vector<Prefix> branching_prefixes(const ModelInfo& model, int count) {
  std::mt19937 random(7);
  const std::size_t longest = std::min(model.context_tokens, 80);
  std::vector<Prefix> prefixes;
  while (std::ssize(prefixes) < count) {
    std::vector<TokenId> ids;
    if (!prefixes.empty()) {
      const auto relative = prefixes[random() % prefixes.size()].ids();
      ids.assign(relative.begin(), relative.begin() + random() % (relative.size() + 1));
    }
    for (auto more = 1 + random() % 30; more > 0 && ids.size() < longest; --more) {
      ids.push_back(static_cast<TokenId>(random() % model.vocabulary_size));
    }
    prefixes.emplace_back(ids);
  }
  return prefixes;
}

std::vector<Distribution> whole_distributions(LanguageModel& model, std::span<const Prefix> prefixes,
                                              int most) {
  std::vector<Distribution> distributions;
  const ServerFacts* server = model.info().reference.server.get();
  const int size = server != nullptr ? server->text.top_k : model.info().vocabulary_size;
  for (const Prediction& prediction : model.next(prefixes, {.top_k = std::min(size, most)}, {})) {
    Distribution& distribution = distributions.emplace_back();
    for (const ScoredToken& each : prediction.top) distribution.emplace_back(each.token.id, each.logprob);
  }
  return distributions;
}

void expect_error(ErrorCode code, const std::string& message_part, const std::function<void()>& action) {
  try {
    action();
    ADD_FAILURE() << "No error; expected one with: " << message_part;
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code) << error.what();
    EXPECT_THAT(error.what(), testing::HasSubstr(message_part));
  }
}

ModelCopy::ModelCopy(const std::string& name) {
  std::string pattern = std::filesystem::temp_directory_path() / "otherwords-model-XXXXXX";
  folder_ = mkdtemp(pattern.data());
  std::filesystem::copy(tiny_model_folder(name), folder_, std::filesystem::copy_options::recursive);
}

ModelCopy::~ModelCopy() { std::filesystem::remove_all(folder_); }

void ModelCopy::patch_config(const nlohmann::json& patch) const {
  nlohmann::json config = nlohmann::json::parse(std::ifstream(folder_ / "config.json"));
  config.merge_patch(patch);
  std::ofstream(folder_ / "config.json") << config;
}

}  // namespace otherwords
