#include "study/effects.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "study/estimates.h"
#include "study/inference.h"
#include "study/wording.h"

namespace otherwords {
namespace {

// Four levels, in the order of an interaction's cells.
using Square = std::array<int, 4>;

// Names such as reduced_ambig part at some mark into two beginnings and two endings.
std::optional<Square> square_in(const Factor& factor, std::span<const int> studied) {
  constexpr std::string_view marks = "_-. /,:+";
  if (studied.size() != 4) return std::nullopt;
  const std::array names{factor.levels[studied[0]], factor.levels[studied[1]], factor.levels[studied[2]],
                         factor.levels[studied[3]]};
  for (std::size_t cut = 0; (cut = names[0].find_first_of(marks, cut + 1)) != std::string::npos;) {
    const std::string start = names[0].substr(0, cut + 1);
    const std::string end = names[0].substr(cut);
    Square square{0, 1, 2, 3};
    do {
      const std::string& same_end = names[square[1]];
      const std::string& same_start = names[square[2]];
      if (same_end.ends_with(end) && same_start.starts_with(start) &&
          names[square[3]] == same_end.substr(0, same_end.size() - end.size()) + same_start.substr(cut))
        return Square{studied[square[0]], studied[square[1]], studied[square[2]], studied[square[3]]};
    } while (std::next_permutation(square.begin() + 1, square.end()));
  }
  return std::nullopt;
}

std::vector<std::pair<int, int>> compared_levels(const Factor& factor, std::span<const int> studied) {
  std::vector<std::pair<int, int>> pairs;
  if (const std::optional<Square> square = square_in(factor, studied)) {
    // Not the diagonals, which differ in both ways at once.
    for (const auto& [a, b] : {std::pair(0, 1), {2, 3}, {0, 2}, {1, 3}})
      pairs.emplace_back((*square)[a], (*square)[b]);
    return pairs;
  }
  for (std::size_t a = 0; a < (studied.size() > most_levels_in_all_pairs ? 1 : studied.size()); ++a) {
    for (std::size_t b = a + 1; b < studied.size(); ++b) pairs.emplace_back(studied[a], studied[b]);
  }
  return pairs;
}

// The cells that agree in all factors but some.
struct Slice {
  std::string label;
  std::string opening;                    // Of a sentence about it.
  std::map<std::vector<int>, int> cells;  // By their levels in the other factors.
};

std::vector<Slice> slices_along(const Grid& grid, std::initializer_list<std::size_t> free) {
  std::map<std::vector<int>, Slice> slices;
  for (int cell = 0; cell < std::ssize(grid.cells); ++cell) {
    std::vector<int> fixed;
    std::vector<int> own;
    std::vector<std::string_view> labels;
    bool is_region = false;
    for (std::size_t i = 0; i < grid.factors.size(); ++i) {
      const bool is_free = std::ranges::count(free, i) > 0;
      (is_free ? own : fixed).push_back(grid.levels[cell][i]);
      if (is_free || grid.factors[i]->levels.size() == 1) continue;
      labels.push_back(grid.factors[i]->labels[fixed.back()]);
      is_region = is_region || grid.factors[i]->role == FactorRole::region;
    }
    Slice& slice = slices[fixed];
    slice.cells[own] = cell;
    if (labels.empty()) continue;
    slice.label = fmt::format(" · {}", fmt::join(labels, " · "));
    slice.opening = fmt::format("{} {}, ", is_region ? "at" : "in", fmt::join(labels, " and "));
  }
  std::vector<Slice> ordered;
  ordered.reserve(slices.size());
  for (auto& [fixed, slice] : slices) ordered.push_back(std::move(slice));
  return ordered;
}

// Gives each its adjusted p, and then has `word` give it its sentence.
template <typename Own>
void adjust(std::vector<Own>& estimates, const auto& word) {
  std::vector<double> p_values;
  for (const Estimate& each : estimates)
    if (each.p_value) p_values.push_back(*each.p_value);
  const std::vector<double> adjusted = holm(p_values);
  for (std::size_t next = 0, i = 0; i < estimates.size(); ++i) {
    if (estimates[i].p_value) estimates[i].p_adjusted = adjusted[next++];
    estimates[i].sentence = word(i, adjusted.size() > 1);
  }
}

// One 2 by 2 of each slice.
struct Crossing {
  std::vector<Slice> slices;
  std::array<std::vector<int>, 4> corners;
  std::string label;
};

std::vector<Crossing> crossings_in(const Grid& grid) {
  std::vector<Crossing> crossings;
  const auto is_two_way = [&](std::size_t i) {
    return grid.factors[i]->role == FactorRole::compared && grid.studied_levels[i].size() == 2;
  };
  for (std::size_t i = 0; i < grid.factors.size(); ++i) {
    const std::vector<std::string>& names = grid.factors[i]->labels;
    if (const auto square = grid.factors[i]->role == FactorRole::compared
                                ? square_in(*grid.factors[i], grid.studied_levels[i])
                                : std::nullopt) {
      const auto [a, b, c, d] = *square;
      crossings.push_back({slices_along(grid, {i}),
                           {{{a}, {b}, {c}, {d}}},
                           fmt::format("({} − {}) − ({} − {})", names[a], names[b], names[c], names[d])});
    }
    for (std::size_t j = i + 1; is_two_way(i) && j < grid.factors.size(); ++j) {
      if (!is_two_way(j)) continue;
      const std::span<const int> own = grid.studied_levels[i];
      const std::span<const int> other = grid.studied_levels[j];
      crossings.push_back(
          {slices_along(grid, {i, j}),
           {{{own[0], other[0]}, {own[1], other[0]}, {own[0], other[1]}, {own[1], other[1]}}},
           fmt::format("({} − {}) in {} less in {}", names[own[0]], names[own[1]],
                       grid.factors[j]->labels[other[0]], grid.factors[j]->labels[other[1]])});
    }
  }
  return crossings;
}

}  // namespace

std::vector<Effect> find_effects(const Grid& grid, const StudyMeasure& measure) {
  std::vector<Effect> effects;
  std::vector<std::array<std::string, 3>> names;
  for (std::size_t i = 0; i < grid.factors.size(); ++i) {
    const Factor& factor = *grid.factors[i];
    if (factor.role != FactorRole::compared) continue;
    const std::vector<std::pair<int, int>> pairs = compared_levels(factor, grid.studied_levels[i]);
    for (const Slice& slice : slices_along(grid, {i})) {
      for (const auto& [level_a, level_b] : pairs) {
        const auto a = slice.cells.find({level_a});
        const auto b = slice.cells.find({level_b});
        if (a == slice.cells.end() || b == slice.cells.end()) continue;
        std::optional<Effect> effect =
            estimate_difference(grid.cells[a->second], grid.cells[b->second], measure.unit);
        if (!effect) continue;
        effect->a = a->second;
        effect->b = b->second;
        effect->label = fmt::format("{} − {}{}", factor.labels[level_a], factor.labels[level_b], slice.label);
        effects.push_back(*std::move(effect));
        names.push_back({slice.opening, factor.labels[level_a], factor.labels[level_b]});
      }
    }
  }
  adjust(effects, [&](std::size_t i, bool is_adjusted) {
    return describe_difference(effects[i], measure, names[i], is_adjusted);
  });
  return effects;
}

std::vector<Interaction> find_interactions(const Grid& grid, const StudyMeasure& measure) {
  std::vector<Interaction> interactions;
  std::vector<std::string> openings;
  for (const Crossing& crossing : crossings_in(grid)) {
    for (const Slice& slice : crossing.slices) {
      std::vector<int> cells;
      for (const std::vector<int>& corner : crossing.corners)
        if (const auto cell = slice.cells.find(corner); cell != slice.cells.end())
          cells.push_back(cell->second);
      if (cells.size() < crossing.corners.size()) continue;
      std::optional<Interaction> found = estimate_interaction(
          {&grid.cells[cells[0]], &grid.cells[cells[1]], &grid.cells[cells[2]], &grid.cells[cells[3]]});
      if (!found) continue;
      found->cells = cells;
      found->label = crossing.label + slice.label;
      interactions.push_back(*std::move(found));
      openings.push_back(slice.opening);
    }
  }
  adjust(interactions, [&](std::size_t i, bool is_adjusted) {
    return describe_interaction(interactions[i], measure, openings[i], is_adjusted);
  });
  return interactions;
}

std::vector<Correlation> find_correlations(const Study& study) {
  std::vector<Correlation> correlations;
  for (int covariate = 0; covariate < std::ssize(study.covariates); ++covariate) {
    for (int cell = 0; cell < std::ssize(study.cells); ++cell) {
      std::optional<Correlation> found = estimate_correlation(study.cells[cell], covariate);
      if (!found) continue;
      found->cell = cell;
      found->label =
          fmt::format("{} with {}", study.cells[cell].label, short_label(study.covariates[covariate]));
      correlations.push_back(*std::move(found));
    }
  }
  adjust(correlations, [&](std::size_t i, bool is_adjusted) {
    return describe_correlation(correlations[i], study, is_adjusted);
  });
  return correlations;
}

}  // namespace otherwords
