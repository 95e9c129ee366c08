#include "engine/families/families.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/error.h"

namespace otherwords {
namespace {

struct Family {
  std::string_view model_type;
  Architecture (*read)(const ModelConfig&);
};

constexpr auto families = std::to_array<Family>({
    {"gpt2", read_gpt2},
    {"gpt_neox", read_gpt_neox},
    {"bloom", read_bloom},
    {"llama", read_llama},
    {"mistral", read_mistral},
    {"qwen2", read_qwen2},
    {"qwen3", read_qwen3},
    {"bert", read_bert},
    {"distilbert", read_distilbert},
    {"roberta", read_roberta},
    {"xlm-roberta", read_roberta},
});

// A model that brings its own code may compute anything, whatever its type says.
void refuse_own_code(const ModelConfig& config) {
  const ModelConfig classes = config.section("auto_map");
  for (const char* key :
       {"AutoModel", "AutoModelForCausalLM", "AutoModelForMaskedLM", "AutoModelForSequenceClassification"}) {
    classes.refuse_if_set(key);
  }
}

// Sizes are ints in the engine, and so are their products.
void check_sizes(const Architecture& model, const ModelConfig& config) {
  constexpr std::int64_t widest = 1 << 24;
  if (std::int64_t{model.heads} * model.head_width > widest) config.reject("head_dim", "smaller");
}

}  // namespace

std::vector<std::string_view> model_types() {
  std::vector<std::string_view> types(families.size());
  std::ranges::transform(families, types.begin(), &Family::model_type);
  return types;
}

Architecture read_architecture(const ModelConfig& config) {
  const std::string model_type = config.text("model_type", "unknown");
  const auto* const family = std::ranges::find(families, model_type, &Family::model_type);
  if (family == families.end()) {
    throw Error(
        ErrorCode::unsupported,
        fmt::format(
            "{} has the architecture \"{}\", which otherwords cannot run by itself; use it through a server "
            "(URL#name) or Python's from_transformers, or choose a model of one of these types: {}.",
            config.model(), model_type, fmt::join(model_types(), ", ")));
  }
  for (const char* key :
       {"quantization_config", "quantization", "pruned_heads", "add_cross_attention", "per_layer_config"}) {
    config.refuse_if_set(key);
  }
  refuse_own_code(config);
  Architecture model = family->read(config);
  if (config.flag("is_causal", !model.encoder) != !model.encoder) config.refuse("is_causal");
  check_sizes(model, config);
  return model;
}

std::vector<LayerAttention> usual_layers(int count, int head_width) {
  return std::vector<LayerAttention>(count, {.scale = static_cast<float>(1 / std::sqrt(head_width))});
}

}  // namespace otherwords
