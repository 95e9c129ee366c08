#include "samples/study/outcomes.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "request/placeholders.h"
#include "study/wording.h"
#include "tables/table_cells.h"
#include "text/units.h"
#include "text/word_list.h"

namespace otherwords {
namespace {

bool has_number(std::string_view text, double wanted) {
  thread_local const Pattern number(R"((?<![\w.,]|\d/)(?:(?<![\w)])[-−])?\.?\d++(?:[.,]\d++)*+(?!\w|/\d))");
  return std::ranges::any_of(number.captures_in(text),
                             [&](const std::string& each) { return number_in(each) == wanted; });
}

// A letter that names a choice is often a word too, so it counts only as a capital that no word follows.
// Reasoning names several, and ends with its own.
bool has_choice(std::string_view text, char letter) {
  thread_local const Pattern choice(R"((?<![\w'’])(?:[B-HJ-Z]|[AI](?! \p{Ll}))(?![\w'’]))");
  const std::vector<std::string> named = choice.captures_in(text);
  return !named.empty() && named.back().front() == letter;
}

bool has_answer(std::string_view text, const std::string& answer) {
  const std::string bare(without_edge_punctuation(answer));
  if (outcome_key(text) == outcome_key(answer)) return true;
  if (const std::optional<double> number = number_in(bare)) return has_number(text, *number);
  if (bare.size() == 1 && std::isalpha(static_cast<unsigned char>(bare[0])) != 0)
    return has_choice(text, static_cast<char>(std::toupper(static_cast<unsigned char>(bare[0]))));
  const WordList list{.entries = {{.forms = {bare.empty() ? answer : bare}}}};
  return !ListMatcher({&list, 1}).find(text).empty();
}

bool is_json(std::string_view text) {
  return text.find('\0') == std::string_view::npos && Json::accept(text);
}

// Counts what the figures would not show.
struct Oddities {
  std::size_t rematched = 0;
  std::size_t fenced = 0;
  std::size_t bare = 0;

  void see_json(const Output& output) {
    const std::string_view text = cells::trimmed(output.text);
    bare += *output.valid_json && !text.starts_with('{') && !text.starts_with('[') ? 1 : 0;
    fenced += text.starts_with("```") && is_json(clean_content(text)) ? 1 : 0;
  }

