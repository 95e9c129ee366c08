#pragma once

#include <string>

#include "workers/worker.h"

namespace otherwords {

// All but what it is to open.
[[nodiscard]] WorkerSetting python_worker(const std::string& model, const std::string& model_type);

}  // namespace otherwords
