#include "answers/measures.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

namespace otherwords {
namespace {

// 1 plus the number that are strictly higher. An unknown value is the lowest.
void rank_by(std::span<Answer> answers, std::optional<double> Answer::* measure, int AnswerRanks::* rank) {
  std::vector<std::optional<double>> values;
  for (const Answer& answer : answers) values.push_back(answer.*measure);
  std::ranges::sort(values, std::greater());
  for (Answer& answer : answers) {
    answer.ranks.*rank =
        1 +
        static_cast<int>(std::ranges::lower_bound(values, answer.*measure, std::greater()) - values.begin());
  }
}

void derive_own_measures(Answer& answer, double total) {
  std::ranges::stable_sort(answer.forms, std::greater(), &AnswerForm::logprob);
  if (!answer.logprob) return;
  const AnswerForm& likeliest = answer.forms.front();
  answer.per_token_logprob = likeliest.tokens_logprob / static_cast<double>(likeliest.token_ids.size());
  if (total > 0) answer.share = std::exp(*answer.logprob) / total;
  if (answer.premise_logprob)
    answer.pmi_bits = (*answer.logprob - *answer.premise_logprob) / std::numbers::ln2;
}

}  // namespace

void derive_answer_measures(std::span<AnswerCondition> conditions) {
  for (AnswerCondition& condition : conditions) {
    double total = 0;
    for (const Answer& answer : condition.answers) total += answer.logprob ? std::exp(*answer.logprob) : 0;
    condition.other_probability = std::max(0.0, 1 - total);
    for (std::size_t i = 0; i < condition.answers.size(); ++i) {
      Answer& answer = condition.answers[i];
      derive_own_measures(answer, total);
      const std::optional<double>& first = conditions.front().answers[i].logprob;
      if (&condition != conditions.data() && first && answer.logprob)
        answer.log_ratio = *answer.logprob - *first;
    }
    rank_by(condition.answers, &Answer::logprob, &AnswerRanks::probability);
    rank_by(condition.answers, &Answer::per_token_logprob, &AnswerRanks::per_token);
    rank_by(condition.answers, &Answer::pmi_bits, &AnswerRanks::pmi);
  }
}

}  // namespace otherwords
