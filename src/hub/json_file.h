#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "hub/model_files.h"

namespace otherwords {

// One of a model's JSON files, such as config.json; null if the model has none. A file that cannot be
// parsed is an Error that names it.
[[nodiscard]] nlohmann::json read_json_file(ModelFiles& files, const std::string& name);

}  // namespace otherwords
