#include "formats/answers_json.h"

#include <nlohmann/json.hpp>

#include "formats/common_json.h"

namespace otherwords {
namespace {

Json answer_json(const Answer& answer) {
  Json forms = Json::array();
  for (const AnswerForm& form : answer.forms) {
    forms.push_back({{"text", form.text},
                     {"logprob", or_null(form.logprob)},
                     {"token_ids", ids_json(form.token_ids)},
                     {"token_count", form.token_ids.size()},
                     {"tokens_logprob", form.tokens_logprob},
                     {"end_logprob", or_null(form.end_logprob)},
                     {"longer_probability", form.longer_probability},
                     {"retokenized", form.retokenized}});
  }
  const AnswerRanks& ranks = answer.ranks;
  return {{"text", answer.text},
          {"logprob", or_null(answer.logprob)},
          {"share", or_null(answer.share)},
          {"per_token_logprob", or_null(answer.per_token_logprob)},
          {"premise_logprob", or_null(answer.premise_logprob)},
          {"pmi_bits", or_null(answer.pmi_bits)},
          {"log_ratio", or_null(answer.log_ratio)},
          {"ranks", {{"probability", ranks.probability}, {"per_token", ranks.per_token}, {"pmi", ranks.pmi}}},
          {"forms", std::move(forms)}};
}

}  // namespace

void append_condition(std::string& text, const AnswerCondition& condition) {
  Json json = condition_json(condition);
  json["premise"] = condition.premise;
  json["other_probability"] = condition.other_probability;
  append_with_list(text, json, "answers", condition.answers.size(),
                   [&](std::size_t i) { text += write_json(answer_json(condition.answers[i])); });
}

}  // namespace otherwords
