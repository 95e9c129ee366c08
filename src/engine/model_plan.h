#pragma once

#include <memory>
#include <string>

#include "core/language_model.h"
#include "core/tokenizer.h"
#include "engine/architecture.h"
#include "engine/weights/weight_files.h"
#include "hub/model_files.h"

namespace otherwords {

// What a model's small files say: enough to check a request before any weights are downloaded.
struct ModelPlan {
  ModelInfo info;
  Architecture architecture;
  WeightFiles weights;
  std::shared_ptr<const Tokenizer> tokenizer;
};

[[nodiscard]] ModelPlan plan_model(ModelFiles& files);

}  // namespace otherwords
