#include <algorithm>

#include "answers/why/prompt_pieces.h"
#include "core/utf8.h"
#include "models/model_pool.h"
#include "text/letter_case.h"
#include "text/units.h"

namespace otherwords {
namespace {

// So much on each side is plenty to choose a word by, and keeps a long prompt cheap.
constexpr std::size_t context_bytes = 200;

MaskedText masked_at(std::string_view text, const PromptPiece& word, const ModelPlan& model) {
  const Tokenizer& tokenizer = *model.tokenizer;
  const SpecialTokens& specials = tokenizer.specials();
  std::size_t begin = std::max(word.run.begin, word.range.begin - std::min(word.range.begin, context_bytes));
  std::size_t end = std::min(word.run.end, word.range.end + context_bytes);
  while ((text[begin] & 0xC0) == 0x80) ++begin;
  while (end < text.size() && (text[end] & 0xC0) == 0x80) --end;
  const std::string_view before = text.substr(begin, word.range.begin - begin);
  std::string after(text.substr(word.range.end, end - word.range.end));
  // A prompt breaks off, and the model would otherwise look for a word that ends a text.
  const std::string_view last = without_edge_space(text.substr(word.range.begin, end - word.range.begin));
  if (!ending_of(last).empty()) after += " ...";
  if (const std::size_t blank = after.find("<BLANK>"); blank != std::string::npos)
    after.replace(blank, 7, "...");
  std::vector<TokenId> left = tokenizer.encode(
      before.substr(0, before.size() - (before.ends_with(' ') ? 1 : 0)), TypedSpecials::as_text);
  std::vector<TokenId> right = tokenizer.encode(after, TypedSpecials::as_text);
  const std::size_t room =
      (model.info.context_tokens - specials.before_text.size() - specials.after_text.size() - 1) / 2;
  MaskedText masked{specials.before_text};
  std::ranges::copy(std::span(left).last(std::min(left.size(), room)), std::back_inserter(masked.ids));
  masked.position = static_cast<int>(masked.ids.size());
  masked.ids.push_back(*specials.mask);
  std::ranges::copy(std::span(right).first(std::min(right.size(), room)), std::back_inserter(masked.ids));
  std::ranges::copy(specials.after_text, std::back_inserter(masked.ids));
  return masked;
}

}  // namespace

std::vector<std::vector<std::string>> find_alternatives(const EditablePrompt& prompt,
                                                        std::span<const PromptPiece> words, std::size_t most,
                                                        const std::string& model, RunContext& context) {
  constexpr int tokens_considered = 60;
  const std::shared_ptr<const ModelPlan> plan = context.models->plan(model, context.monitor);
  std::vector<MaskedText> questions;
  for (const PromptPiece& word : words) questions.push_back(masked_at(prompt.text_around(word), word, *plan));
  const std::vector<Prediction> predictions =
      context.models->masked_model(model, context.monitor)
          .fill(questions, {.top_k = tokens_considered}, context.monitor);
  std::vector<std::vector<std::string>> all(words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view text = prompt.text_around(words[i]);
    const auto [begin, end] = words[i].range;
    const std::string_view own = text.substr(begin, end - begin);
    const bool follows_space = begin > 0 && text[begin - 1] == ' ';
    std::vector<std::string> seen{matching_key(own)};
    for (const auto& [token, logprob] : predictions[i].top) {
      if (all[i].size() == most) break;
      if (token.special || find_invalid_utf8(token.bytes) || (follows_space && !token.bytes.starts_with(' ')))
        continue;
      const std::string word(without_edge_space(token.bytes));
      if (find_words(word, WordRule::unicode) != std::vector<ByteRange>{{0, word.size()}}) continue;
      if (std::ranges::count(seen, matching_key(word)) > 0) continue;
      seen.push_back(matching_key(word));
      all[i].push_back(begin == words[i].run.begin && begins_with_capital(own) ? capitalized(word) : word);
    }
  }
  return all;
}

}  // namespace otherwords
