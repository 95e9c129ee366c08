// To add a family:
// 1. Write NAME.cpp, with one function that fills in an `Architecture` from the config. Use the defaults of
//    the class in `transformers`, and refuse each option that changes the mathematics and is not covered.
//    mistral.cpp shows a variant of a family, and bloom.cpp a whole one.
// 2. Declare it here, and list it in families.cpp.
// 3. If `AutoTokenizer` gives it a class of its own, add that to hub/tokenizer_classes.cpp.
// 4. Add a row to tests/reference/tiny_families.py, then run `./run record models NAME` and `./run record
//    tiny NAME`. The tests find the new folder by themselves.
#pragma once

#include <string_view>
#include <vector>

#include "engine/architecture.h"
#include "engine/families/model_config.h"

namespace otherwords {

// Chooses the family by `model_type`. Refuses any other type, and options that are not implemented.
[[nodiscard]] Architecture read_architecture(const ModelConfig& config);

// Whether it names classes of its own, which may compute anything, whatever its type says.
[[nodiscard]] bool has_own_code(const ModelConfig& config);

// The model types that run, in the order of the documentation.
[[nodiscard]] std::vector<std::string_view> model_types();

[[nodiscard]] Architecture read_gpt2(const ModelConfig& config);
[[nodiscard]] Architecture read_gpt_neox(const ModelConfig& config);
[[nodiscard]] Architecture read_bloom(const ModelConfig& config);
[[nodiscard]] Architecture read_llama(const ModelConfig& config);
[[nodiscard]] Architecture read_mistral(const ModelConfig& config);
[[nodiscard]] Architecture read_qwen2(const ModelConfig& config);
[[nodiscard]] Architecture read_qwen3(const ModelConfig& config);
[[nodiscard]] Architecture read_opt(const ModelConfig& config);
[[nodiscard]] Architecture read_gpt_neo(const ModelConfig& config);
[[nodiscard]] Architecture read_gemma2(const ModelConfig& config);
[[nodiscard]] Architecture read_gemma3(const ModelConfig& config);
[[nodiscard]] Architecture read_olmo2(const ModelConfig& config);
[[nodiscard]] Architecture read_phi3(const ModelConfig& config);
[[nodiscard]] Architecture read_smollm3(const ModelConfig& config);
[[nodiscard]] Architecture read_bert(const ModelConfig& config);
[[nodiscard]] Architecture read_distilbert(const ModelConfig& config);
[[nodiscard]] Architecture read_roberta(const ModelConfig& config);

// Layers whose attention has the usual scale of 1 over the root of the head width.
[[nodiscard]] std::vector<LayerAttention> usual_layers(int count, int head_width);

}  // namespace otherwords
