#include "explore/answer_scoring.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "explore/known_value.h"
#include "text/units.h"

namespace otherwords {
namespace {

using FormsByTokens = std::map<std::vector<TokenId>, AnswerForm*>;

double own_logprob(const AnswerForm& form) { return form.tokens_logprob + form.end_logprob.value_or(0); }

// In order of their tokens, so that those which begin alike are in one batch.
void score_forms(LanguageModel& model, const Prefix& prompt, const WordEnds& ends, const FormsByTokens& forms,
                 const Monitor& monitor, const FormsListener& on_forms) {
  constexpr std::size_t batch_forms = 512;
  for (auto form = forms.begin(); form != forms.end();) {
    on_forms(std::distance(forms.begin(), form), forms.size());
    std::vector<Passage> passages;
    std::vector<AnswerForm*> owners;
    for (; form != forms.end() && passages.size() < batch_forms; ++form) {
      std::vector<TokenId> ids(prompt.ids().begin(), prompt.ids().end());
      ids.insert(ids.end(), form->first.begin(), form->first.end());
      // Any token will do: the prediction in its place says whether the word was over.
      if (!ends.sets.empty() && !ends_in_unspaced_script(form->second->text)) ids.push_back(0);
      passages.push_back({std::move(ids), static_cast<int>(prompt.ids().size())});
      owners.push_back(form->second);
    }
    const auto predictions = model.score(passages, {.top_k = 0, .mass_of = ends.sets}, monitor);
    for (std::size_t i = 0; i < owners.size(); ++i) {
      const std::size_t size = owners[i]->token_ids.size();
      for (const Prediction& each : std::span(predictions[i]).first(size))
        owners[i]->tokens_logprob += known_value(each, model.info()).logprob;
      if (predictions[i].size() == size) continue;
      const std::vector<double>& masses = predictions[i].back().masses;
      // The engine rounds to 0 what is below e^-60.
      owners[i]->end_logprob = std::clamp(std::log(std::reduce(masses.begin(), masses.end())), -60.0, 0.0);
    }
  }
}

// The longest other form whose event holds this one's.
AnswerForm* find_holder(const AnswerForm& form, const FormsByTokens& forms, const WordEnds& ends) {
  for (std::vector<TokenId> ids = form.token_ids; ids.size() > 1;) {
    const TokenId next = ids.back();
    ids.pop_back();
    const auto shorter = forms.find(ids);
    if (shorter != forms.end() && (!shorter->second->end_logprob || ends.has(next))) return shorter->second;
  }
  return nullptr;
}

std::optional<double> sum_of(std::span<const AnswerForm> forms) {
  const auto likeliest = std::ranges::max_element(forms, {}, &AnswerForm::logprob);
  if (likeliest == forms.end() || !likeliest->logprob) return std::nullopt;
  double total = 0;
  for (const AnswerForm& form : forms)
    total += form.logprob ? std::exp(*form.logprob - *likeliest->logprob) : 0;
  return *likeliest->logprob + std::log(total);
}

}  // namespace

bool WordEnds::has(TokenId id) const {
  return std::ranges::any_of(sets, [id](const auto& set) { return (*set)[id] > 0; });
}

void score_answers(LanguageModel& model, const Prefix& prompt, const WordEnds& ends,
                   std::span<Answer> answers, const Monitor& monitor, const FormsListener& on_forms) {
  FormsByTokens forms;
  for (Answer& answer : answers) {
    for (AnswerForm& form : answer.forms) forms[form.token_ids] = &form;
  }
  score_forms(model, prompt, ends, forms, monitor, on_forms);

  std::map<const AnswerForm*, double> taken_share;
  for (const auto& [ids, form] : forms) {
    AnswerForm* holder = find_holder(*form, forms, ends);
    if (holder == nullptr) continue;
    holder->longer_probability += std::exp(own_logprob(*form));
    taken_share[holder] += std::exp(own_logprob(*form) - own_logprob(*holder));
  }
  for (const auto& [ids, form] : forms) {
    if (taken_share[form] < 1) form->logprob = own_logprob(*form) + std::log1p(-taken_share[form]);
  }
  for (Answer& answer : answers) answer.logprob = sum_of(answer.forms);
}

}  // namespace otherwords
