#include "answers/study.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "study/wording.h"

namespace otherwords {

AnswersStudy::AnswersStudy(const AnswersRequest& request, std::span<const PlannedCondition> planned,
                           std::span<const Answer> answers, std::optional<std::size_t> versus)
    : versus_(versus), is_within_(request.within.value_or(0) > 0) {
  for (std::size_t i = 0; i < answers.size(); ++i)
    if (i != versus) measured_.push_back(static_cast<int>(i));
  if (measured_.empty())
    throw Error(ErrorCode::bad_request,
                "There is nothing to set against that answer; give another candidate.", "versus");
  StudyRows rows;
  for (const PlannedCondition& each : planned) {
    for (const int answer : measured_) {
      begin_study_row(rows, each.condition, each.condition.prompt);
      rows.set("answer", answers[answer].name(), ColumnKind::series);
    }
  }
  design_ = make_design(std::move(rows), request);

  const std::string own =
      measured_.size() == 1 ? "“" + short_label(answers[measured_.front()].name()) + "”" : "each answer";
  if (is_within_) {
    const std::string reach = fmt::format("within {} tokens", *request.within);
    const std::string subject =
        versus ? fmt::format("odds of {} against “{}”", own, short_label(answers[*versus].name()))
               : "chance of " + own;
    measure_ = {versus ? "log_odds_within" : "log_chance_within", fmt::format("Log₂ {} {}", subject, reach),
                MeasureUnit::bits,
                fmt::format("The measure is the estimated log₂ {} {}: each bit doubles {}.", subject, reach,
                            versus ? "them" : "it"),
                fmt::format("the log {} {}", subject, reach)};
    return;
  }
  if (!versus) {
    measure_ = {"log_probability", fmt::format("Log₂ probability of {}", own), MeasureUnit::bits,
                "The measure is an answer's log₂ probability: each bit less halves its chance.",
                measured_.size() == 1 ? "the log probability of " + own : "an answer's log probability"};
    return;
  }
  const std::string other = "“" + short_label(answers[*versus].name()) + "”";
  measure_ = {
      "log_odds", fmt::format("Log-odds of {} against {}", own, other), MeasureUnit::bits,
      fmt::format("The measure is the log₂ odds of {} against {}: 0 is even, and each bit doubles them.", own,
                  other),
      measured_.size() == 1 ? fmt::format("the log-odds of {} against {}", own, other)
                            : "the log-odds against " + other};
}

std::optional<double> AnswersStudy::value_of(std::span<const Answer> answers, int index) const {
  const Answer& answer = answers[index];
  if (is_within_) {
    const double ratio = answer.within->probability / (versus_ ? answers[*versus_].within->probability : 1);
    return std::isnormal(ratio) ? std::optional(std::log2(ratio)) : std::nullopt;
  }
  if (versus_) return answer.log_odds_bits;
  return answer.logprob ? std::optional(*answer.logprob / std::numbers::ln2) : std::nullopt;
}

void AnswersStudy::add_to(AnswersDocument& document, std::span<const std::optional<int>> places,
                          RunContext& context) const {
  std::vector<Observation> observations;
  for (std::size_t row = 0; row < design_.rows.size(); ++row) {
    const std::optional<int> place = places[row / measured_.size()];
    if (!place) continue;
    const int index = measured_[row % measured_.size()];
    const AnswersCondition& condition = document.conditions[*place];
    if (is_within_ && !condition.within) continue;
    observations.push_back(
        {row, value_of(condition.answers, index), {{.condition = *place, .answer = index}}});
  }
  add_study(summarize(design_, measure_, "prompt", observations), document, context);
}

}  // namespace otherwords
