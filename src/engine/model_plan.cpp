#include "engine/model_plan.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "engine/families/families.h"
#include "hub/json_file.h"
#include "hub/load_tokenizer.h"

namespace otherwords {
namespace {

// As in `transformers`, a generation_config.json replaces config.json here, even where it names no id.
std::vector<TokenId> read_end_of_text(ModelFiles& files, const ModelConfig& config) {
  nlohmann::json generation = read_json_file(files, "generation_config.json");
  return (generation.is_null() ? config : ModelConfig(files.id(), std::move(generation)))
      .token_ids("eos_token_id");
}

}  // namespace

ModelPlan plan_model(ModelFiles& files) {
  nlohmann::json values = read_json_file(files, "config.json");
  if (values.is_null()) {
    throw Error(ErrorCode::not_found,
                fmt::format("{} has no config.json; give a model in the format that transformers saves.",
                            files.id()));
  }
  const ModelConfig config(files.id(), std::move(values));
  ModelPlan plan{.architecture = read_architecture(config)};
  plan.weights = find_weight_files(files);
  plan.tokenizer = load_tokenizer(files);
  plan.info = {.reference = {files.id(), files.revision()},
               .vocabulary_size = plan.architecture.vocabulary_size,
               .context_tokens = plan.architecture.context_tokens,
               .end_of_text = read_end_of_text(files, config)};
  return plan;
}

}  // namespace otherwords
