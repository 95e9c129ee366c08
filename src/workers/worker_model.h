#pragma once

#include <memory>

#include "engine/model_plan.h"

namespace otherwords {

class Worker;

// It asks the worker for each distinct row of logits once, and reads them as our own engine reads its own.
[[nodiscard]] std::unique_ptr<LanguageModel> make_worker_model(const ModelPlan& plan,
                                                               std::shared_ptr<Worker> worker);

}  // namespace otherwords
