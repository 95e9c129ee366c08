#include "study/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "study/effects.h"
#include "study/estimates.h"
#include "study/findings.h"
#include "study/wording.h"

namespace otherwords {
namespace {

// An item's observations in one cell.
using Repeats = std::vector<const Observation*>;

std::optional<double> mean_of(const Repeats& repeats, const auto& number_of) {
  double sum = 0;
  int count = 0;
  for (const Observation* each : repeats) {
    const std::optional<double> number = number_of(*each);
    sum += number.value_or(0);
    count += number ? 1 : 0;
  }
  return count > 0 ? std::optional(sum / count) : std::nullopt;
}

// The design's cells over some of its factors.
class Tabulation {
 public:
  Tabulation(const Design& design, const Study& study, const std::vector<std::size_t>& factors,
             std::span<const Observation> observations, std::span<const int> items_of_observations) {
    const auto levels_of = [&](const Design::Row& row) {
      std::vector<int> levels(factors.size());
      std::ranges::transform(factors, levels.begin(), [&](std::size_t i) { return row.levels[i]; });
      return levels;
    };
    std::map<std::vector<int>, std::map<int, Repeats>> sorted;
    for (const Design::Row& row : design.rows) sorted[levels_of(row)];
    for (std::size_t i = 0; i < observations.size(); ++i)
      sorted[levels_of(design.rows[observations[i].row])][items_of_observations[i]].push_back(
          &observations[i]);
    for (const std::size_t i : factors) {
      grid.factors.push_back(&study.factors[i]);
      grid.studied_levels.emplace_back(design.studied_levels[i]);
    }
    for (const auto& [levels, items] : sorted) add_cell(levels, items, design, study.measure.unit);
    grid.cells = table.cells;
    table.effects = find_effects(grid, study.measure);
  }

  // Whether most of the items have the same words in both cells.
  [[nodiscard]] bool has_same_words(const Effect& effect) const {
    const auto shared = shared_items(table.cells[effect.a], table.cells[effect.b]);
    const auto words_of = [&](int cell, const ItemValue* value) {
      return words_[cell][value - table.cells[cell].values.data()];
    };
    const auto same = std::ranges::count_if(
        shared, [&](const auto& pair) { return words_of(effect.a, pair[0]) == words_of(effect.b, pair[1]); });
    return 2 * same > std::ssize(shared);
  }

  CellsAndEffects table;
  Grid grid;

 private:
  void add_cell(const std::vector<int>& levels, const std::map<int, Repeats>& items, const Design& design,
                MeasureUnit unit) {
    Cell& cell = table.cells.emplace_back();
    grid.levels.push_back(levels);
    std::vector<std::string_view> labels;
    for (std::size_t i = 0; i < levels.size(); ++i) {
      cell.levels.emplace_back(grid.factors[i]->name, grid.factors[i]->levels[levels[i]]);
      labels.push_back(grid.factors[i]->labels[levels[i]]);
    }
    cell.label = labels.empty() ? "all items" : fmt::to_string(fmt::join(labels, " · "));
    words_.emplace_back();
    for (const auto& [item, all] : items) {
      Repeats repeats = all;
      cell.no_outcome += static_cast<int>(std::ranges::count(all, true, &Observation::lacks_outcome));
      std::erase_if(repeats, [](const Observation* each) { return !each->value && !each->lacks_outcome; });
      cell.observations += static_cast<int>(repeats.size());
      const std::optional<double> mean = mean_of(repeats, std::mem_fn(&Observation::value));
      if (!mean) continue;
      ItemValue& own = cell.values.emplace_back(
          ItemValue{item, *mean, mean_of(repeats, std::mem_fn(&Observation::margin_bits))});
      for (std::size_t i = 0; i < design.covariates.size(); ++i)
        own.covariates.push_back(
            mean_of(repeats, [&](const Observation& each) { return design.rows[each.row].covariates[i]; }));
      for (const Observation* each : repeats)
        own.members.insert(own.members.end(), each->members.begin(), each->members.end());
      words_.back().push_back(repeats.front()->words);
    }
    estimate_mean(cell, unit);
  }

  std::vector<std::vector<std::string_view>> words_;  // Of each cell's values.
};

void add_examples(const Design& design, std::span<const Observation> observations, Study& study) {
  for (std::size_t i = 0; i < study.factors.size(); ++i) {
    Factor& factor = study.factors[i];
    if (factor.role != FactorRole::region) continue;
    factor.examples.resize(factor.levels.size());
    for (const Observation& each : observations) {
      std::string& example = factor.examples[design.rows[each.row].levels[i]];
      if (example.empty()) example = short_label(each.words);
    }
  }
}

// Gives the study its items, and returns each observation's.
std::vector<int> assign_items(const Design& design, std::string_view observed,
                              std::span<const Observation> observations, Study& study) {
  std::vector<int> items;
  std::map<std::tuple<int, std::optional<int>, std::optional<int>>, int> places;
  if (!design.item.empty()) study.items = design.items;
  for (const Observation& each : observations) {
    if (!design.item.empty()) {
      items.push_back(design.rows[each.row].item);
      continue;
    }
    const Member& source = each.members.front();
    const auto [place, is_new] =
        places.emplace(std::tie(source.condition, source.output, source.region), places.size());
    items.push_back(place->second);
    if (is_new)
      study.items.push_back({fmt::to_string(places.size()), fmt::format("{} {}", observed, places.size()),
                             design.items[each.row].text});
  }
  return items;
}

}  // namespace

Summary summarize(const Design& design, StudyMeasure measure, std::string_view observed,
                  std::span<const Observation> observations) {
  Summary summary;
  Study& study = summary.study;
  study.measure = std::move(measure);
  study.item = design.item.empty() ? observed : design.item;
  const std::vector<int> items = assign_items(design, observed, observations, study);
  study.factors = design.factors;
  study.covariates = design.covariates;
  add_examples(design, observations, study);

  std::vector<std::size_t> factors(design.factors.size());
  std::iota(factors.begin(), factors.end(), 0);
  Tabulation all(design, study, factors, observations, items);
  study.interactions = find_interactions(all.grid, study.measure);
  // Regions of different words differ for that reason alone, so the finding is sought among the others first.
  std::vector<bool> is_matched;
  is_matched.reserve(all.table.effects.size());
  for (const Effect& effect : all.table.effects) is_matched.push_back(all.has_same_words(effect));
  static_cast<CellsAndEffects&>(study) = std::move(all.table);
  study.correlations = find_correlations(study);
  const auto parts_items = [&](std::size_t i) {
    return design.parts_items[i] && design.factors[i].levels.size() > 1;
  };
  if (std::erase_if(factors, parts_items) > 0)
    study.overall = Tabulation(design, study, factors, observations, items).table;

  state_finding(is_matched, study);
  study.method = describe_method(study, observed);
  std::vector<int> unmeasured;
  for (std::size_t i = 0; i < observations.size(); ++i)
    if (!observations[i].value && !observations[i].lacks_outcome) unmeasured.push_back(items[i]);
  summary.warnings = describe_gaps(study, design, observed, unmeasured);
  summary.warnings.insert(summary.warnings.end(), design.notes.begin(), design.notes.end());
  study.notes = summary.warnings;
  std::ranges::move(describe_limits(study, design), std::back_inserter(study.notes));
  return summary;
}

}  // namespace otherwords
