#include "answers/document.h"

namespace otherwords {
namespace {

CsvTable answer_table(std::span<const AnswersCondition> conditions, bool has_odds) {
  std::vector<std::string_view> names{"condition", "label",           "prompt",
                                      "model",     "answer",          "logprob",
                                      "share",     "log_ratio",       "per_token_logprob",
                                      "premise",   "premise_logprob", "pmi_bits",
                                      "rank",      "per_token_rank",  "pmi_rank"};
  if (has_odds) names.emplace_back("log_odds_bits");
  CsvTable csv(names, Answer());
  lead_with_cells(csv, conditions);
  for (const AnswersCondition& condition : conditions) {
    for (const Answer& answer : condition.answers) {
      begin_row(csv, &condition - conditions.data(), condition)
          .set("answer", answer.text)
          .set("premise", condition.premise)
          .set_fields(answer);
      csv.set("rank", answer.ranks.probability)
          .set("per_token_rank", answer.ranks.per_token)
          .set("pmi_rank", answer.ranks.pmi)
          .end_row();
    }
  }
  return csv;
}

CsvTable form_table(std::span<const AnswersCondition> conditions) {
  CsvTable csv({"condition", "label", "prompt", "model", "answer", "form", "logprob", "tokens",
                "tokens_logprob", "end_logprob", "longer_probability", "retokenized"},
               AnswerForm());
  lead_with_cells(csv, conditions);
  for (const AnswersCondition& condition : conditions) {
    for (const Answer& answer : condition.answers) {
      for (const AnswerForm& form : answer.forms) {
        begin_row(csv, &condition - conditions.data(), condition)
            .set("answer", answer.text)
            .set("form", form.text);
        csv.set("tokens", form.token_ids.size()).set_fields(form).end_row();
      }
    }
  }
  return csv;
}

}  // namespace

CsvTable AnswersDocument::table(std::string_view unit) const {
  return unit == "form"
             ? form_table(conditions)
             : answer_table(conditions, !studies.empty() && studies.front().measure.name == "log_odds");
}

}  // namespace otherwords
