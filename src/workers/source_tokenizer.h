#pragma once

#include <memory>
#include <string>

#include "core/language_model.h"
#include "core/tokenizer.h"

namespace otherwords {

// To the rest of the program an encoder-decoder is a chat of one turn: the source is the user's, and the
// decoder writes the reply.
[[nodiscard]] std::shared_ptr<const Tokenizer> with_source(std::shared_ptr<const Tokenizer> target,
                                                           std::shared_ptr<const Tokenizer> source,
                                                           SourceSeam seam, std::string model);

}  // namespace otherwords
