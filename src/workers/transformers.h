#pragma once

#include "workers/engines.h"

namespace otherwords {

// By the class that saved it. An adapter counts.
[[nodiscard]] bool may_write_text(ModelFiles& files);

[[nodiscard]] ModelPlan outline_for_transformers(const ModelQuery& query, ModelFiles& files,
                                                 const Monitor& monitor);
[[nodiscard]] ModelPlan plan_for_transformers(const ModelQuery& query, ModelFiles& files,
                                              const Monitor& monitor);

[[nodiscard]] bool may_run_own_code(const ModelFiles& files);

}  // namespace otherwords
