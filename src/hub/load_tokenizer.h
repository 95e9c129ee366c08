#pragma once

#include <memory>

#include "core/tokenizer.h"
#include "hub/model_files.h"

namespace otherwords {

[[nodiscard]] std::unique_ptr<Tokenizer> load_tokenizer(ModelFiles& files);

// From the contents of the files that our Python code sends, by their names.
[[nodiscard]] std::unique_ptr<Tokenizer> load_sent_tokenizer(const std::map<std::string, std::string>& files,
                                                             const std::string& model);

}  // namespace otherwords
