#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "engine/local_model.h"

namespace otherwords {

// The names of the committed tiny models.
std::vector<std::string> tiny_decoders();
std::vector<std::string> tiny_encoders();
// A model's name as the name of a test.
std::string as_test_name(const testing::TestParamInfo<std::string>& test);
std::filesystem::path tiny_model_folder(const std::string& name);
std::unique_ptr<LocalModel> load_model(const std::string& model,
                                       const std::optional<CacheLimits>& limits = {});
// What `transformers` computes with a model. `kind` is "tiny" or "real".
nlohmann::json recorded_values(const std::string& name, const std::string& kind = "tiny");

// Prefixes of many lengths that share beginnings as beams do. The same for the same arguments.
std::vector<Prefix> branching_prefixes(const ModelInfo& model, int count);

// Ids and log-probabilities, to compare bit for bit.
using Distribution = std::vector<std::pair<TokenId, double>>;
std::vector<Distribution> whole_distributions(LanguageModel& model, std::span<const Prefix> prefixes,
                                              int most = std::numeric_limits<int>::max());

// Fails the test unless `action` throws this Error.
void expect_error(ErrorCode code, const std::string& message_part, const std::function<void()>& action);

// A copy of a tiny model that a test may change; deleted afterwards.
class ModelCopy {
 public:
  explicit ModelCopy(const std::string& name);
  ModelCopy(const ModelCopy&) = delete;
  ModelCopy& operator=(const ModelCopy&) = delete;
  ~ModelCopy();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  void patch_config(const nlohmann::json& patch) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace otherwords
