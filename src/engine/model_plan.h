#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/language_model.h"
#include "core/tokenizer.h"
#include "engine/architecture.h"
#include "engine/pooling.h"
#include "engine/weights/weight_files.h"
#include "engine/weights/weight_reader.h"
#include "hub/model_files.h"

namespace otherwords {

// Which interface of core/ a model serves.
NAMED_ENUM(Task, causal, masked, classification, embedding)

struct ModelPlan;

// Runs a model in place of our own engine. For any thread.
class Runner {
 public:
  virtual ~Runner() = default;

  // Downloads the weights if need be. They stay loaded while any such model lives.
  [[nodiscard]] virtual std::unique_ptr<LanguageModel> load(ModelFiles& files, const ModelPlan& plan,
                                                            const Monitor& monitor) = 0;
  [[nodiscard]] virtual bool is_loaded() const = 0;
};

// What a model's small files say: enough to check a request before any weights are downloaded.
struct ModelPlan {
  std::string model_type;
  Task task = Task::causal;
  Architecture architecture;
  std::vector<std::string> labels;  // Of a classifier.
  Pooling pooling;                  // Of an embedder.
  WeightFiles weights;
  ModelInfo info;
  std::shared_ptr<const Tokenizer> tokenizer;
  std::shared_ptr<SharedMatrices> matrices = std::make_shared<SharedMatrices>();
  std::shared_ptr<Runner> runner;  // Null for our own engine.
  std::uint64_t memory_bytes = 0;  // Of the computer's own, when it is loaded.

  [[nodiscard]] bool is_loaded() const { return runner ? runner->is_loaded() : matrices->are_in_use(); }
};

// All but the tokenizer, which is slow to load.
[[nodiscard]] ModelPlan outline_model(ModelFiles& files);
[[nodiscard]] ModelPlan plan_model(ModelFiles& files);

void require_task(const ModelPlan& plan, Task task);
void require_mask_token(const ModelPlan& model);

// Checks the task, then downloads the weights if need be.
[[nodiscard]] WeightReader open_weights(ModelFiles& files, const ModelPlan& plan, Task task,
                                        const Monitor& monitor);

}  // namespace otherwords
