#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "core/language_model.h"

namespace otherwords {

// A failure of `LanguageModel::score`, with the results of the passages before the first that failed.
class PartialScores : public Error {
 public:
  using Results = std::vector<std::vector<Prediction>>;

  PartialScores(const Error& cause, Results results)
      : Error(cause), results_(std::make_shared<Results>(std::move(results))) {}

  [[nodiscard]] const Results& results() const { return *results_; }

 private:
  std::shared_ptr<const Results> results_;
};

}  // namespace otherwords
