#pragma once

#include <optional>
#include <span>
#include <vector>

#include "explore/sliding_windows.h"
#include "explore/word_ends.h"
#include "score/scores.h"

namespace otherwords {

// Collects, as texts are scored, how likely the model held each of their words to be over.
class BoundaryReader {
 public:
  // `sets` is null for a model that cannot weigh them, and there are then no odds.
  BoundaryReader(LanguageModel& model, WordEndSets* sets, WordRule rule,
                 std::span<ScoreCondition* const> texts);

  // What the windows' predictions must have.
  [[nodiscard]] const PredictionOptions& options() const { return options_; }

  // The window's first prediction is for the text's token `first`.
  void read(const ScoredWindow& window, int first);
  // Settles the ends that depend on a further token, for all that was read since the last call.
  void look_ahead(const Monitor& monitor);
  [[nodiscard]] std::vector<std::optional<BoundaryOdds>> take(std::size_t text);

 private:
  PredictionOptions options_{.top_k = 0};
  std::optional<WordEndWeigher> weigher_;
  std::vector<std::vector<std::string_view>> endings_;
  std::vector<std::vector<std::optional<BoundaryOdds>>> odds_;
  std::vector<WordEndWeigher::Question> questions_;
  std::vector<BoundaryOdds*> askers_;
};

}  // namespace otherwords
