#include "formats/read/reading.h"

namespace otherwords::reading {
namespace {

AnswerForm read_form(const Json& json) {
  constexpr std::size_t most_tokens = 100'000;
  return {json.at("text"),
          read_token_ids(json, index_at(json, "token_count", most_tokens)),
          json.at("retokenized"),
          json.at("tokens_logprob"),
          optional_at<double>(json, "end_logprob"),
          json.at("longer_probability"),
          optional_at<double>(json, "logprob")};
}

Answer read_answer(const Json& json) {
  const Json& ranks = json.at("ranks");
  Answer answer{json.at("text"),
                list_at(json, "forms", read_form),
                optional_at<double>(json, "logprob"),
                optional_at<double>(json, "share"),
                optional_at<double>(json, "per_token_logprob"),
                optional_at<double>(json, "premise_logprob"),
                optional_at<double>(json, "pmi_bits"),
                optional_at<double>(json, "log_ratio"),
                {integer_at(ranks, "probability"), integer_at(ranks, "per_token"), integer_at(ranks, "pmi")}};
  if (answer.logprob && (answer.forms.empty() || !answer.forms.front().logprob))
    refuse_damaged("an answer has no form");
  return answer;
}

}  // namespace

void read_answers(const Json& json, Document& document) {
  document.conditions = list_at(json, "conditions", [&](const Json& each) {
    require_size(each.at("answers").size(), json["conditions"][0].at("answers").size());
    return AnswerCondition{read_condition(each), each.at("premise"), each.at("other_probability"),
                           list_at(each, "answers", read_answer)};
  });
}

}  // namespace otherwords::reading
