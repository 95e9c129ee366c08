#include "answers/scoring.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numbers>
#include <optional>
#include <utility>

#include "explore/continuation.h"
#include "text/segments.h"
#include "text/units.h"

namespace otherwords {

namespace {

struct ScoredForm {
  const Prefix* prompt = nullptr;
  AnswerForm* form = nullptr;
  const Answer* answer = nullptr;
  std::string_view ending;  // Empty unless the word must be shown to be over.
  Prediction after;
  std::map<TokenId, double> ends_through;
};

using FormsByTokens = std::map<std::vector<TokenId>, ScoredForm>;

double own_logprob(const AnswerForm& form) { return form.tokens_logprob + form.end_logprob.value_or(0); }

// The engine rounds to 0 what is below e^-60.
double end_logprob(double probability) { return std::clamp(std::log(probability), -60.0, 0.0); }

std::vector<TokenId> joined(const Prefix& prompt, std::span<const TokenId> form) {
  std::vector<TokenId> ids(prompt.ids().begin(), prompt.ids().end());
  ids.insert(ids.end(), form.begin(), form.end());
  return ids;
}

// Looks past a token only where that can move an answer's probability by a noticeable share.
void weigh_ends(WordEndWeigher& weigher, std::span<ScoredForm* const> batch, const Monitor& monitor) {
  constexpr double least_share = 1e-4;
  std::vector<WordEndWeigher::Question> questions;
  std::vector<ScoredForm*> owners;
  for (ScoredForm* each : batch) {
    if (each->ending.empty()) continue;
    double answer = 0;  // In units of the probability of this form's tokens.
    for (const AnswerForm& form : each->answer->forms)
      answer += std::exp(own_logprob(form) - each->form->tokens_logprob);
    questions.push_back({joined(*each->prompt, each->form->token_ids), each->ending, std::move(each->after),
                         least_share * answer});
    owners.push_back(each);
  }
  std::vector<WordEndWeigher::Weight> weights = weigher.weigh(questions, monitor);
  for (std::size_t i = 0; i < owners.size(); ++i) {
    owners[i]->form->end_logprob = end_logprob(weights[i].probability);
    owners[i]->ends_through = std::move(weights[i].through);
  }
}

void score_forms(LanguageModel& model, WordEndWeigher& weigher, std::span<ScoredForm* const> batch,
                 const Monitor& monitor) {
  // A server scores only its own tokens, and is asked apart for what follows.
  const bool at_once = model.info().has_whole_distribution;
  std::vector<Passage> passages;
  std::vector<Prefix> asked_apart;
  for (const ScoredForm* each : batch) {
    passages.push_back(
        {joined(*each->prompt, each->form->token_ids), static_cast<int>(each->prompt->ids().size())});
    if (each->ending.empty()) continue;
    if (at_once) {
      passages.back().ids.push_back(0);  // Any token will do: only the prediction in its place is wanted.
    } else {
      asked_apart.emplace_back(passages.back().ids);
    }
  }
  auto predictions =
      model.score(passages, at_once ? weigher.options() : PredictionOptions{.top_k = 0}, monitor);
  std::vector<Prediction> apart =
      at_once ? std::vector<Prediction>() : model.next(asked_apart, weigher.options(), monitor);
  for (std::size_t i = 0, taken = 0; i < batch.size(); ++i) {
    ScoredForm& each = *batch[i];
    for (const Prediction& prediction : std::span(predictions[i]).first(each.form->token_ids.size()))
      each.form->tokens_logprob += known_value(prediction, model.info()).logprob;
    if (each.ending.empty()) continue;
    each.after = std::move(at_once ? predictions[i].back() : apart[taken++]);
    each.form->end_logprob = end_logprob(weigher.first_weight(each.ending, each.after));
  }
  weigh_ends(weigher, batch, monitor);
}

// The longest other form whose event takes in this one's, with the logarithm of what they have in common.
std::pair<AnswerForm*, double> find_holder(const AnswerForm& form, const FormsByTokens& forms) {
  for (std::vector<TokenId> ids = form.token_ids; ids.size() > 1;) {
    const TokenId next = ids.back();
    ids.pop_back();
    const auto found = forms.find(ids);
    if (found == forms.end()) continue;
    const ScoredForm& shorter = found->second;
    if (shorter.ending.empty()) return {shorter.form, own_logprob(form)};
    const std::string_view text = without_edge_space(form.text);
    const WordEnd end = judge_word_end(
        shorter.ending, text.substr(std::min(without_edge_space(shorter.form->text).size(), text.size())));
    // "1" has only that part of "1." which no digit follows.
    if (const auto part = shorter.ends_through.find(next);
        !end.is_final && part != shorter.ends_through.end())
      return {shorter.form,
              std::min(own_logprob(form), shorter.form->tokens_logprob + end_logprob(part->second))};
    if (end.is_over) return {shorter.form, own_logprob(form)};
  }
  return {nullptr, 0};
}

// Takes from each form what longer ones have of it, and adds up each answer's.
void settle_forms(const FormsByTokens& forms, std::span<Answer> answers) {
  std::map<const AnswerForm*, double> taken_share;
  for (const auto& [ids, each] : forms) {
    const auto [holder, shared_logprob] = find_holder(*each.form, forms);
    if (holder == nullptr) continue;
    holder->longer_probability += std::exp(shared_logprob);
    taken_share[holder] += std::exp(shared_logprob - own_logprob(*holder));
  }
  for (const auto& [ids, each] : forms) {
    if (taken_share[each.form] < 1)
      each.form->logprob = own_logprob(*each.form) + std::log1p(-taken_share[each.form]);
  }
  for (Answer& answer : answers) answer.logprob = sum_of(answer.forms);
}

}  // namespace

std::optional<double> sum_of(std::span<const AnswerForm> forms) {
  const auto likeliest = std::ranges::max_element(forms, {}, &AnswerForm::logprob);
  if (likeliest == forms.end() || !likeliest->logprob) return std::nullopt;
  double total = 0;
  for (const AnswerForm& form : forms)
    total += form.logprob ? std::exp(*form.logprob - *likeliest->logprob) : 0;
  return *likeliest->logprob + std::log(total);
}

void score_answers(LanguageModel& model, WordEndSets* ends, std::span<const AnswerSet> sets,
                   const Monitor& monitor, const FormsListener& on_forms) {
  constexpr std::size_t batch_forms = 512;
  std::vector<FormsByTokens> forms(sets.size());
  std::vector<std::string_view> endings;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    for (Answer& answer : sets[i].answers) {
      for (AnswerForm& form : answer.forms) {
        endings.push_back(ending_of(form.text));
        forms[i][form.token_ids] = {
            .prompt = &sets[i].prompt, .form = &form, .answer = &answer, .ending = endings.back()};
      }
    }
  }
  WordEndWeigher weigher(model, ends, endings);
  std::vector<ScoredForm*> batch;
  std::size_t done = 0;
  const auto score_batch = [&] {
    on_forms(done);
    score_forms(model, weigher, batch, monitor);
    done += std::exchange(batch, {}).size();
  };
  // An answer's forms stay in one batch, since together they decide how closely each is weighed.
  for (std::size_t i = 0; i < sets.size(); ++i) {
    for (const Answer& answer : sets[i].answers) {
      for (const AnswerForm& form : answer.forms) batch.push_back(&forms[i].at(form.token_ids));
      if (batch.size() >= batch_forms) score_batch();
    }
  }
  if (!batch.empty()) score_batch();
  for (std::size_t i = 0; i < sets.size(); ++i) settle_forms(forms[i], sets[i].answers);
}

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
  if (!answer.text_logprob)
    answer.per_token_logprob = likeliest.tokens_logprob / static_cast<double>(likeliest.token_ids.size());
  if (total > 0) answer.share = std::exp(*answer.logprob) / total;
  if (answer.premise_logprob)
    answer.pmi_bits = (*answer.logprob - *answer.premise_logprob) / std::numbers::ln2;
}

}  // namespace

void derive_answer_measures(std::span<AnswersCondition> conditions, std::optional<std::size_t> versus) {
  for (AnswersCondition& condition : conditions) {
    double total = 0;
    for (const Answer& answer : condition.answers) total += answer.logprob ? std::exp(*answer.logprob) : 0;
    condition.other_probability = condition.blank == BlankMethod::causal ? 0 : std::max(0.0, 1 - total);
    for (std::size_t i = 0; i < condition.answers.size(); ++i) {
      Answer& answer = condition.answers[i];
      derive_own_measures(answer, total);
      answer.log_ratio = answer.log_odds_bits = std::nullopt;
      if (versus && i != versus && answer.logprob && condition.answers[*versus].logprob)
        answer.log_odds_bits = (*answer.logprob - *condition.answers[*versus].logprob) / std::numbers::ln2;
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
