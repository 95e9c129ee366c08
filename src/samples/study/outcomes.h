#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "samples/operation.h"
#include "text/pattern.h"

namespace otherwords {

inline constexpr const char* no_outcome = "(no outcome)";
inline constexpr const char* other_outcomes = "(other)";

// Gives outputs their outcomes and verdicts, as a request's options say.
class Judge {
 public:
  // Checks the options. `column` holds the outcomes of an import, or is empty.
  Judge(const OutcomeOptions& options, std::string column);

  // With the cells in its placeholders. Refuses one that has no value, or comes out empty.
  [[nodiscard]] std::string expected_answer(const NamedTexts& cells) const;

  // Refuses `own_outcome` unless it has one for each of so many outputs.
  void require_count(std::size_t outputs) const;

  // Leaves a log's verdicts alone unless an option gives others. Returns notes on what a reader would miss.
  std::vector<std::string> judge(std::span<SampleCondition> conditions) const;

  [[nodiscard]] const std::string& column() const { return column_; }
  [[nodiscard]] bool finds_outcomes() const { return pattern_ || is_given(); }
  // Whether the given outcomes, once judged, are all words such as true and false.
  [[nodiscard]] bool gives_verdicts(std::span<const SampleCondition> conditions) const;

 private:
  // For the output with this index among all. Says whether the pattern matched several different texts.
  bool find_outcome(const NamedTexts& row, std::size_t index, Output& output) const;
  [[nodiscard]] bool is_right(const Output& output) const;
  [[nodiscard]] bool is_given() const { return !column_.empty() || !options_->own_outcome.empty(); }

  const OutcomeOptions* options_;
  std::string column_;
  std::optional<Pattern> pattern_;
};

// Nothing unless it is a word such as true or false.
[[nodiscard]] std::optional<bool> verdict_in(std::string_view outcome);

// A bar with nothing on one side, as in |x|, is part of the answer.
[[nodiscard]] std::vector<std::string> alternatives_in(const std::string& expected);

// Without letter case and the punctuation around it, and a number in one spelling.
[[nodiscard]] std::string outcome_key(std::string_view outcome);

// Its condition's cells, and then those of its own record.
[[nodiscard]] NamedTexts cells_of_output(const SampleCondition& condition, const Output& output);

}  // namespace otherwords
