#pragma once

#include <memory>

#include "core/encoders.h"
#include "engine/model_plan.h"

// Encoders computed in this process. Each downloads its weights if need be, and refuses a plan for another
// task.
namespace otherwords {

[[nodiscard]] std::unique_ptr<MaskedModel> load_masked_model(ModelFiles& files, const ModelPlan& plan,
                                                             const Monitor& monitor);
[[nodiscard]] std::unique_ptr<Classifier> load_classifier(ModelFiles& files, const ModelPlan& plan,
                                                          const Monitor& monitor);
[[nodiscard]] std::unique_ptr<Embedder> load_embedder(ModelFiles& files, const ModelPlan& plan,
                                                      const Monitor& monitor);

}  // namespace otherwords
