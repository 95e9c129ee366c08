#include "support/fixtures.h"

namespace otherwords {
namespace {

void expect_refusal(ErrorCode code, const std::string& model, const char* patch,
                    const std::string& message_part) {
  SCOPED_TRACE(model + " with " + patch);
  const ModelCopy copy(model);
  copy.patch_config(nlohmann::json::parse(patch));
  expect_error(code, message_part, [&] { load_model(copy.folder()); });
}

TEST(Config, AnOptionThatIsNotImplementedIsRefusedByName) {
  const std::vector<std::array<const char*, 3>> cases{
      {"gpt2", R"({"add_cross_attention": true})", "add_cross_attention"},
      {"gpt2", R"({"activation_function": "mish"})", R"(activation_function to "mish")"},
      {"gpt2", R"({"pruned_heads": {"0": [1]}})", "pruned_heads"},
      {"gpt2", R"({"auto_map": {"AutoModelForCausalLM": "own.Model"}})", "auto_map"},
      {"gpt2", R"({"architectures": ["GPT2ForSequenceClassification"]})", "GPT2ForSequenceClassification"},
      {"llama-linear", R"({"quantization_config": {"bits": 4}})", "quantization_config"},
      {"llama-linear", R"({"is_causal": false})", "is_causal"},
      {"llama-linear", R"({"partial_rotary_factor": 0.5})", "partial_rotary_factor"},
      {"llama-linear", R"({"rope_scaling": {"rope_type": "su"}})", R"(rope_scaling.rope_type to "su")"},
      {"opt", R"({"word_embed_proj_dim": 12})", "word_embed_proj_dim"},
      {"gemma2", R"({"use_bidirectional_attention": true})", "use_bidirectional_attention"},
      {"gpt_neox-parallel", R"({"rope_scaling": {"type": "dynamic"}})", R"(rope_scaling.type to "dynamic")"},
      {"qwen2-tied", R"({"rope_scaling": null, "rope_parameters": {"rope_type": "longrope"}})", "longrope"},
      {"mistral-window", R"({"layer_types": ["full_attention"]})", "layer_types"},
      {"bloom", R"({"apply_residual_connection_post_layernorm": true})",
       "apply_residual_connection_post_layernorm"},
      {"bloom", R"({"pretraining_tp": 2, "slow_but_exact": true})", "slow_but_exact"},
      {"bert-masked", R"({"position_embedding_type": "relative_key"})", "position_embedding_type"},
      {"roberta-masked", R"({"is_decoder": true})", "is_decoder"},
      {"bert-masked", R"({"architectures": ["BertForTokenClassification"]})", "BertForTokenClassification"},
      {"bert-classification", R"({"problem_type": "multi_label_classification"})", "problem_type"},
  };
  for (const auto& [model, patch, name] : cases) expect_refusal(ErrorCode::unsupported, model, patch, name);
}

TEST(Config, AnUnknownArchitectureListsThoseThatRun) {
  expect_refusal(ErrorCode::unsupported, "gpt2", R"({"model_type": "mamba"})",
                 "gpt2, gpt_neox, bloom, llama, mistral, qwen2, qwen3, opt, gpt_neo, gemma2, gemma3_text, "
                 "olmo2, phi3, smollm3, bert, distilbert, roberta, xlm-roberta");
}

TEST(Config, AValueThatMakesNoSenseOrDoesNotFitTheWeightsIsNamed) {
  expect_refusal(ErrorCode::damaged_file, "gpt2", R"({"n_head": 0})", "n_head must be");
  expect_refusal(ErrorCode::damaged_file, "gpt2", R"({"n_head": 7})", "n_head must be a divisor of 40");
  expect_refusal(ErrorCode::damaged_file, "gpt2", R"({"n_layer": "2"})", "n_layer must be");
  expect_refusal(ErrorCode::damaged_file, "gpt2", R"({"n_layer": 3})", "lack h.2.ln_1.weight");
  expect_refusal(ErrorCode::damaged_file, "gpt2", R"({"n_inner": 64})", "mlp.c_fc.weight of shape [40, 52]");
}

}  // namespace
}  // namespace otherwords
