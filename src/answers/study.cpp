#include "answers/study.h"

#include <fmt/format.h>

#include <numbers>

#include "study/wording.h"

namespace otherwords {

AnswersStudy::AnswersStudy(const AnswersRequest& request, std::span<const PlannedCondition> planned,
                           std::span<const Answer> answers, std::optional<std::size_t> versus)
    : has_versus_(versus) {
  for (std::size_t i = 0; i < answers.size(); ++i)
    if (i != versus) measured_.push_back(static_cast<int>(i));
  if (measured_.empty())
    throw Error(ErrorCode::bad_request,
                "There is nothing to set against that answer; give another candidate.", "versus");
  StudyRows rows;
  for (const PlannedCondition& each : planned) {
    for (const int answer : measured_) {
      begin_study_row(rows, each.condition, each.condition.prompt);
      rows.set("answer", answers[answer].text, ColumnKind::series);
    }
  }
  design_ = make_design(std::move(rows), request);

  const std::string own =
      measured_.size() == 1 ? "“" + short_label(answers[measured_.front()].text) + "”" : "each answer";
  if (!versus) {
    measure_ = {"log_probability", fmt::format("Log₂ probability of {}", own), MeasureUnit::bits,
                "The measure is an answer's log₂ probability: each bit less halves its chance.",
                measured_.size() == 1 ? "the log probability of " + own : "an answer's log probability"};
    return;
  }
  const std::string other = "“" + short_label(answers[*versus].text) + "”";
  measure_ = {
      "log_odds", fmt::format("Log-odds of {} against {}", own, other), MeasureUnit::bits,
      fmt::format("The measure is the log₂ odds of {} against {}: 0 is even, and each bit doubles them.", own,
                  other),
      measured_.size() == 1 ? fmt::format("the log-odds of {} against {}", own, other)
                            : "the log-odds against " + other};
}

void AnswersStudy::add_to(AnswersDocument& document, std::span<const std::optional<int>> places,
                          RunContext& context) const {
  std::vector<Observation> observations;
  for (std::size_t row = 0; row < design_.rows.size(); ++row) {
    const std::optional<int> place = places[row / measured_.size()];
    if (!place) continue;
    const int index = measured_[row % measured_.size()];
    const Answer& answer = document.conditions[*place].answers[index];
    std::optional<double> value = answer.log_odds_bits;
    if (!has_versus_ && answer.logprob) value = *answer.logprob / std::numbers::ln2;
    observations.push_back({row, value, {{.condition = *place, .answer = index}}});
  }
  add_study(summarize(design_, measure_, "prompt", observations), document, context);
}

}  // namespace otherwords
