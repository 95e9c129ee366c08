#pragma once

#include <memory>
#include <string>

#include "core/tokenizer.h"
#include "workers/worker.h"

namespace otherwords {

// llama.cpp's own, through a worker that has replied `about`. The chat template is rendered here.
[[nodiscard]] std::shared_ptr<const Tokenizer> make_gguf_tokenizer(std::shared_ptr<Worker> worker,
                                                                   const nlohmann::json& about,
                                                                   const std::string& model);

}  // namespace otherwords
