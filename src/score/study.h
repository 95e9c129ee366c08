#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "score/operation.h"

namespace otherwords {

// The study of a run's texts: of their surprisal, their regions' or the accuracy of their minimal pairs.
class ScoreStudy {
 public:
  // Checks the design before anything is scored. Each text has `readers` conditions in a row.
  ScoreStudy(const ScoreRequest& request, std::span<const ScoreCondition> conditions, std::size_t readers);

  void add_to(ScoreDocument& document, RunContext& context) const;

 private:
  [[nodiscard]] std::vector<Observation> observe_pairs(std::span<const ScoreCondition> conditions) const;
  [[nodiscard]] std::vector<Observation> observe_texts(std::span<const ScoreCondition> conditions) const;
  [[nodiscard]] std::vector<Observation> observe_regions(std::span<const ScoreCondition> conditions) const;

  bool has_pairs_;
  bool has_critical_region_;
  bool is_by_region_ = false;
  std::size_t readers_;
  std::vector<Member> sources_;  // Of each row. Of a pair, its good text.
  Design design_;
};

}  // namespace otherwords