  [[nodiscard]] std::vector<std::string> notes(bool takes_last) const {
    std::vector<std::string> all;
    if (rematched > 0)
      all.push_back(fmt::format("In {} the pattern matches several different texts, and the {} counts.",
                                counted(rematched, "output"), takes_last ? "last" : "first"));
    if (fenced > 0)
      all.push_back(
          fmt::format("JSON inside a code fence is not valid, as in {}.", counted(fenced, "output")));
    if (bare > 0)
      all.push_back(fmt::format("A bare number or string is valid JSON, as in {}.", counted(bare, "output")));
    return all;
  }
};

std::optional<std::string> unless_blank(std::string_view text) {
  return cells::is_blank(text) ? std::nullopt : std::optional(std::string(cells::trimmed(text)));
}

std::string cell_named(const NamedTexts& row, const std::string& name) {
  const auto cell = std::ranges::find_if(
      row, [&](const auto& each) { return cells::folded(each.first) == cells::folded(name); });
  return cell == row.end() ? "" : cell->second;
}

}  // namespace

std::optional<bool> verdict_in(std::string_view outcome) {
  static constexpr std::array<std::string_view, 8> right{"true", "1",     "1.0",  "correct",
                                                         "c",    "right", "pass", "passed"};
  static constexpr std::array<std::string_view, 8> wrong{"false", "0",     "0.0",  "incorrect",
                                                         "i",     "wrong", "fail", "failed"};
  const std::string word = cells::folded(outcome);
  if (std::ranges::count(right, word) + std::ranges::count(wrong, word) == 0) return std::nullopt;
  return std::ranges::count(right, word) > 0;
}

std::vector<std::string> alternatives_in(const std::string& expected) {
  const std::vector<std::string> forms = split_forms(expected);
  return std::ranges::any_of(forms, cells::is_blank) ? std::vector{expected} : forms;
}

std::string outcome_key(std::string_view outcome) {
  const std::string_view bare = without_edge_punctuation(outcome);
  std::string_view amount = bare;
  for (const std::string_view currency : {"$", "€", "£"})
    if (amount.starts_with(currency)) amount.remove_prefix(currency.size());
  if (const std::optional<double> number = number_in(amount)) return fmt::to_string(*number + 0.0);
  return matching_key(bare.empty() ? cells::trimmed(outcome) : bare);
}

NamedTexts cells_of_output(const SampleCondition& condition, const Output& output) {
  NamedTexts row = own_cells(condition);
  for (const auto& cell : output.values)
    if (std::ranges::count(row, cell.first, &NamedTexts::value_type::first) == 0) row.push_back(cell);
  return row;
}

Judge::Judge(const OutcomeOptions& options, std::string column)
    : options_(&options), column_(std::move(column)) {
  if (!options.extract.empty()) pattern_ = concerning("extract", [&] { return Pattern(options.extract); });
  if (options.extract_last && !pattern_)
    throw Error(ErrorCode::bad_request,
                "There is no pattern whose last match could count; give one with --extract.", "extract");
  if (!column_.empty() && !options.own_outcome.empty())
    throw Error(ErrorCode::bad_request,
                "There are outcomes both in a column and beside it; keep one of the two.", "outcome");
}

std::string Judge::expected_answer(const NamedTexts& cells) const {
  const std::string& typed = options_->expect;
  if (typed.empty()) return "";
  const PlaceholderValues values = values_of_cells(cells);
  // A misspelled column would make every output wrong.
  for (const std::string& name : bracketed_names(typed)) {
    if (std::ranges::count(values, name, &NamedTexts::value_type::first) > 0 ||
        (!looks_like_placeholder(name) && cells::trimmed(typed) != "<" + name + ">"))
      continue;
    std::vector<std::string> names(cells.size());
    std::ranges::transform(cells, names.begin(), &NamedTexts::value_type::first);
    throw Error(ErrorCode::bad_request,
                fmt::format("<{:.60}> in the expected answer has no values; name a column of the table{}.",
                            name, names.empty() ? "" : ", which has " + cells::listed(names)),
                "expect");
  }
  std::string answer = with_values(typed, values);
  if (!cells::is_blank(answer)) return answer;
  throw Error(ErrorCode::bad_request, "An expected answer is empty; fill it in, or remove its row.",
              "expect");
}

void Judge::require_count(std::size_t outputs) const {
  if (options_->own_outcome.empty() || options_->own_outcome.size() == outputs) return;
  throw Error(ErrorCode::bad_request,
              fmt::format("There are {} of your own for {}; give one for each output, or judge them again.",
                          counted(options_->own_outcome.size(), "outcome"), counted(outputs, "output")),
              "own_outcome");
}

bool Judge::gives_verdicts(std::span<const SampleCondition> conditions) const {
  return is_given() && std::ranges::all_of(conditions, [](const SampleCondition& condition) {
           return std::ranges::all_of(condition.outputs, [](const Output& each) {
             return !each.outcome || verdict_in(*each.outcome);
           });
         });
}

bool Judge::find_outcome(const NamedTexts& row, std::size_t index, Output& output) const {
  if (const std::string cell = cell_named(row, column_); !column_.empty())
    output.outcome = is_missing_value(cell) ? std::nullopt : unless_blank(cell);
  if (index < options_->own_outcome.size()) output.outcome = unless_blank(options_->own_outcome[index]);
  if (finds_outcomes()) output.outcome_start.reset();
  if (!pattern_) return false;
  const std::vector<Pattern::Capture> found = concerning("extract", [&] {
    return pattern_->placed_captures_in(is_given() ? output.outcome.value_or("") : output.text);
  });
  output.outcome.reset();
  if (found.empty()) return false;
  const Pattern::Capture& taken = options_->extract_last ? found.back() : found.front();
  output.outcome = unless_blank(taken.text);
  if (output.outcome && !is_given()) output.outcome_start = taken.start;
  return std::ranges::any_of(
      found, [&](const Pattern::Capture& each) { return outcome_key(each.text) != outcome_key(taken.text); });
}

bool Judge::is_right(const Output& output) const {
  return std::ranges::any_of(alternatives_in(output.target), [&](const std::string& answer) {
    return finds_outcomes() ? output.outcome && outcome_key(*output.outcome) == outcome_key(answer)
                            : has_answer(output.text, answer);
  });
}

std::vector<std::string> Judge::judge(std::span<SampleCondition> conditions) const {
  Oddities oddities;
  std::size_t next = 0;
  for (SampleCondition& condition : conditions) {
    for (Output& output : condition.outputs) {
      const NamedTexts row = cells_of_output(condition, output);
      output.is_judged = true;
      oddities.rematched += find_outcome(row, next++, output) ? 1 : 0;
      if (options_->check == "json") {
        output.correct = output.valid_json = is_json(output.text);
        oddities.see_json(output);
      }
      if (options_->expect.empty()) continue;
      output.target = concerning_line(output.source_line, [&] { return expected_answer(row); });
      output.correct = is_right(output);
    }
  }
  if (options_->expect.empty() && gives_verdicts(conditions)) {
    for (SampleCondition& condition : conditions) {
      for (Output& output : condition.outputs) output.correct = verdict_in(output.outcome.value_or(""));
    }
  }
  return oddities.notes(options_->extract_last);
}

}  // namespace otherwords
