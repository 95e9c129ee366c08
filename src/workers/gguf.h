#pragma once

#include "workers/engines.h"

namespace otherwords {

[[nodiscard]] ModelPlan outline_gguf(const ModelQuery& query, ModelFiles& files);
[[nodiscard]] ModelPlan plan_gguf(const ModelQuery& query, ModelFiles& files, const Monitor& monitor);

}  // namespace otherwords
