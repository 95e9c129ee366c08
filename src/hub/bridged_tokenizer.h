#pragma once

#include <bridge/bridge.h>
#include <bridge/cxx.h>

#include <memory>
#include <string>

#include "core/tokenizer.h"
#include "hub/chat_template.h"
#include "hub/token_spelling.h"

namespace otherwords::hub {

struct TokenizerParts {
  std::string model;  // For messages.
  rust::Box<bridge::Tokenizer> backend;
  TokenSpelling spelling;
  SpecialTokens specials;
  ChatTemplate chat_template;
};

// `Tokenizer`, over a tokenizer of the crate that is fully set up.
[[nodiscard]] std::unique_ptr<Tokenizer> make_bridged_tokenizer(TokenizerParts parts);

}  // namespace otherwords::hub
