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
    {"opt", read_opt},
    {"gpt_neo", read_gpt_neo},
    {"gemma2", read_gemma2},
    {"gemma3_text", read_gemma3},
    {"olmo2", read_olmo2},
    {"phi3", read_phi3},
    {"smollm3", read_smollm3},
    {"bert", read_bert},
    {"distilbert", read_distilbert},
    {"roberta", read_roberta},
    {"xlm-roberta", read_roberta},
});

// Sizes are ints in the engine, and so are their products.
void check_sizes(const Architecture& model, const ModelConfig& config) {
  constexpr std::int64_t widest = 1 << 24;
  if (std::int64_t{model.heads} * model.head_width > widest) config.reject("head_dim", "smaller");
}

}  // namespace

bool has_own_code(const ModelConfig& config) {
  const ModelConfig classes = config.section("auto_map");
  // Phi-3's files still name the code that `transformers` has since taken in.
  if (config.text("model_type", "") == "phi3" &&
      classes.text("AutoModelForCausalLM", "").ends_with("modeling_phi3.Phi3ForCausalLM"))
    return false;
  return std::ranges::any_of(std::array{"AutoModel", "AutoModelForCausalLM", "AutoModelForSeq2SeqLM",
                                        "AutoModelForMaskedLM", "AutoModelForSequenceClassification"},
                             [&](const char* key) { return classes.has(key); });
}

std::vector<std::string_view> model_types() {
  std::vector<std::string_view> types(families.size());
  std::ranges::transform(families, types.begin(), &Family::model_type);
  return types;
}

Architecture read_architecture(const ModelConfig& config) {
  const std::string model_type = config.text("model_type", "unknown");
  const auto* const family = std::ranges::find(families, model_type, &Family::model_type);
  if (family == families.end()) {
    throw Error(ErrorCode::unsupported,
                fmt::format("{} has the architecture \"{}\", which our own engine cannot run; leave the "
                            "engine at auto if it writes text, "
                            "or choose a model of one of these types: {}.",
                            config.model(), model_type, fmt::join(model_types(), ", ")));
  }
  for (const char* key :
       {"quantization_config", "quantization", "pruned_heads", "add_cross_attention", "per_layer_config"}) {
    config.refuse_if_set(key);
  }
  if (has_own_code(config)) config.refuse("auto_map");
  Architecture model = family->read(config);
  if (config.flag("is_causal", !model.encoder) != !model.encoder) config.refuse("is_causal");
  check_sizes(model, config);
  return model;
}

std::vector<LayerAttention> usual_layers(int count, int head_width) {
  return std::vector<LayerAttention>(count, {.scale = static_cast<float>(1 / std::sqrt(head_width))});
}

}  // namespace otherwords
