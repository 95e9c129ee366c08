#include "study/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/utf8.h"
#include "study/estimates.h"
#include "study/wording.h"
#include "text/visible.h"

namespace otherwords {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

constexpr std::size_t most_rows_shown = 40;

// Draws intervals on one scale, in as many columns as the figures beside them leave.
class IntervalBars {
 public:
  void add(double value, std::optional<double> low, std::optional<double> high) {
    const auto& [from, at, to] =
        marks_.emplace_back(std::array{low.value_or(value), value, high.value_or(value)});
    lowest_ = std::min({lowest_, from, at, to});
    highest_ = std::max({highest_, from, at, to});
  }

  void include_zero() {
    has_zero_ = true;
    lowest_ = std::min(lowest_, 0.0);
    highest_ = std::max(highest_, 0.0);
  }

  // The rows after the header have the marks, in order.
  [[nodiscard]] std::string beside(TextRows rows, const Terminal& terminal) const {
    constexpr int widest = 32;
    constexpr int narrowest = 12;
    const std::string plain = draw_table(rows, {});
    const int width =
        std::min(terminal.columns - display_width(plain.substr(0, plain.find('\n'))) - 3, widest);
    for (std::size_t i = 0; width >= narrowest && i < marks_.size(); ++i)
      rows[i + 1].push_back(bar(marks_[i], width));
    return draw_table(rows, terminal);
  }

 private:
  [[nodiscard]] std::string bar(const std::array<double, 3>& mark, int width) const {
    const auto column = [&](double value) {
      const double share = (value - lowest_) / (highest_ - lowest_);
      return std::isfinite(share) ? std::lround(share * (width - 1)) : 0;
    };
    std::string text;
    for (int i = 0; i < width; ++i) {
      const bool is_inside = i >= column(mark[0]) && i <= column(mark[2]);
      const bool is_zero = has_zero_ && i == column(0);
      constexpr std::array<std::string_view, 4> strokes{" ", "─", "│", "┼"};
      text += i == column(mark[1]) ? "●" : strokes[(is_inside ? 1 : 0) + (is_zero ? 2 : 0)];
    }
    return text;
  }

