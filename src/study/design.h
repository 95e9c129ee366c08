#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/rows.h"
#include "study/study.h"

namespace otherwords {

// The request's fields of the same names.
struct DesignChoices {
  std::string item;
  std::vector<std::string> by;
  std::vector<std::string> pool;
  std::vector<std::string> correlate;
};

// Which item and which cell each row belongs to. It needs no measure, so it is checked before a run.
struct Design {
  struct Row {
    int item = 0;
    std::vector<int> levels;  // For each factor.
    std::vector<std::optional<double>> covariates;
  };

  std::string item;  // Empty if there is no column of items, so that each observation is one.
  bool is_item_chosen = false;
  std::vector<StudyItem> items;
  std::vector<Factor> factors;
  std::vector<bool> parts_items;                 // For each factor: whether no item has two of its levels.
  std::vector<std::vector<int>> studied_levels;  // For each factor: all but those of fillers.
  std::vector<std::string> covariates;
  std::vector<Row> rows;
  std::vector<std::string> notes;
};

// More prompts or values than this are too many to compare, and are taken for items.
inline constexpr std::size_t few_levels = 6;
inline constexpr std::size_t enough_items = 10;  // To trust an interval.
inline constexpr std::size_t most_cells = 10'000;

// Refuses a column that there is not, a covariate that is not numeric, and too many cells.
[[nodiscard]] Design make_design(StudyRows rows, const DesignChoices& choices);

// Empty, or NA and the like.
[[nodiscard]] bool is_missing_value(std::string_view cell);

// A finite number as people type it: perhaps with a per cent sign, a decimal comma or a true minus sign.
[[nodiscard]] std::optional<double> number_in(std::string_view cell);

}  // namespace otherwords
