#include "study/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/utf8.h"
#include "tables/table_cells.h"
#include "text/letter_case.h"
#include "text/visible.h"

namespace otherwords {
namespace {

constexpr std::size_t longest_label_characters = 60;

// Long levels, such as system messages, may differ only after their labels end.
std::size_t shared_start_bytes(std::span<const std::string> levels) {
  std::string_view start = levels.front();
  for (const std::string& each : levels)
    start = start.substr(0, std::ranges::mismatch(start, each).in1 - start.begin());
  return 2 * start.size() > longest_label_characters ? start.find_last_of(" \n") + 1 : 0;
}

std::string evidence(const Estimate& each, bool is_adjusted) {
  if (!each.p_adjusted) return fmt::format("over {}, which cannot be tested", counted(each.items, "item"));
  const std::string p = p_text(*each.p_adjusted);
  return fmt::format("over {} ({}p {}{})", counted(each.items, "item"), is_adjusted ? "adjusted " : "",
                     p.starts_with('<') ? "" : "= ", p);
}

}  // namespace

std::string short_label(std::string_view text) {
  return make_edges_visible(shortened(text, longest_label_characters));
}

std::string level_label(std::string_view column, std::string_view level) {
  if (level.empty()) return fmt::format("no {}", short_label(column));
  return cells::is_number(level) ? fmt::format("{} {}", short_label(column), short_label(level))
                                 : short_label(level);
}

std::vector<std::string> level_labels(std::string_view column, std::span<const std::string> levels) {
  std::vector<std::string> labels;
  // A model is known by its last name.
  for (const std::string& each : levels)
    labels.push_back(
        level_label(column, column == "model" ? each.substr(each.rfind('/', each.size() - 2) + 1) : each));
  if (std::set(labels.begin(), labels.end()).size() == labels.size()) return labels;
  const std::size_t shared = shared_start_bytes(levels);
  std::map<std::string, int> uses;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (column != "model")
      labels[i] = level_label(column, (shared > 0 ? "…" : "") + levels[i].substr(shared));
    if (column == "model") labels[i] = make_visible(levels[i]);
    if (const int use = ++uses[labels[i]]; use > 1) labels[i] += fmt::format(" ({})", use);
  }
  return labels;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

std::string difference_text(double difference, MeasureUnit unit) {
  std::string text = unit == MeasureUnit::share
                         ? fmt::format("{:.1f}", 100 * difference)
                         : fmt::format("{:.{}f}", difference, unit == MeasureUnit::words ? 1 : 2);
  if (text.starts_with('-'))
    text.replace(0, 1, text.find_first_of("123456789") == std::string::npos ? "" : "−");
  return text;
}

std::string mean_text(double mean, MeasureUnit unit) {
  return difference_text(mean, unit) + (unit == MeasureUnit::share ? "%" : "");
}

std::string_view difference_unit(MeasureUnit unit) {
  constexpr std::array<std::string_view, 4> names{" bits", " points", " words", ""};
  return names[static_cast<std::size_t>(unit)];
}

std::string interval_text(std::optional<double> low, std::optional<double> high, MeasureUnit unit) {
  return low && high ? fmt::format("[{}, {}]", difference_text(*low, unit), difference_text(*high, unit))
                     : "";
}

std::string mean_with_interval(const Cell& cell, MeasureUnit unit) {
  return fmt::format("{}{}{}{}", mean_text(cell.mean.value_or(0), unit),
                     unit == MeasureUnit::share ? "" : difference_unit(unit), cell.low ? " " : "",
                     interval_text(cell.low, cell.high, unit));
}

std::string estimate_with_interval(const Estimate& estimate, MeasureUnit unit) {
  return fmt::format("{}{}{}{}", difference_text(estimate.estimate, unit), difference_unit(unit),
                     estimate.low ? " " : "", interval_text(estimate.low, estimate.high, unit));
}

std::string p_text(double p) { return p < 0.001 ? "< 0.001" : fmt::format("{:.{}f}", p, p < 0.1 ? 3 : 2); }

std::string describe_difference(const Effect& effect, const StudyMeasure& measure,
                                const std::array<std::string, 3>& names, bool is_adjusted) {
  const auto& [opening, a, b] = names;
  if (!is_clear(effect)) {
    return capitalized(
        fmt::format("{}{} {} between “{}” and “{}”: the first less the second is {} {}.", opening,
                    measure.noun, effect.p_value ? "shows no clear difference" : "is compared", a, b,
                    estimate_with_interval(effect, measure.unit), evidence(effect, is_adjusted)));
  }
  const bool is_reversed = effect.estimate < 0;
  const Estimate size = is_reversed ? Estimate{-effect.estimate, -*effect.high, -*effect.low}
                                    : Estimate{effect.estimate, effect.low, effect.high};
  return capitalized(fmt::format("{}{} is higher for “{}” than for “{}”, by {} {}.", opening, measure.noun,
                                 is_reversed ? b : a, is_reversed ? a : b,
                                 estimate_with_interval(size, measure.unit), evidence(effect, is_adjusted)));
}

std::string describe_interaction(const Interaction& interaction, const StudyMeasure& measure,
                                 std::string_view opening, bool is_adjusted) {
  return capitalized(fmt::format("{}the interaction is {} {}.", opening,
                                 estimate_with_interval(interaction, measure.unit),
                                 evidence(interaction, is_adjusted)));
}

std::string describe_correlation(const Correlation& correlation, const Study& study, bool is_adjusted) {
  const std::string_view direction = correlation.estimate > 0 ? "rises" : "falls";
  return capitalized(fmt::format(
      "{}{} {} with {}: r = {} {}.",
      study.cells.size() > 1 ? fmt::format("in “{}”, ", study.cells[correlation.cell].label) : "",
      study.measure.noun, is_clear(correlation) ? direction : "shows no clear correlation",
      short_label(study.covariates[correlation.covariate]),
      estimate_with_interval(correlation, MeasureUnit::number), evidence(correlation, is_adjusted)));
}

}  // namespace otherwords
