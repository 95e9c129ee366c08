#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "hub/model_files.h"

namespace otherwords {

// One of a model's JSON files, such as config.json; null if the model has none. A file that cannot be
// parsed is an Error that names it.
[[nodiscard]] nlohmann::json read_json_file(ModelFiles& files, const std::string& name);

// The same for a file that must hold an object; an empty one if the model has none.
[[nodiscard]] nlohmann::json read_json_object(ModelFiles& files, const std::string& name);

// The bytes of a file that the model must have.
[[nodiscard]] std::string read_whole_file(ModelFiles& files, const std::string& name);

// Says that a file of the model cannot be used, and how to get a sound one.
[[nodiscard]] Error damaged_file_error(ModelFiles& files, const std::string& name, const std::string& cause);

}  // namespace otherwords
