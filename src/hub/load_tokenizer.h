#pragma once

#include <memory>

#include "core/tokenizer.h"
#include "hub/model_files.h"

namespace otherwords {

[[nodiscard]] std::unique_ptr<Tokenizer> load_tokenizer(ModelFiles& files);

}  // namespace otherwords
