#include "score/study.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tables/table_cells.h"
#include "text/indexed_text.h"

namespace otherwords {
namespace {

bool is_joined(const ScoreCondition& text) {
  return !text.regions.empty() && text.regions.front().source_row;
}

bool has_cell(const NamedTexts& row, const std::string& name) {
  return std::ranges::any_of(
      row, [&](const auto& cell) { return cells::folded(cell.first) == cells::folded(name); });
}

// Whether one of the columns differs between the rows that a text was joined from.
bool names_regions(std::span<const std::string> names, const ScoreCondition& text) {
  return is_joined(text) && std::ranges::any_of(names, [&](const std::string& name) {
           return has_cell(text.regions.front().values, name) && !has_cell(text.values, name);
         });
}

void describe_text(const ScoreCondition& text, bool has_pairs, StudyRows& rows) {
  if (!text.source_row) return begin_study_row(rows, text, text.prompt);
  rows.begin_row(text.prompt, fmt::format("line {}", *text.source_row));
  for (const auto& [name, cell] : text.values) rows.set(name, cell);
  if (!has_pairs && !text.column.empty()) rows.set("column", text.column, ColumnKind::setting);
  for (const auto& [name, value] : text.levels) rows.set(name, value, ColumnKind::setting);
  rows.set("model", text.model.id, ColumnKind::setting);
  rows.set(is_joined(text) ? "text" : "row", fmt::to_string(*text.source_row), ColumnKind::item);
}

void describe_region(const ScoreCondition& text, int index, StudyRows& rows) {
  const Region& region = text.regions[index];
  if (!region.source_row) return rows.set("region", fmt::to_string(index + 1), ColumnKind::region);
  for (const auto& [name, cell] : region.values)
    if (std::ranges::count(text.values, name, &NamedTexts::value_type::first) == 0)
      rows.set(name, cell, ColumnKind::region);
  rows.set("source_row", fmt::to_string(*region.source_row), ColumnKind::region);
}

}  // namespace

ScoreStudy::ScoreStudy(const ScoreRequest& request, std::span<const ScoreCondition> conditions,
                       std::size_t readers)
    : has_pairs_(!request.good.empty()),
      has_critical_region_(!request.region_column.empty()),
      readers_(readers) {
  const ScoreCondition& first = conditions.front();
  DesignChoices choices = static_cast<const DesignChoices&>(request);
  const bool has_marks =
      !has_pairs_ && !is_joined(first) &&
      std::ranges::any_of(conditions, [](const ScoreCondition& each) { return each.regions.size() > 1; });
  if (has_marks) choices.by.emplace_back("region");
  is_by_region_ =
      has_marks ||
      (!has_pairs_ && (names_regions(choices.by, first) || names_regions({&choices.item, 1}, first)));
  // A number for each word, such as its reading time, is set against that word's surprisal.
  if (!has_pairs_ && !is_by_region_ && names_regions(choices.correlate, first)) {
    is_by_region_ = true;
    if (choices.item.empty()) choices.item = "source_row";
  }
  StudyRows rows;
  for (int i = 0; i < std::ssize(conditions); ++i) {
    const ScoreCondition& text = conditions[i];
    if (has_pairs_ && (i / readers) % 2 == 1) continue;
    for (int region = 0; region < (is_by_region_ ? std::ssize(text.regions) : 1); ++region) {
      describe_text(text, has_pairs_, rows);
      if (is_by_region_) describe_region(text, region, rows);
      sources_.push_back({.condition = i, .region = is_by_region_ ? std::optional(region) : std::nullopt});
    }
  }
  design_ = make_design(std::move(rows), choices);
}

std::vector<Observation> ScoreStudy::observe_texts(std::span<const ScoreCondition> conditions) const {
  std::vector<Observation> observations;
  observations.reserve(sources_.size());
  for (const Member& source : sources_)
    observations.push_back(
        {observations.size(), conditions[source.condition].studied_bits(has_critical_region_), {source}});
  return observations;
}

std::vector<Observation> ScoreStudy::observe_pairs(std::span<const ScoreCondition> conditions) const {
  std::vector<Observation> observations = observe_texts(conditions);
  for (Observation& each : observations) {
    const Member bad =
        each.members.emplace_back(Member{each.members.front().condition + static_cast<int>(readers_)});
    const std::optional<double> good_bits = std::exchange(each.value, std::nullopt);
    const std::optional<double> bad_bits = conditions[bad.condition].studied_bits(has_critical_region_);
    if (!good_bits || !bad_bits) continue;
    each.margin_bits = *bad_bits - *good_bits;
    each.value = *each.margin_bits > 0 ? 1 : 0;
  }
  return observations;
}

// Neighbouring rows of one level are one region, as in a table with a word on each row. If a level comes
// back within a text, as a part of speech does, each row stands by itself.
std::vector<Observation> ScoreStudy::observe_regions(std::span<const ScoreCondition> conditions) const {
  const auto goes_on = [&](std::size_t row) {
    return sources_[row].region > 0 && design_.rows[row].levels == design_.rows[row - 1].levels &&
           (design_.item.empty() || design_.rows[row].item == design_.rows[row - 1].item);
  };
  std::set<std::tuple<int, int, std::vector<int>>> runs;
  bool adds_up = true;
  for (std::size_t row = 0; row < sources_.size() && adds_up; ++row) {
    const int item = design_.item.empty() ? 0 : design_.rows[row].item;
    adds_up = goes_on(row) || runs.emplace(sources_[row].condition, item, design_.rows[row].levels).second;
  }
  std::vector<Observation> observations;
  for (std::size_t row = 0; row < sources_.size(); ++row) {
    const WordScore& part = conditions[sources_[row].condition].regions[*sources_[row].region].score;
    if (!adds_up || !goes_on(row)) observations.push_back({row});
    Observation& own = observations.back();
    own.members.push_back(sources_[row]);
    if (part.start == part.end) continue;
    const bool is_first = own.words.empty();
    own.words += (is_first ? "" : " ") + part.text;
    own.value = part.logprob && (is_first || own.value)
                    ? std::optional(own.value.value_or(0) + surprisal_bits(*part.logprob))
                    : std::nullopt;
  }
  return observations;
}

void ScoreStudy::add_to(ScoreDocument& document, RunContext& context) const {
  const std::string_view part = is_by_region_ || has_critical_region_ ? "region" : "text";
  if (!has_pairs_) {
    const StudyMeasure measure{
        "surprisal", "Mean surprisal", MeasureUnit::bits,
        fmt::format("Surprisal is how unexpected a {} is to the model, in bits, summed over its tokens.",
                    part),
        "surprisal"};
    const auto observe = is_by_region_ ? &ScoreStudy::observe_regions : &ScoreStudy::observe_texts;
    return add_study(summarize(design_, measure, part, (this->*observe)(document.conditions)), document,
                     context);
  }
  std::vector<Observation> pairs = observe_pairs(document.conditions);
  const StudyMeasure measure{
      "accuracy", "Accuracy", MeasureUnit::share,
      fmt::format("Accuracy is the share of pairs in which the good {} is likelier than the bad one.", part),
      "accuracy"};
  Summary summary = summarize(design_, measure, "pair", pairs);
  if (const auto ties = std::ranges::count(pairs, std::optional(0.0), &Observation::margin_bits); ties > 0)
    summary.study.notes.push_back(
        fmt::format("A tie counts as wrong, and there {} {}.", ties == 1 ? "is" : "are", ties));
  add_study(std::move(summary), document, context);

  // Where nearly every pair is right, accuracy hides even a large effect.
  for (Observation& each : pairs) each.value = each.margin_bits;
  const StudyMeasure margin{
      "margin", "Margin", MeasureUnit::bits,
      fmt::format("The margin is the bad {}'s surprisal less the good one's, so above 0 a pair is right.",
                  part),
      "the margin"};
  add_study(summarize(design_, margin, "pair", pairs), document, context);
}

}  // namespace otherwords
