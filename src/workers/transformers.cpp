#include "workers/transformers.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/families/families.h"
#include "engine/kernels/parallel.h"
#include "hub/hub_settings.h"
#include "hub/json_file.h"
#include "hub/load_tokenizer.h"
#include "workers/python.h"
#include "workers/source_tokenizer.h"

namespace otherwords {
namespace {

constexpr const char* adapter_config = "adapter_config.json";

// A model, or an adapter with the model that it changes.
struct Checkpoint {
  ModelFiles* own;
  std::unique_ptr<ModelFiles> adapted;

  Checkpoint(const ModelQuery& query, ModelFiles& files, const Monitor& monitor) : own(&files) {
    if (files.size_bytes("config.json")) return;
    const ModelConfig adapter(files.id(), read_json_object(files, adapter_config));
    const std::string name = adapter.text("base_model_name_or_path", "");
    if (name.empty()) adapter.reject("base_model_name_or_path", "the name of the model that it adapts");
    adapted = open_model_files(adapter.has("revision") ? name + "@" + adapter.text("revision", "") : name,
                               query.hub, monitor);
  }

  [[nodiscard]] ModelFiles& base() const { return adapted ? *adapted : *own; }
};

nlohmann::json place_of(const ModelFiles& files) {
  if (files.revision()) return {{"name", files.id()}, {"revision", *files.revision()}};
  return {{"name", std::filesystem::absolute(hub::expand_home(files.id()))}, {"revision", nullptr}};
}

ModelPlan outline_checkpoint(const ModelQuery& query, const Checkpoint& checkpoint) {
  constexpr std::uint64_t python_bytes = 400'000'000;
  ModelFiles& files = *checkpoint.own;
  const ModelConfig config(checkpoint.base().id(), read_json_object(checkpoint.base(), "config.json"));
  ModelPlan plan{.model_type = config.text("model_type", ""),
                 .weights = find_weight_files(checkpoint.base())};
  // `transformers` would silently run its own class of that name, which need not compute the same.
  if (has_own_code(config) && std::ranges::count(model_types(), plan.model_type) > 0 &&
      query.choice.engine == "auto" && !may_run_own_code(checkpoint.base())) {
    throw Error(ErrorCode::forbidden,
                fmt::format("{0} brings its own code; if you trust it, allow that with otherwords models "
                            "allow {0}, or else set the engine to transformers to run it as a plain {1}.",
                            checkpoint.base().id(), plan.model_type));
  }
  const bool is_widened = config.text("dtype", config.text("torch_dtype", "")).ends_with("16") &&
                          !config.has("quantization_config");
  plan.memory_bytes =
      python_bytes + (query.device() == "cpu" ? plan.weights.size_bytes * (is_widened ? 2 : 1) : 0);
  plan.info.reference = {
      .id = files.id(), .revision = files.revision(), .engine = "transformers", .device = query.device()};
  if (checkpoint.adapted) {
    const char* name =
        files.size_bytes("adapter_model.bin") ? "adapter_model.bin" : "adapter_model.safetensors";
    plan.weights = {{name}, plan.weights.size_bytes + files.size_bytes(name).value_or(0)};
  }
  return plan;
}

// A worker that has only planned still takes memory, so just the last one waits for its weights.
void keep_waiting(const std::shared_ptr<Worker>& worker) {
  static std::mutex mutex;
  static std::weak_ptr<Worker> waiting;
  const std::scoped_lock lock(mutex);
  if (const std::shared_ptr<Worker> earlier = std::exchange(waiting, worker).lock()) earlier->rest();
}

}  // namespace

bool may_write_text(ModelFiles& files) {
  if (!files.size_bytes("config.json")) return files.size_bytes(adapter_config).has_value();
  const ModelConfig config(files.id(), read_json_object(files, "config.json"));
  const std::vector<std::string> classes = config.texts("architectures");
  const std::string name = classes.empty() ? "ForCausalLM" : classes.front();
  return std::ranges::any_of(std::array{"ForCausalLM", "LMHeadModel", "ForConditionalGeneration", "MTModel"},
                             [&](const char* ending) { return name.ends_with(ending); }) ||
         config.section("auto_map").has("AutoModelForCausalLM");
}

ModelPlan outline_for_transformers(const ModelQuery& query, ModelFiles& files, const Monitor& monitor) {
  return outline_checkpoint(query, Checkpoint(query, files, monitor));
}

ModelPlan plan_for_transformers(const ModelQuery& query, ModelFiles& files, const Monitor& monitor) {
  const Checkpoint checkpoint(query, files, monitor);
  ModelPlan plan = outline_checkpoint(query, checkpoint);
  ModelFiles& base = checkpoint.base();
  WorkerSetting setting = python_worker(files.id(), plan.model_type);
  setting.open = {
      {"do", "open"},
      {"model", place_of(base)},
      {"tokenizer", place_of(files.size_bytes("tokenizer_config.json") ? files : base)},
      {"adapter", checkpoint.adapted ? place_of(files) : nlohmann::json()},
      {"device", query.device()},
      {"threads", thread_count()},
      {"offline", query.hub.offline},
      {"runs_own_code", may_run_own_code(base) && (!checkpoint.adapted || may_run_own_code(files))}};
  if (checkpoint.adapted) {
    setting.download_more = [name = base.id() + (base.revision() ? "@" + *base.revision() : ""),
                             hub = query.hub](const Monitor& own) {
      const std::unique_ptr<ModelFiles> adapted = open_model_files(name, hub, own);
      for (const std::string& file : find_weight_files(*adapted).names) std::ignore = adapted->require(file);
    };
  }
  const auto worker = std::make_shared<Worker>(std::move(setting));
  const nlohmann::json about = worker->open(monitor);
  keep_waiting(worker);

  plan.runner = worker;
  plan.tokenizer = load_sent_tokenizer(about.at("files"), files.id());
  ModelInfo& info = plan.info;
  info.reference.engine_version = about.at("version");
  info.reference.precision = about.at("precision");
  info.vocabulary_size = about.at("vocabulary_size");
  info.context_tokens = about.at("context_tokens");
  about.at("end_of_text").get_to(info.end_of_text);
  if (!about.contains("decoder_start")) return plan;

  const std::shared_ptr<const Tokenizer> source =
      about.at("source_files") == about.at("files")
          ? plan.tokenizer
          : load_sent_tokenizer(about.at("source_files"), files.id());
  info.reference.encoder_decoder = true;
  info.source = {source->specials().after_text, about.at("forced")};
  info.source->ids.push_back(about.at("decoder_start"));
  info.context_tokens *= 2;  // Each side has so many.
  plan.tokenizer = with_source(plan.tokenizer, source, *info.source, files.id());
  return plan;
}

}  // namespace otherwords
