#include "tree/keyword_map.h"

#include <algorithm>
#include <functional>

#include "tree/keywords.h"
#include "explore/continuation.h"
#include "models/model_pool.h"
#include "request/word_embeddings.h"
#include "text/letter_case.h"
#include "text/utf8.h"

namespace otherwords {
namespace {

// The first whole words of a vocabulary, which are its commonest. A vocabulary with hardly any gives its
// letters.
std::vector<std::string> reference_words(const ModelPlan& model) {
  constexpr std::size_t enough = 2000;
  std::vector<std::string> words;
  std::vector<std::string> pieces;
  for (TokenId id = 0; id < model.info.vocabulary_size && words.size() < enough; ++id) {
    const Token token = model.tokenizer->token(id);
    if (token.special || token.bytes.empty() || find_invalid_utf8(token.bytes)) continue;
    pieces.push_back(token.bytes);
    if (token.bytes.size() <= 4 || !token.bytes.starts_with(' ')) continue;
    if (const std::string word = token.bytes.substr(1); is_content_word(word) && word == in_lower_case(word))
      words.push_back(word);
  }
  pieces.resize(std::min(pieces.size(), enough));
  return words.size() >= 20 ? words : pieces;
}

// The mean of a word's tokens, as it stands in the middle of a sentence.
WordVectors table_vectors(const PlannedCondition& planned, RunContext& context) {
  return [&planned, &context](std::span<const std::string> words) {
    const LanguageModel& model = context.models->language_model(planned.model_name, context.monitor);
    const ContinuationEncoder encoder(*planned.model->tokenizer, {}, TypedSpecials::as_text);
    std::vector<std::vector<float>> vectors;
    for (const std::string& word : words) {
      std::vector<float>& sum = vectors.emplace_back();
      for (const TokenId id : encoder.encode(" " + word).ids) {
        const std::vector<float> own = model.embedding(id);
        sum.resize(own.size());
        std::ranges::transform(sum, own, sum.begin(), std::plus());
      }
    }
    return vectors;
  };
}

WordVectors encoder_vectors(const std::string& embedder, RunContext& context) {
  return [embedder, &context](std::span<const std::string> words) {
    std::vector<std::vector<float>> vectors;
    WordEmbeddings embeddings(embedder, context);
    for (const std::span<const float> vector : embeddings.embed(words))
      vectors.emplace_back(vector.begin(), vector.end());
    return vectors;
  };
}

}  // namespace

KeywordMap map_keywords(std::span<TreeCondition> conditions, std::span<const PlannedCondition> planned,
                        const Request& request, RunContext& context) {
  // A server does not show its embedding table.
  const bool one_model = group_by_model(planned).size() == 1 && !planned.front().condition.model.server;
  const std::string name = one_model ? planned.front().model_name : request.text("embedder");
  const WordVectors vectors_of =
      one_model ? table_vectors(planned.front(), context) : encoder_vectors(name, context);
  const auto model = context.models->plan(name, context.monitor);
  const auto plane = context.models->memory<WordPlane>(name, context.monitor);
  if (plane->is_empty()) {
    context.announce("Laying out the keywords' colours");
    std::vector<std::vector<float>> reference = vectors_of(reference_words(*model));
    std::erase(reference, std::vector<float>());
    if (reference.empty())
      throw Error(ErrorCode::unsupported,
                  name + " has no words to place keywords among; choose another model.");
    *plane = WordPlane(reference);
  }
  return {model->info.reference, place_keywords(conditions, *plane, vectors_of)};
}

}  // namespace otherwords
