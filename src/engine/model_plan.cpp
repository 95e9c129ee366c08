#include "engine/model_plan.h"

#include <fmt/format.h>

#include <algorithm>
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

// The class that saved a model says which head it has, before any weights are fetched.
Task read_task(const ModelConfig& config, const Architecture& model) {
  const std::vector<std::string> classes = config.texts("architectures");
  const std::string saved_as = classes.empty() ? "" : classes.front();
  const std::size_t at = saved_as.rfind("For");
  const std::string head = at == std::string::npos ? "" : saved_as.substr(at + 3);
  if (!model.encoder && (head.empty() || head == "CausalLM")) return Task::causal;
  if (model.encoder) {
    if (saved_as.empty() || head == "MaskedLM" || head == "PreTraining") return Task::masked;
    if (head == "SequenceClassification") return Task::classification;
    if (head.empty()) return Task::embedding;
  }
  throw Error(
      ErrorCode::unsupported,
      fmt::format("{} is a {}, whose head otherwords does not implement; choose a language model, or an "
                  "encoder for masked words, classification or embeddings.",
                  config.model(), saved_as));
}

// One label, or several at once, would need a sigmoid or no function at all in place of the softmax.
std::vector<std::string> read_labels(const ModelConfig& config) {
  if (config.text("problem_type", "single_label_classification") != "single_label_classification") {
    config.refuse("problem_type");
  }
  const ModelConfig names = config.section("id2label");
  std::vector<std::string> labels;
  while (names.has(std::to_string(labels.size())))
    labels.push_back(names.text(std::to_string(labels.size()), ""));
  if (names.empty()) {
    for (int i = 0; i < config.size("num_labels", 2); ++i) labels.push_back(fmt::format("LABEL_{}", i));
  }
  if (labels.size() < 2) {
    throw Error(
        ErrorCode::unsupported,
        fmt::format("{} has one label in id2label or num_labels, so it gives a score and no probabilities; "
                    "choose a classifier with two or more.",
                    config.model()));
  }
  return labels;
}

std::string_view describe(Task task) {
  switch (task) {
    case Task::masked:
      return "a masked language model, such as google-bert/bert-base-uncased";
    case Task::classification:
      return "a classifier, such as distilbert/distilbert-base-uncased-finetuned-sst-2-english";
    case Task::embedding:
      return "a sentence encoder, such as sentence-transformers/all-MiniLM-L6-v2";
    case Task::causal:
      break;
  }
  return "a model that writes text, such as openai-community/gpt2";
}

}  // namespace

ModelPlan outline_model(ModelFiles& files) {
  nlohmann::json values = read_json_file(files, "config.json");
  if (values.is_null()) {
    refuse_other_formats(files);
    throw Error(ErrorCode::not_found,
                fmt::format("{} has no config.json; give a model in the format that transformers saves.",
                            files.id()));
  }
  const ModelConfig config(files.id(), std::move(values));
  ModelPlan plan{.model_type = config.text("model_type", ""), .architecture = read_architecture(config)};
  plan.info = {.reference = {files.id(), files.revision()},
               .vocabulary_size = plan.architecture.vocabulary_size,
               .context_tokens = plan.architecture.context_tokens};

  // Some sentence encoders still name the class that they were trained from.
  const std::optional<Pooling> pooling = plan.architecture.encoder ? read_pooling(files) : std::nullopt;
  plan.task = pooling ? Task::embedding : read_task(config, plan.architecture);
  plan.pooling = pooling.value_or(Pooling());
  plan.info.context_tokens =
      std::min(plan.info.context_tokens, plan.pooling.most_tokens.value_or(plan.info.context_tokens));
  if (plan.task == Task::classification) plan.labels = read_labels(config);
  if (plan.task == Task::causal) plan.info.end_of_text = read_end_of_text(files, config);
  plan.weights = find_weight_files(files);
  plan.memory_bytes = plan.weights.size_bytes;
  return plan;
}

ModelPlan plan_model(ModelFiles& files) {
  ModelPlan plan = outline_model(files);
  plan.tokenizer = load_tokenizer(files);
  return plan;
}

void require_mask_token(const ModelPlan& model) {
  if (model.tokenizer->specials().mask) return;
  throw Error(
      ErrorCode::unsupported,
      fmt::format("The tokenizer of {} has no mask token; choose another model.", model.info.reference.id));
}

void require_task(const ModelPlan& plan, Task task) {
  if (plan.task == task) return;
  const std::string_view own = describe(plan.task);
  throw Error(ErrorCode::unsupported, fmt::format("{} is {}; choose {}.", plan.info.reference.id,
                                                  own.substr(0, own.find(',')), describe(task)));
}

WeightReader open_weights(ModelFiles& files, const ModelPlan& plan, Task task, const Monitor& monitor) {
  require_task(plan, task);
  const TensorNames& names = plan.architecture.names;
  return {files.id(),
          open_weight_files(files, plan.weights),
          names.optional_prefix,
          names.aliases,
          plan.weights.size_bytes,
          monitor,
          plan.matrices};
}

}  // namespace otherwords
