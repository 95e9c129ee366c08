#include "study/study.h"

#include <algorithm>

namespace otherwords {

void Study::for_each_cell(const std::function<void(const Cell&)>& visit) const {
  std::ranges::for_each(cells, visit);
  if (overall) std::ranges::for_each(overall->cells, visit);
}

void Study::for_each_text(const std::function<void(std::string&)>& visit) {
  const auto visit_estimate = [&](Estimate& each) {
    visit(each.label);
    visit(each.sentence);
  };
  const auto visit_table = [&](CellsAndEffects& table) {
    for (Cell& cell : table.cells) {
      visit(cell.label);
      for (auto& [name, level] : cell.levels) visit(level);
    }
    std::ranges::for_each(table.effects, visit_estimate);
  };
  visit_table(*this);
  if (overall) visit_table(*overall);
  std::ranges::for_each(interactions, visit_estimate);
  std::ranges::for_each(correlations, visit_estimate);
  for (Factor& factor : factors) {
    std::ranges::for_each(factor.levels, visit);
    std::ranges::for_each(factor.labels, visit);
  }
  for (StudyItem& each : items) {
    visit(each.id);
    visit(each.label);
  }
  visit(finding);
  std::ranges::for_each(notes, visit);
}

void Study::check() const {
  if (cells.empty()) refuse_damaged("a study has no cell");
  for (const Cell& cell : cells) require_size(cell.levels.size(), factors.size());
  for_each_cell([&](const Cell& cell) {
    for (const auto& [name, level] : cell.levels) {
      const auto factor = std::ranges::find(factors, name, &Factor::name);
      if (factor == factors.end() || std::ranges::find(factor->levels, level) == factor->levels.end())
        refuse_damaged("a cell has an unknown level");
    }
    for (const ItemValue& each : cell.values) {
      require_index(each.item, items.size());
      require_size(each.covariates.size(), covariates.size());
    }
  });
  for (const Interaction& each : interactions) {
    for (const int cell : each.cells) require_index(cell, cells.size());
  }
  for (const Correlation& each : correlations) {
    require_index(each.cell, cells.size());
    require_index(each.covariate, covariates.size());
  }
  if (main_effect) require_index(*main_effect, effects.size());
}

}  // namespace otherwords