  std::vector<std::array<double, 3>> marks_;
  double lowest_ = HUGE_VAL;
  double highest_ = -HUGE_VAL;
  bool has_zero_ = false;
};

std::string and_more(std::size_t count, std::string_view unit, const Terminal& terminal) {
  return count == 0 ? ""
                    : terminal.styled(Style::faint,
                                      fmt::format("and {} more; --per {} gives them all.", count, unit)) +
                          "\n";
}

std::string draw_cells(const Study& study, const Terminal& terminal) {
  const MeasureUnit unit = study.measure.unit;
  const bool lacks_outcomes =
      std::ranges::any_of(study.cells, [](const Cell& cell) { return cell.no_outcome > 0; });
  TextRows rows{{"", "mean", "95% interval", "items"}};
  if (lacks_outcomes) rows.front().emplace_back("no outcome");
  IntervalBars bars;
  std::size_t hidden = 0;
  const auto add = [&](const Cell& cell, const std::string& label) {
    if (!cell.mean) return;
    rows.push_back({make_visible(label), mean_text(*cell.mean, unit),
                    interval_text(cell.low, cell.high, unit), fmt::to_string(cell.values.size())});
    if (lacks_outcomes) rows.back().push_back(fmt::format("{} of {}", cell.no_outcome, cell.observations));
    bars.add(*cell.mean, cell.low, cell.high);
  };
  const auto add_all = [&](std::span<const Cell> cells, std::string_view lead) {
    const std::size_t shown = std::min(cells.size(), most_rows_shown);
    for (const Cell& cell : cells.first(shown))
      add(cell, fmt::format("{}{}", cell.levels.empty() ? "" : lead, cell.label));
    hidden += cells.size() - shown;
  };
  add_all(study.cells, "");
  if (study.overall) add_all(study.overall->cells, "all items · ");
  return bars.beside(std::move(rows), terminal) + and_more(hidden, "cell", terminal);
}

// Where there are too many, the surest.
std::string draw_estimates(std::string heading, std::vector<const Estimate*> estimates, MeasureUnit unit,
                           const Terminal& terminal) {
  if (estimates.empty()) return "";
  const std::size_t hidden = estimates.size() - std::min(estimates.size(), most_rows_shown);
  if (hidden > 0)
    std::ranges::stable_sort(estimates, {}, [](const Estimate* each) { return each->p_value.value_or(2); });
  estimates.resize(estimates.size() - hidden);
  TextRows rows{{std::move(heading), "", "95% interval", estimates.size() > 1 ? "adjusted p" : "p", "items"}};
  IntervalBars bars;
  bars.include_zero();
  // A long contrast that is taken at each region is named once.
  const std::string& first = estimates.front()->label;
  const std::string shared = first.substr(0, first.find(" · ")) + " · ";
  const bool names_once =
      estimates.size() > 1 && shared.size() > 40 &&
      std::ranges::all_of(estimates, [&](const Estimate* each) { return each->label.starts_with(shared); });
  const std::string above =
      names_once ? terminal.paragraph("", first.substr(0, first.find(" · ")), Style::faint) : "";
  for (const Estimate* each : estimates) {
    rows.push_back({make_visible(each->label.substr(names_once ? shared.size() : 0)),
                    (each->estimate > 0 ? "+" : "") + difference_text(each->estimate, unit),
                    interval_text(each->low, each->high, unit),
                    each->p_adjusted ? p_text(*each->p_adjusted) : "none", fmt::to_string(each->items)});
    bars.add(each->estimate, each->low, each->high);
  }
  return "\n" + above + bars.beside(std::move(rows), terminal) + and_more(hidden, "effect", terminal);
}

template <typename Own>
std::vector<const Estimate*> pointers_to(const std::vector<Own>& estimates) {
  std::vector<const Estimate*> pointers(estimates.size());
  std::ranges::transform(estimates, pointers.begin(), [](const Estimate& each) { return &each; });
  return pointers;
}

// The items of the finding's effect that differ most, in each direction.
std::string draw_differing_items(const Study& study, const Terminal& terminal) {
  constexpr std::size_t most_each_way = 4;
  if (!study.main_effect) return "";
  const Effect& effect = study.effects[*study.main_effect];
  std::vector<std::pair<double, int>> differences;
  for (const auto& [a, b] : shared_items(study.cells[effect.a], study.cells[effect.b]))
    if (a->value != b->value) differences.emplace_back(a->value - b->value, a->item);
  if (differences.empty()) return "";
  std::ranges::sort(differences);
  const std::size_t hidden = differences.size() - std::min(differences.size(), 2 * most_each_way);
  if (hidden > 0) differences.erase(differences.begin() + most_each_way, differences.end() - most_each_way);
  std::string text =
      "\n" + terminal.paragraph("",
                                fmt::format("{} is above 0 in {} and below 0 in {}:", effect.label,
                                            counted(effect.higher, "item"), effect.lower),
                                Style::faint);
  for (const auto& [difference, index] : differences) {
    const StudyItem& item = study.items[index];
    const std::string name =
        item.text.find(item.label.substr(0, 40)) != std::string::npos ? "" : item.label + ": ";
    text += fmt::format("{:>8}  {}\n",
                        (difference > 0 ? "+" : "") + difference_text(difference, study.measure.unit),
                        make_visible(shortened(name + item.text, std::max(terminal.columns - 12, 20))));
  }
  return text + and_more(hidden, "item", terminal);
}

}  // namespace

std::string draw_studies(std::span<const Study> studies, const Terminal& terminal) {
  std::string text;
  for (const Study& study : studies) {
    const MeasureUnit unit = study.measure.unit;
    const std::string in_unit = unit == MeasureUnit::number ? "" : fmt::format(",{}", difference_unit(unit));
    if (!text.empty()) text += "\n";
    text += terminal.paragraph("", study.finding, Style::strong) + "\n" +
            terminal.paragraph("", study.measure.meaning, Style::faint) + draw_cells(study, terminal) +
            draw_estimates("differences" + in_unit, pointers_to(study.effects), unit, terminal);
    if (study.overall)
      text += draw_estimates("over all items" + in_unit, pointers_to(study.overall->effects), unit, terminal);
    text +=
        draw_estimates("interactions" + in_unit, pointers_to(study.interactions), unit, terminal) +
        draw_estimates("correlations, r", pointers_to(study.correlations), MeasureUnit::number, terminal) +
        draw_differing_items(study, terminal) + "\n" + terminal.paragraph("", study.method, Style::faint);
    for (const std::string& note : study.notes) text += terminal.paragraph("", note, Style::plain);
  }
  return text;
}

}  // namespace otherwords
