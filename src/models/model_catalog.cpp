#include "models/model_catalog.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "core/platform.h"
#include "hub/load_tokenizer.h"
#include "models/model_budget.h"

namespace otherwords {
namespace {

struct SuggestedModel {
  const char* id;
  Task task;
  std::uint64_t size_bytes;
  const char* note;
  const char* engine = "own";
};

// Each has been checked against `transformers` on its real weights.
constexpr auto suggestions = std::to_array<SuggestedModel>({
    {"openai-community/gpt2", Task::causal, 548'105'171, "The classic base model, and the default."},
    {"distilbert/distilgpt2", Task::causal, 352'824'413, "A smaller, quicker GPT-2."},
    {"EleutherAI/pythia-160m", Task::causal, 374'998'696, "A base model with public training data."},
    {"HuggingFaceTB/SmolLM2-135M-Instruct", Task::causal, 269'060'552, "A small chat model."},
    {"google-t5/t5-small", Task::causal, 242'043'056, "Translates and summarizes.", "transformers"},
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

bool fits_now(const ModelPlan& plan) { return bytes_to_run(plan.memory_bytes) <= available_memory_bytes(); }

void fill_entry(ModelEntry& entry, const ModelQuery& query) {
  const ModelPlan plan = outline_for_engine(query, *open_model_files(query.name, query.hub, {}), {});
  entry.revision = plan.info.reference.revision;
  entry.cached = has_weights(entry.id, plan.weights);
  entry.size_bytes = plan.weights.size_bytes;
  entry.task = plan.task;
  entry.engine = plan.info.reference.engine.value_or("own");
  entry.fits = fits_now(plan);
}

// A model of which the cache has only a part stays as it is.
void fill_from_cache(ModelEntry& entry, const EngineChoice& choice) {
  try {
    fill_entry(entry, {entry.id, {.offline = true}, choice});
  } catch (const Error& error) {
    if (error.code() == ErrorCode::unsupported || error.code() == ErrorCode::damaged_file ||
        error.code() == ErrorCode::forbidden)
      entry.problem = error.what();
  }
}

// Only our own engine knows a model's insides before it runs.
ModelPlan plan_without_worker(const ModelQuery& query, ModelFiles& files, const Monitor& monitor) {
  ModelPlan plan = outline_for_engine(query, files, monitor);
  if (plan.info.reference.engine) return plan;
  try {
    plan.tokenizer = load_tokenizer(files);
    return plan;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::unsupported || plan.task != Task::causal || query.choice.engine == "own")
      throw;
    return outline_for_engine({query.name, query.hub, {"transformers"}}, files, monitor);
  }
}

Json description(const std::string& name, const ModelPlan& plan) {
  const ModelReference& reference = plan.info.reference;
  Json json{{"id", reference.id},
            {"revision", reference.revision ? Json(*reference.revision) : Json()},
            {"model_type", plan.model_type},
            {"task", name_of(plan.task)},
            {"engine", reference.engine.value_or("own")},
            {"device", reference.device.value_or("cpu")},
            {"same_to_the_bit", !reference.engine},
            {"cached", has_weights(name, plan.weights)},
            {"size_bytes", plan.weights.size_bytes},
            {"memory_bytes", bytes_to_run(plan.memory_bytes)},
            {"fits", fits_now(plan)},
            {"weight_files", plan.weights.names}};
  if (reference.engine) return json;
  const Architecture& model = plan.architecture;
  json.update({{"layers", model.layers.size()},
               {"width", model.width},
               {"heads", model.heads},
               {"vocabulary_size", plan.info.vocabulary_size},
               {"context_tokens", plan.info.context_tokens},
               {"chat_template", plan.tokenizer->has_chat_template()},
               {"end_of_text_ids", plan.info.end_of_text}});
  if (plan.task == Task::classification) json["labels"] = plan.labels;
  return json;
}

}  // namespace

std::vector<ModelEntry> list_models(std::span<const std::string> folders, const EngineChoice& choice) {
  std::vector<ModelEntry> models;
  for (const std::string& folder : folders)
    fill_from_cache(models.emplace_back(ModelEntry{.id = folder}), choice);
  for (const SuggestedModel& each : suggestions) {
    fill_from_cache(models.emplace_back(ModelEntry{.id = each.id,
                                                   .size_bytes = each.size_bytes,
                                                   .task = each.task,
                                                   .note = each.note,
                                                   .engine = each.engine}),
                    choice);
  }
  for (const std::string& id : cached_model_ids()) {
    if (std::ranges::count(models, id, &ModelEntry::id) > 0) continue;
    ModelEntry entry{.id = id};
    fill_from_cache(entry, choice);
    if (entry.cached || entry.problem) models.push_back(entry);
  }
  return models;
}

ModelEntry look_up_model(const ModelQuery& query) {
  ModelEntry entry{.id = query.name};
  try {
    fill_entry(entry, query);
  } catch (const Error& error) {
    entry.problem = error.what();
  }
  return entry;
}

Json describe_model(const ModelQuery& query, const Monitor& monitor) {
  return description(query.name,
                     plan_without_worker(query, *open_model_files(query.name, query.hub, monitor), monitor));
}

Json pull_model(ModelQuery query, const Monitor& monitor) {
  query.hub.refresh = true;
  std::unique_ptr<ModelFiles> files = open_model_files(query.name, query.hub, monitor);
  const ModelPlan plan = plan_without_worker(query, *files, monitor);
  require_memory(plan, 0);
  if (plan.info.reference.engine) {
    // Only the worker knows which small files it needs, and loading shows that they are whole.
    const ModelPlan whole = plan_for_engine(query, *files, monitor);
    std::ignore = whole.runner->load(*files, whole, monitor);
  } else {
    std::ignore = open_weight_files(*files, plan.weights);
  }
  files.reset();
  return description(query.name, plan);
}

}  // namespace otherwords
