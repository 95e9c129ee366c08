#include "score/given_tokens.h"

#include <algorithm>
#include <iterator>
#include <limits>

#include "explore/continuation.h"
#include "explore/output_writer.h"
#include "request/prompt_encoding.h"
#include "text/utf8.h"

namespace otherwords {
namespace {

// The text that the tokens spell, and their places in it.
std::string spell_out(std::vector<Token> tokens, std::vector<TokenScore>& placed) {
  OutputWriter writer;
  Output output{.tokens = std::vector<OutputToken>(), .logprob = 0, .sampler_logprob = 0};
  std::string tail;
  for (Token& token : tokens) {
    // The pieces of one character share its offsets.
    const int start = placed.empty() ? 0 : placed.back().end - (tail.empty() ? 0 : 1);
    writer.add({token}, {.length = std::numeric_limits<int>::max()}, {}, output);
    tail += token.bytes;
    tail.erase(0, tail.size() - unfinished_tail_bytes(tail));
    placed.push_back({.token = std::move(token), .start = start, .end = output.tokens->back().end});
  }
  return output.text;
}

}  // namespace

std::vector<TokenId> place_given_tokens(ScoreCondition& condition, const ScoreSettings& settings,
                                        const ModelPlan& model) {
  if (settings.context_ids) {
    require_token_ids(model);
    condition.prompt_tokens = tokens_of(*settings.context_ids, model);
    for (const Token& token : condition.prompt_tokens) condition.context += token.bytes;
    condition.context = decode_lossily(condition.context);
  }
  std::vector<TokenId> ids;
  std::ranges::transform(condition.prompt_tokens, std::back_inserter(ids), &Token::id);

  std::vector<TokenId> own = settings.text_ids;
  const bool is_typed = own.empty() && !condition.prompt.empty();
  if (is_typed)
    own = ContinuationEncoder(*model.tokenizer, ids, settings.specials).encode(condition.prompt).ids;
  const std::string spelled = spell_out(tokens_of(own, model), condition.tokens);
  if (!is_typed) {
    condition.prompt = spelled;
    if (condition.label == label_for("")) condition.label = label_for(spelled);
  } else if (spelled != condition.prompt) {
    // The tokenizer changes the text, and only it knows where its tokens then lie.
    const EncodedText encoded = model.tokenizer->encode_with_spans(condition.prompt, settings.specials);
    own = encoded.ids;
    condition.tokens =
        locate_tokens(encoded, 0, static_cast<int>(own.size()), 0, IndexedText(condition.prompt), model);
  }
  ids.insert(ids.end(), own.begin(), own.end());
  return ids;
}

}  // namespace otherwords
