#include "study/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "study/design.h"
#include "study/effects.h"
#include "study/estimates.h"
#include "study/wording.h"
#include "text/letter_case.h"

namespace otherwords {
namespace {

std::string without_stop(const std::string& sentence) { return sentence.substr(0, sentence.size() - 1); }

// Of equal p-values, which may both have been rounded to 0, the larger effect's.
auto doubt_in(const Estimate& each) { return std::pair(each.p_value.value_or(2), -std::abs(each.estimate)); }

// A result that was picked from many must say so.
std::string among(std::span<const Effect> effects) {
  if (effects.size() == 1) return "";
  const auto clear = std::ranges::count_if(effects, is_clear);
  return clear == 0 ? fmt::format("; none of the {} differences is clear", effects.size())
                    : fmt::format("; {} of the {} differences {} clear", clear, effects.size(),
                                  clear == 1 ? "is" : "are");
}

std::string finding_of_correlations(const Study& study) {
  const std::vector<Correlation>& all = study.correlations;
  const auto [lowest, highest] = std::ranges::minmax_element(all, {}, &Correlation::estimate);
  if (all.size() == 1) return all.front().sentence;
  if (study.covariates.size() == 1 && std::ranges::all_of(all, is_clear) &&
      lowest->estimate * highest->estimate > 0) {
    return capitalized(fmt::format("{} {} with {} in all {} cells: r is from {} to {} over {}.",
                                   study.measure.noun, lowest->estimate > 0 ? "rises" : "falls",
                                   short_label(study.covariates.front()), all.size(),
                                   estimate_with_interval(*lowest, MeasureUnit::number),
                                   estimate_with_interval(*highest, MeasureUnit::number),
                                   counted(std::ranges::max(all, {}, &Correlation::items).items, "item")));
  }
  return fmt::format("{}; {} of the {} correlations are clear.",
                     without_stop(std::ranges::min(all, {}, doubt_in).sentence),
                     std::ranges::count_if(all, is_clear), all.size());
}

std::string finding_of_cells(const Study& study) {
  std::vector<const Cell*> filled;
  for (const Cell& cell : study.cells)
    if (cell.mean) filled.push_back(&cell);
  const MeasureUnit unit = study.measure.unit;
  if (filled.empty())
    return capitalized(fmt::format("{} could not be measured for any item.", study.measure.noun));
  const auto level = [&](const Cell& cell) {
    return fmt::format("is {} over {}", mean_with_interval(cell, unit), counted(cell.values.size(), "item"));
  };
  if (study.cells.size() == 1)
    return capitalized(fmt::format("{} {}.", study.measure.noun, level(*filled.front())));
  const auto [lowest, highest] = std::ranges::minmax(filled, {}, &Cell::mean);
  const bool has_total = study.overall && study.overall->cells.size() == 1;
  return capitalized(fmt::format("{} {}ranges from {} in “{}” to {} in “{}”.", study.measure.noun,
                                 has_total ? level(study.overall->cells.front()) + ", and " : "",
                                 mean_with_interval(*lowest, unit), lowest->label,
                                 mean_with_interval(*highest, unit), highest->label));
}

std::string interaction_beside(const Effect& effect, const Study& study) {
  const auto found = std::ranges::find_if(study.interactions, [&](const Interaction& each) {
    return std::ranges::count(each.cells, effect.a) + std::ranges::count(each.cells, effect.b) == 2;
  });
  return found == study.interactions.end()
             ? ""
             : fmt::format(", and the interaction is {}", estimate_with_interval(*found, study.measure.unit));
}

std::string listed_labels(const std::vector<const Cell*>& cells) {
  constexpr std::size_t most_listed = 4;
  std::vector<std::string> labels;
  for (const Cell* each : std::span(cells).first(std::min(cells.size(), most_listed)))
    labels.push_back("“" + each->label + "”");
  return fmt::format(
      "{}{}", fmt::join(labels, ", "),
      cells.size() > most_listed ? fmt::format(" and {} more", cells.size() - most_listed) : "");
}

// Factors that are nested, as paradigms are in phenomena, lack combinations by design.
std::optional<std::string> describe_missing_cells(const Design& design) {
  const std::vector<std::vector<int>>& studied = design.studied_levels;
  double combinations = 1;
  std::size_t most_levels = 0;
  for (const std::vector<int>& levels : studied) {
    combinations *= static_cast<double>(levels.size());
    most_levels = std::max(most_levels, levels.size());
  }
  std::set<std::vector<int>> cells;
  for (const Design::Row& row : design.rows) {
    if (std::ranges::equal(row.levels, studied,
                           [](int level, const auto& own) { return std::ranges::binary_search(own, level); }))
      cells.insert(row.levels);
  }
  const auto present = static_cast<double>(cells.size());
  if (present >= combinations || cells.size() == most_levels) return std::nullopt;
  std::vector<int> levels(studied.size());
  for (std::size_t number = 0; number == 0 || cells.contains(levels); ++number) {
    for (std::size_t i = levels.size(), rest = number; i-- > 0; rest /= studied[i].size())
      levels[i] = studied[i][rest % studied[i].size()];
  }
  std::vector<std::string_view> labels(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) labels[i] = design.factors[i].labels[levels[i]];
  return fmt::format("The design is missing {:.0f} of its {:.0f} cells, {} “{}”; nothing is compared there.",
                     combinations - present, combinations, combinations - present > 1 ? "such as" : "namely",
                     fmt::join(labels, " · "));
}

bool is_paired(const Estimate& each) {
  return each.method == TestMethod::paired_t || each.method == TestMethod::mcnemar;
}

std::optional<std::string> describe_unpaired_items(const Study& study) {
  std::size_t most = 0;
  const Effect* worst = nullptr;
  for (const Effect& each : study.effects) {
    const std::size_t both = study.cells[each.a].values.size() + study.cells[each.b].values.size();
    const std::size_t left_out =
        is_paired(each) ? both - (2 * static_cast<std::size_t>(each.items)) : (both - each.items) / 2;
    if (!each.p_value || left_out <= most) continue;
    most = left_out;
    worst = &each;
  }
  if (worst == nullptr) return std::nullopt;
  return fmt::format(
      "{}: up to {}, in “{}”.",
      is_paired(*worst)
          ? "Some items are missing from some cells, and a paired difference leaves those out"
          : "Some cells share only a few items, so their difference is not paired, and leaves those out",
      counted(most, "item"), worst->label);
}

}  // namespace

void state_finding(const std::vector<bool>& is_matched, Study& study) {
  const auto has_role = [&](FactorRole role) {
    return std::ranges::count(study.factors, role, &Factor::role) > 0;
  };
  const bool lists_groups = study.factors.size() == 1 && study.cells.size() > 2 && study.overall;
  if (!study.correlations.empty()) {
    study.finding = finding_of_correlations(study);
  } else if (study.overall && !study.overall->effects.empty() && has_role(FactorRole::group) &&
             !has_role(FactorRole::region)) {
    const std::vector<Effect>& effects = study.overall->effects;
    study.finding = without_stop(std::ranges::min(effects, {}, doubt_in).sentence) + among(effects) + ".";
  } else if (lists_groups || std::ranges::none_of(study.effects, [](const Effect& each) {
               return each.p_value.has_value();
             })) {
    study.finding = finding_of_cells(study);
  } else {
    const auto main = std::ranges::min_element(study.effects, {}, [&](const Effect& each) {
      const bool goes_first =
          has_role(FactorRole::region) && is_clear(each) && is_matched[&each - study.effects.data()];
      return std::pair(!goes_first, doubt_in(each));
    });
    study.main_effect = main - study.effects.begin();
    study.finding =
        without_stop(main->sentence) + interaction_beside(*main, study) + among(study.effects) + ".";
  }
}

std::string describe_method(const Study& study, std::string_view observed) {
  std::set<int> items;
  bool has_repeats = false;
  for (const Cell& cell : study.cells) {
    for (const ItemValue& each : cell.values) items.insert(each.item);
    has_repeats = has_repeats || std::ranges::any_of(cell.values, [](const ItemValue& each) {
                    return each.members.size() > (each.margin_bits ? 2 : 1);
                  });
  }
  std::string method = fmt::format("Means over {}, with 95% {} intervals.", counted(items.size(), "item"),
                                   study.measure.unit == MeasureUnit::share ? "Wilson" : "t");
  if (has_repeats) method += fmt::format(" An item's {}s are averaged first.", observed);
  std::vector<std::string_view> tests;
  for (const auto& [test, name] :
       {std::pair(TestMethod::paired_t, "paired by item (t test)"),
        {TestMethod::mcnemar, "paired by item (exact McNemar test, Newcombe interval)"},
        {TestMethod::welch_t, "between items (Welch's t test)"},
        {TestMethod::fisher, "between items (Fisher's exact test, Newcombe interval)"}}) {
    if (std::ranges::count(study.effects, test, &Effect::method) > 0) tests.emplace_back(name);
  }
  if (!tests.empty()) method += fmt::format(" Differences are {}.", fmt::join(tests, " or "));
  if (!study.correlations.empty()) method += " Correlations are Pearson's.";
  if (study.effects.size() > 1 || study.correlations.size() > 1)
    method += " P-values are adjusted by Holm's method.";
  return method;
}

std::vector<std::string> describe_gaps(const Study& study, const Design& design, std::string_view observed,
                                       std::span<const int> unmeasured) {
  std::vector<std::string> notes;
  if (auto missing = describe_missing_cells(design)) notes.push_back(*std::move(missing));
  if (!unmeasured.empty())
    notes.push_back(fmt::format(
        "The means leave out {} with nothing to measure, {} “{}”.", counted(unmeasured.size(), observed),
        unmeasured.size() > 1 ? "the first in" : "in", study.items[unmeasured.front()].label));
  std::array<std::vector<const Cell*>, 3> short_of;
  for (const Cell& cell : study.cells)
    if (cell.values.size() < enough_items)
      short_of[std::min<std::size_t>(cell.values.size(), 2)].push_back(&cell);
  const auto& [empty, single, few] = short_of;
  if (!empty.empty())
    notes.push_back(
        fmt::format("No item has a value in {}, so the mean is missing there.", listed_labels(empty)));
  if (!single.empty())
    notes.push_back(fmt::format("There is only one item in {}, which is too few for an interval or a test.",
                                listed_labels(single)));
  if (!few.empty())
    notes.push_back(fmt::format("There are fewer than {} items in {}, which is too few to trust an interval.",
                                enough_items, listed_labels(few)));
  if (auto unpaired = describe_unpaired_items(study)) notes.push_back(*std::move(unpaired));
  if (const std::size_t wanted = study.covariates.size() * study.cells.size();
      study.correlations.size() < wanted)
    notes.push_back(
        fmt::format("{} of {} cannot be computed; one needs three items, which differ in both numbers.",
                    wanted - study.correlations.size(), counted(wanted, "correlation")));
  return notes;
}

std::vector<std::string> describe_limits(const Study& study, const Design& design) {
  const bool lacks_items = design.item.empty();
  std::vector<std::string> notes;
  if (lacks_items && std::ranges::any_of(study.cells, [](const Cell& cell) { return cell.low.has_value(); }))
    notes.push_back(fmt::format(
        "Each {} counts as an item, so the intervals hold for these prompts and no others.", study.item));
  const bool has_tests =
      std::ranges::any_of(study.effects, [](const Effect& each) { return each.p_value.has_value(); });
  if (!design.is_item_chosen && has_tests && std::ranges::none_of(study.effects, is_paired))
    notes.push_back(
        fmt::format("No difference is paired, and each {} counts as independent; if some belong together, "
                    "name their column as the item.",
                    short_label(study.item)));
  for (std::size_t i = 0; const Factor& factor : study.factors) {
    if (design.studied_levels[i++].size() > most_levels_in_all_pairs && factor.role == FactorRole::compared)
      notes.push_back(fmt::format("The {} levels of {} are compared with the first only.",
                                  factor.levels.size(), short_label(factor.name)));
  }
  return notes;
}

}  // namespace otherwords
