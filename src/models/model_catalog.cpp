#include "models/model_catalog.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "models/model_pool.h"

namespace otherwords {
namespace {

struct SuggestedModel {
  const char* id;
  Task task;
  std::uint64_t size_bytes;
  const char* note;
};

// Each has been checked against `transformers` on its real weights.
constexpr auto suggestions = std::to_array<SuggestedModel>({
    {"openai-community/gpt2", Task::causal, 548'105'171, "The classic base model, and the default."},
    {"distilbert/distilgpt2", Task::causal, 352'824'413, "A smaller, quicker GPT-2."},
    {"EleutherAI/pythia-160m", Task::causal, 374'998'696, "A base model with public training data."},
    {"HuggingFaceTB/SmolLM2-135M-Instruct", Task::causal, 269'060'552, "A small chat model."},
    {"FacebookAI/roberta-base", Task::masked, 498'818'054, "Reads both sides of a word."},
    {"google-bert/bert-base-uncased", Task::masked, 440'449'768,
     "Reads both sides of a word, in lower case."},
});

bool has_weights(const std::string& name, const WeightFiles& weights) {
  try {
    const auto files = open_model_files(name, {.offline = true}, {});
    return std::ranges::all_of(weights.names,
                               [&](const std::string& file) { return files->find(file).has_value(); });
  } catch (const Error&) {
    return false;
  }
}

// A model of which the cache has only a part stays as it is.
void fill_from_cache(ModelEntry& entry) {
  try {
    const ModelPlan plan = outline_model(*open_model_files(entry.id, {.offline = true}, {}));
    entry.revision = plan.info.reference.revision;
    entry.cached = has_weights(entry.id, plan.weights);
    entry.size_bytes = plan.weights.size_bytes;
    entry.task = plan.task;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::unsupported || error.code() == ErrorCode::damaged_file)
      entry.problem = error.what();
  }
}

Json description(const std::string& name, const ModelPlan& plan) {
  const Architecture& model = plan.architecture;
  Json json{{"id", plan.info.reference.id},
            {"revision", plan.info.reference.revision ? Json(*plan.info.reference.revision) : Json()},
            {"model_type", plan.model_type},
            {"task", name_of(plan.task)},
            {"cached", has_weights(name, plan.weights)},
            {"size_bytes", plan.weights.size_bytes},
            {"memory_bytes", bytes_to_run(plan.weights.size_bytes)},
            {"weight_files", plan.weights.names},
            {"layers", model.layers.size()},
            {"width", model.width},
            {"heads", model.heads},
            {"vocabulary_size", plan.info.vocabulary_size},
            {"context_tokens", plan.info.context_tokens},
            {"chat_template", plan.tokenizer->has_chat_template()},
            {"end_of_text_ids", plan.info.end_of_text}};
  if (plan.task == Task::classification) json["labels"] = plan.labels;
  return json;
}

}  // namespace

std::vector<ModelEntry> list_models(std::span<const std::string> folders) {
  std::vector<ModelEntry> models;
  for (const std::string& folder : folders) fill_from_cache(models.emplace_back(ModelEntry{.id = folder}));
  for (const SuggestedModel& each : suggestions) {
    fill_from_cache(models.emplace_back(
        ModelEntry{.id = each.id, .size_bytes = each.size_bytes, .task = each.task, .note = each.note}));
  }
  for (const std::string& id : cached_model_ids()) {
    if (std::ranges::count(models, id, &ModelEntry::id) > 0) continue;
    ModelEntry entry{.id = id};
    fill_from_cache(entry);
    if (entry.cached || entry.problem) models.push_back(entry);
  }
  return models;
}

Json describe_model(const std::string& name, const HubOptions& hub, const Monitor& monitor) {
  return description(name, plan_model(*open_model_files(name, hub, monitor)));
}

Json pull_model(const std::string& name, HubOptions hub, const Monitor& monitor) {
  hub.refresh = true;
  std::unique_ptr<ModelFiles> files = open_model_files(name, hub, monitor);
  const ModelPlan plan = plan_model(*files);
  require_memory(plan, 0);
  std::ignore = open_weight_files(*files, plan.weights);
  files.reset();
  return description(name, plan);
}

}  // namespace otherwords
