#include "formats/answers_csv.h"

#include "record/csv.h"

namespace otherwords {
namespace {

template <typename WriteRows>
CsvWriter table_of_answers(std::span<const AnswerCondition> conditions,
                           std::initializer_list<std::string_view> columns, WriteRows write) {
  CsvWriter csv;
  csv.texts({"condition", "label", "prompt", "model", "answer"}).texts(columns).end_row();
  for (int index = 0; index < std::ssize(conditions); ++index) {
    const AnswerCondition& condition = conditions[index];
    for (const Answer& answer : condition.answers) {
      write(condition, answer, [&]() -> CsvWriter& {
        return csv.number(index).texts({condition.label, condition.prompt, condition.model.id, answer.text});
      });
    }
  }
  return csv;
}

}  // namespace

CsvWriter answers_csv(std::span<const AnswerCondition> conditions) {
  return table_of_answers(
      conditions,
      {"logprob", "share", "log_ratio", "per_token_logprob", "premise", "premise_logprob", "pmi_bits", "rank",
       "per_token_rank", "pmi_rank"},
      [](const AnswerCondition& condition, const Answer& answer, auto begin_row) {
        CsvWriter& csv = begin_row().number(answer.logprob).number(answer.share).number(answer.log_ratio);
        csv.number(answer.per_token_logprob)
            .text(condition.premise)
            .number(answer.premise_logprob)
            .number(answer.pmi_bits);
        csv.number(answer.ranks.probability)
            .number(answer.ranks.per_token)
            .number(answer.ranks.pmi)
            .end_row();
      });
}

CsvWriter answer_forms_csv(std::span<const AnswerCondition> conditions) {
  return table_of_answers(
      conditions,
      {"form", "logprob", "tokens", "tokens_logprob", "end_logprob", "longer_probability", "retokenized"},
      [](const AnswerCondition&, const Answer& answer, auto begin_row) {
        for (const AnswerForm& form : answer.forms) {
          CsvWriter& csv = begin_row().text(form.text).number(form.logprob).number(form.token_ids.size());
          csv.number(form.tokens_logprob).number(form.end_logprob).number(form.longer_probability);
          csv.text(form.retokenized ? "true" : "false").end_row();
        }
      });
}

}  // namespace otherwords
