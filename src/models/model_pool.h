#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <typeindex>

#include "core/encoders.h"
#include "core/language_model.h"
#include "engine/model_plan.h"
#include "hub/model_files.h"
#include "models/model_budget.h"
#include "remote/address.h"
#include "remote/remote_model.h"
#include "text/segments.h"

namespace otherwords {

class WordEndSets;

enum class ServerPolicy : std::uint8_t { any, registered, none };

struct PoolOptions {
  HubOptions hub;
  // For all loaded models and their caches; by default, half of the memory available at the start.
  // A single model may exceed it, if the machine has room.
  std::optional<std::uint64_t> budget_bytes;
  ServerPolicy servers = ServerPolicy::any;
  EngineChoice usual;      // For a request that leaves them open.
  bool has_caches = true;  // Otherwise a model keeps only the batch that it is working on.
};

// The models that stay loaded between runs, by the names that requests give them: a Hub id, a folder or a
// server's model.
//
//   ModelPool pool(options);
//   pool.begin_run();
//   const auto plan = pool.plan(name, monitor);  // Its tokenizer and limits, before any weights are fetched.
//   LanguageModel& model = pool.language_model(name, monitor);
//
// The pool owns its models. Any call to it may unload the least recently used, so ask for a model each time
// and keep no reference across another call. A plan is shared, and stays valid.
//
// A pool is for one thread. The server has one for each lane, and they share weights and one limit through a
// ModelBudget.
class ModelPool {
 public:
  explicit ModelPool(const PoolOptions& options);
  ModelPool(const PoolOptions& options, std::shared_ptr<ModelBudget> budget);

  // Unloads models until this one fits, or none is left.
  void make_room(const ModelPlan& plan);

  // Each frees the least recently used, and says whether there was one. `kept` models stay.
  bool drop_a_cache();
  bool drop_a_model(std::size_t kept);

  // Has each model checked again at its first use: whether its server or its folder still has the same one.
  void begin_run(const EngineChoice& choice = {});

  // Probes a server. Of a local model it reads the small files only, and refuses a model that the machine
  // cannot hold.
  [[nodiscard]] std::shared_ptr<const ModelPlan> plan(const std::string& name, const Monitor& monitor);

  // These download and load it if need be. Valid until the next call to the pool.
  [[nodiscard]] LanguageModel& language_model(const std::string& name, const Monitor& monitor);
  [[nodiscard]] MaskedModel& masked_model(const std::string& name, const Monitor& monitor);

  [[nodiscard]] Classifier& classifier(const std::string& name, const Monitor& monitor);
  [[nodiscard]] Embedder& embedder(const std::string& name, const Monitor& monitor);

  // One value of each type, for what is worth remembering about a model. It is forgotten when its files
  // change, or memory is short.
  template <typename Value>
  [[nodiscard]] std::shared_ptr<Value> cached(const std::string& name, const Monitor& monitor) {
    std::shared_ptr<void>& kept = use(name, monitor).cached_values[typeid(Value)];
    if (!kept) kept = std::make_shared<Value>();
    return std::static_pointer_cast<Value>(kept);
  }

  // Kept with the model. Null if it cannot weigh sets of tokens.
  [[nodiscard]] std::shared_ptr<WordEndSets> word_end_sets(const std::string& name, const Monitor& monitor);

 private:
  struct Entry {
    std::string name;
    std::optional<std::string> revision;
    EngineChoice choice;
    FileStamps stamps;
    std::shared_ptr<const ModelPlan> plan;
    std::shared_ptr<void> loaded;  // The interface for the plan's task.
    std::map<std::type_index, std::shared_ptr<void>> cached_values;
    std::shared_ptr<RemoteModel> served;
    bool checked = true;
    bool has_caches = true;
  };

  Entry& use(const std::string& name, ModelFiles& files, const Monitor& monitor);
  Entry& use(const std::string& name, const remote::ModelAddress& address, const Monitor& monitor);
  Entry& add(Entry entry);
  Entry& use(const std::string& name, const Monitor& monitor);
  template <typename Model, typename Load>
  Model& load_once(const std::string& name, Task task, const Monitor& monitor, Load load);

  HubOptions hub_;
  ServerPolicy servers_;
  bool has_caches_;
  EngineChoice usual_;
  EngineChoice choice_;
  std::shared_ptr<ModelBudget> budget_;
  std::list<Entry> entries_;  // Most recently used first.
};

}  // namespace otherwords
