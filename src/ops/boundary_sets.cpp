#include "ops/boundary_sets.h"

#include <algorithm>

namespace otherwords {

std::vector<std::shared_ptr<const TokenSet>> make_boundary_sets(const ModelPlan& model, WordRule rule) {
  const auto word_ends = std::make_shared<TokenSet>(model.info.vocabulary_size);
  const auto text_ends = std::make_shared<TokenSet>(model.info.vocabulary_size);
  for (TokenId id = 0; id < model.info.vocabulary_size; ++id) {
    const Token token = model.tokenizer->token(id);
    if (std::ranges::count(model.info.end_of_text, id) > 0 || id == model.tokenizer->specials().eos) {
      (*text_ends)[id] = 1;
    } else if (!token.special && ends_a_word(token.bytes, rule)) {
      (*word_ends)[id] = 1;
    }
  }
  return {word_ends, text_ends};
}

}  // namespace otherwords
