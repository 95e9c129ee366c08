#pragma once

#include <filesystem>
#include <memory>

#include "engine/weights/tensor.h"

namespace otherwords {

// Reads rather than maps the file, so that its pages do not count as ours beside their packed copy.
[[nodiscard]] std::shared_ptr<const ByteSource> open_file_source(const std::filesystem::path& path);

}  // namespace otherwords
