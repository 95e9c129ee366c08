#include "score/boundary_reader.h"

#include <utility>

namespace otherwords {

BoundaryReader::BoundaryReader(LanguageModel& model, WordEndSets* sets, WordRule rule,
                               std::span<ScoreCondition* const> texts)
    : odds_(texts.size()) {
  if (sets == nullptr) return;
  for (std::size_t i = 0; i < texts.size(); ++i) odds_[i].resize(texts[i]->tokens.size() + 1);
  if (rule == WordRule::whitespace) {
    options_.mass_of = {sets->text_ends(), sets->spaces()};
    return;
  }
  // The usual two always, so that typing a first number does not make the remembered predictions useless.
  std::vector<std::string_view> all{ending_of("a"), ending_of("1")};
  for (const ScoreCondition* text : texts) {
    endings_.push_back(word_endings(*text));
    all.insert(all.end(), endings_.back().begin(), endings_.back().end());
  }
  options_ = weigher_.emplace(model, sets, all).options();
}

void BoundaryReader::read(const ScoredWindow& window, int first) {
  // Nearly every word may be followed by a full stop, and looking past them all would double the work.
  constexpr double least_probability = 0.1;
  if (options_.mass_of.empty()) return;
  for (std::size_t i = 0; i < window.predictions.size(); ++i) {
    const Prediction& after = window.predictions[i];
    BoundaryOdds& odds = odds_[window.text][first + i].emplace();
    if (!weigher_) {
      odds = {.word_over = after.masses[0] + after.masses[1], .space = after.masses[1]};
      continue;
    }
    const std::string_view ending = endings_[window.text][first + i];
    if (ending.empty()) continue;
    odds.word_over = weigher_->first_weight(ending, after);
    if (!WordEndWeigher::needs_model(ending, after, least_probability)) continue;
    const std::span<const TokenId> read = window.read.first(window.first_in_read + i);
    questions_.push_back({{read.begin(), read.end()}, ending, after, least_probability});
    askers_.push_back(&odds);
  }
}

void BoundaryReader::look_ahead(const Monitor& monitor) {
  if (!weigher_) return;
  const std::vector<WordEndWeigher::Weight> weights = weigher_->weigh(std::exchange(questions_, {}), monitor);
  for (std::size_t i = 0; i < weights.size(); ++i) askers_[i]->word_over = weights[i].probability;
  askers_.clear();
}

std::vector<std::optional<BoundaryOdds>> BoundaryReader::take(std::size_t text) {
  return std::move(odds_[text]);
}

}  // namespace otherwords
