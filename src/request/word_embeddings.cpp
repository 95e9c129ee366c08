#include "request/word_embeddings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "models/model_pool.h"
#include "text/units.h"

namespace otherwords {
namespace {

// A multilingual vocabulary is several times as large, and one for another language lacks long English words.
bool has_english_vocabulary(const ModelPlan& plan) {
  return plan.info.vocabulary_size < 60'000 &&
         plan.tokenizer->encode("the neighborhood nevertheless", TypedSpecials::as_text).size() == 3;
}

}  // namespace

void scale_to_length_one(std::span<float> vector) {
  const double length = std::sqrt(std::inner_product(vector.begin(), vector.end(), vector.begin(), 0.0));
  for (float& value : vector) value = length > 0 ? static_cast<float>(value / length) : 0;
}

WordEmbeddings::WordEmbeddings(std::string embedder, RunContext& context)
    : name_(std::move(embedder)),
      context_(&context),
      plan_(context.models->plan(name_, context.monitor)),
      cache_(context.models->cached<Cache>(name_, context.monitor)),
      english_(has_english_vocabulary(*plan_)) {
  require_task(*plan_, Task::embedding);
}

std::vector<std::vector<TokenId>> WordEmbeddings::readable_parts(const std::string& text,
                                                                 Reading reading) const {
  const Tokenizer& tokenizer = *plan_->tokenizer;
  const SpecialTokens& specials = tokenizer.specials();
  const std::size_t room =
      plan_->info.context_tokens - specials.before_text.size() - specials.after_text.size();
  std::vector<TokenId> ids = tokenizer.encode(text, TypedSpecials::as_text);
  if (reading == Reading::strict) {
    // To an English model, any two words of another script are alike.
    if ((!has_letter(text) && numbers_in(text).empty()) || (english_ && has_non_latin_letter(text)))
      return {};
    if (ids.empty() || ids.size() > room ||
        std::ranges::any_of(ids, [&](TokenId id) { return tokenizer.token(id).special; }))
      return {};
  }
  // Of equal length, so that each may count the same.
  std::vector<std::vector<TokenId>> parts(std::max<std::size_t>((ids.size() + room - 1) / room, 1),
                                          specials.before_text);
  for (std::size_t i = 0; i < ids.size(); ++i) parts[i * parts.size() / ids.size()].push_back(ids[i]);
  for (std::vector<TokenId>& part : parts)
    part.insert(part.end(), specials.after_text.begin(), specials.after_text.end());
  if (parts.front().empty()) parts.clear();
  return parts;
}

std::vector<std::span<const float>> WordEmbeddings::embed(std::span<const std::string> texts,
                                                          Reading reading) {
  constexpr std::size_t most_remembered = 100'000;
  constexpr std::size_t batch_texts = 512;
  auto& vectors = cache_->vectors[reading];
  if (vectors.size() > most_remembered) vectors.clear();

  for (std::size_t first = 0; first < texts.size(); first += batch_texts) {
    std::vector<std::pair<const std::string*, std::vector<float>>> fresh;
    std::vector<std::size_t> owners;
    std::set<std::string_view> queued;
    std::vector<std::vector<TokenId>> ids;
    for (const std::string& text : texts.subspan(first, std::min(batch_texts, texts.size() - first))) {
      if (vectors.contains(text) || !queued.insert(text).second) continue;
      fresh.emplace_back(&text, std::vector<float>());
      for (std::vector<TokenId>& part : readable_parts(text, reading)) {
        ids.push_back(std::move(part));
        owners.push_back(fresh.size() - 1);
      }
    }
    if (!ids.empty()) {
      Embedder& embedder = context_->models->embedder(name_, context_->monitor);
      context_->announce(fmt::format("Embedding: {} of {}", first, texts.size()));
      for (std::size_t part = 0;
           const std::vector<float>& embedded : embedder.embed(ids, context_->monitor)) {
        std::vector<float>& sum = fresh[owners[part++]].second;
        sum.resize(embedded.size());
        std::ranges::transform(sum, embedded, sum.begin(), std::plus());
      }
    }
    for (auto& [text, sum] : fresh) scale_to_length_one(vectors[*text] = std::move(sum));
  }
  std::vector<std::span<const float>> found;
  for (const std::string& text : texts) found.emplace_back(vectors.at(text));
  return found;
}

}  // namespace otherwords
