#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "hub/model_files.h"

namespace otherwords::hub {

// `id` is the folder as the user wrote it.
[[nodiscard]] std::unique_ptr<ModelFiles> open_folder(const std::string& id,
                                                      const std::filesystem::path& folder);

}  // namespace otherwords::hub
