#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "study/study.h"

// Estimates from items' values. An item counts once however many outputs it has, since those are not
// independent. None of these sets a label, a sentence or an adjusted p.
namespace otherwords {

// Student's interval, or for a share Wilson's.
void estimate_mean(Cell& cell, MeasureUnit unit);

// The values of the items that both cells have, in the order of the items.
[[nodiscard]] std::vector<std::array<const ItemValue*, 2>> shared_items(const Cell& a, const Cell& b);

// Paired if the cells share at least half of the smaller one's items, and then from those alone. Otherwise
// from the items that they do not share. Nothing if a cell has none.
[[nodiscard]] std::optional<Effect> estimate_difference(const Cell& a, const Cell& b, MeasureUnit unit);

// Within items, as far as the cells share them.
[[nodiscard]] std::optional<Interaction> estimate_interaction(const std::array<const Cell*, 4>& cells);

// Nothing unless three items have a number, and both sides vary.
[[nodiscard]] std::optional<Correlation> estimate_correlation(const Cell& cell, int covariate);

}  // namespace otherwords
