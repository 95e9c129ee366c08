#include "explore/word_ends.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/segments.h"

namespace otherwords {
namespace {

// Tokens after a word that leave open whether it is over.
struct OpenEnd {
  std::size_t question = 0;
  std::vector<TokenId> ids;
  std::string bytes;
  double probability = 1;
  bool counted = false;  // As the word's end, so far.
};

// Two characters settle a word's end, unless they are marks, of which there may be any number.
constexpr std::size_t most_open_bytes = 7;

void find_open_ends(const OpenEnd& from, std::string_view ending, const Prediction& after, double least,
                    std::vector<OpenEnd>& found) {
  const std::size_t considered = std::min<std::size_t>(after.top.size(), WordEndWeigher::tokens_considered);
  for (const ScoredToken& next : std::span(after.top).first(considered)) {
    const double probability = from.probability * std::exp(next.logprob);
    if (probability < least) return;
    const std::string bytes = from.bytes + next.token.bytes;
    if (next.token.special || bytes == from.bytes || bytes.size() > most_open_bytes) continue;
    const WordEnd end = judge_word_end(ending, bytes);
    if (end.is_final) continue;
    found.push_back({from.question, from.ids, bytes, probability, end.is_over});
    found.back().ids.push_back(next.token.id);
  }
}

// Scoring a token gives the same prediction as `next`, and a local model remembers it for the next edit.
std::vector<Prediction> predict_after(LanguageModel& model, std::span<const Prefix> prefixes,
                                      const PredictionOptions& options, const Monitor& monitor) {
  if (!model.info().has_whole_distribution) return model.next(prefixes, options, monitor);
  std::vector<Passage> passages;
  for (const Prefix& prefix : prefixes) {
    passages.push_back({{prefix.ids().begin(), prefix.ids().end()}, static_cast<int>(prefix.ids().size())});
    passages.back().ids.push_back(0);
  }
  std::vector<Prediction> predictions;
  for (std::vector<Prediction>& each : model.score(passages, options, monitor))
    predictions.push_back(std::move(each.front()));
  return predictions;
}

// Or as much of it as the token has.
std::string first_character(const std::string& bytes) {
  return {bytes.begin(),
          std::find_if(bytes.begin() + 1, bytes.end(), [](char byte) { return (byte & 0xC0) != 0x80; })};
}

std::size_t index_of(const WordEndSets::Set& set, PredictionOptions& options) {
  const auto index =
      static_cast<std::size_t>(std::ranges::find(options.mass_of, set) - options.mass_of.begin());
  if (index == options.mass_of.size()) options.mass_of.push_back(set);
  return index;
}

}  // namespace

WordEndSets::WordEndSets(const Tokenizer& tokenizer, const ModelInfo& model) : bytes_(model.vocabulary_size) {
  TokenSet text_ends(model.vocabulary_size);
  TokenSet spaces(model.vocabulary_size);
  for (TokenId id = 0; id < model.vocabulary_size; ++id) {
    Token token = tokenizer.token(id);
    if (std::ranges::count(model.end_of_text, id) > 0 || id == tokenizer.specials().eos) {
      text_ends[id] = 1;
    } else if (!token.special && !token.bytes.empty()) {
      spaces[id] = begins_with_space(token.bytes) ? 1 : 0;
      by_first_character_[first_character(token.bytes)].push_back(id);
      bytes_[id] = std::move(token.bytes);
    }
  }
  text_ends_ = std::make_shared<TokenSet>(std::move(text_ends));
  spaces_ = std::make_shared<TokenSet>(std::move(spaces));
}

WordEndSets::Set WordEndSets::word_ends(std::string_view ending, const std::string& between) {
  return find_word_ends(ending, between, false);
}

WordEndSets::Set WordEndSets::sure_word_ends(std::string_view ending) {
  return find_word_ends(ending, "", true);
}

WordEndSets::Set WordEndSets::find_word_ends(std::string_view ending, const std::string& between,
                                             bool must_be_final) {
  constexpr std::size_t most_kept = 100;
  const std::string key = (must_be_final ? "!" : "?") + std::string(ending) + between;
  if (const auto known = word_ends_.find(key); known != word_ends_.end()) return known->second;
  if (word_ends_.size() == most_kept) word_ends_.clear();
  TokenSet set(bytes_.size());
  for (const auto& [first, ids] : by_first_character_) {
    const WordEnd shared = judge_word_end(ending, between + first);
    for (const TokenId id : ids) {
      const WordEnd end = shared.is_final ? shared : judge_word_end(ending, between + bytes_[id]);
      set[id] = end.is_over && (end.is_final || !must_be_final) ? 1 : 0;
    }
  }
  return word_ends_[key] = std::make_shared<TokenSet>(std::move(set));
}

WordEndWeigher::WordEndWeigher(LanguageModel& model, WordEndSets* sets,
                               std::span<const std::string_view> endings)
    : model_(&model), sets_(sets), options_{.top_k = tokens_considered} {
  if (sets == nullptr) return;
  options_.mass_of = {sets->text_ends()};
  for (const std::string_view ending : endings) {
    if (!ending.empty() && !mass_indices_.contains(ending))
      mass_indices_[ending] = index_of(sets->word_ends(ending, ""), options_);
  }
}

double WordEndWeigher::share_over(std::string_view ending, const std::string& between,
                                  const Prediction& after) const {
  double over = 0;
  double shown = 0;
  for (const auto& [token, logprob] : after.top) {
    shown += std::exp(logprob);
    if (std::ranges::count(model_->info().end_of_text, token.id) > 0 ||
        (!token.special && judge_word_end(ending, between + token.bytes).is_over))
      over += std::exp(logprob);
  }
  return shown > 0 ? over / shown : 1;
}

double WordEndWeigher::first_weight(std::string_view ending, const Prediction& after) const {
  if (sets_ == nullptr) return share_over(ending, "", after);
  return after.masses.front() + after.masses[mass_indices_.at(ending)];
}

bool WordEndWeigher::needs_model(std::string_view ending, const Prediction& after, double least) {
  std::vector<OpenEnd> open;
  find_open_ends({}, ending, after, least, open);
  return !open.empty();
}

std::vector<WordEndWeigher::Weight> WordEndWeigher::weigh(std::span<const Question> questions,
                                                          const Monitor& monitor) {
  std::vector<Weight> weights;
  std::vector<OpenEnd> open;
  for (const Question& each : questions) {
    find_open_ends({.question = weights.size()}, each.ending, each.after, each.least, open);
    weights.push_back({.probability = first_weight(each.ending, each.after)});
  }
  while (true) {
    std::erase_if(open, [&](const OpenEnd& end) {
      return std::cmp_greater(questions[end.question].ids.size() + end.ids.size(),
                              model_->info().context_tokens);
    });
    if (open.empty()) return weights;
    PredictionOptions options{.top_k = tokens_considered};
    if (sets_ != nullptr) options.mass_of = {sets_->text_ends()};
    std::vector<Prefix> prefixes;
    std::vector<std::size_t> masses;
    for (const OpenEnd& end : open) {
      std::vector<TokenId> ids = questions[end.question].ids;
      ids.insert(ids.end(), end.ids.begin(), end.ids.end());
      prefixes.emplace_back(std::move(ids));
      if (sets_ != nullptr)
        masses.push_back(index_of(sets_->word_ends(questions[end.question].ending, end.bytes), options));
    }
    const std::vector<Prediction> predictions = predict_after(*model_, prefixes, options, monitor);
    std::vector<OpenEnd> longer;
    for (std::size_t i = 0; i < open.size(); ++i) {
      const OpenEnd& end = open[i];
      const Question& question = questions[end.question];
      const Prediction& after = predictions[i];
      const double over =
          end.probability * (sets_ != nullptr ? after.masses.front() + after.masses[masses[i]]
                                              : share_over(question.ending, end.bytes, after));
      const double change = over - (end.counted ? end.probability : 0);
      Weight& weight = weights[end.question];
      weight.probability = std::max(0.0, weight.probability + change);
      weight.through[end.ids.front()] += end.ids.size() == 1 ? over : change;
      find_open_ends(end, question.ending, after, question.least, longer);
    }
    open = std::move(longer);
  }
}

}  // namespace otherwords
