#include "answers/document.h"

#include <algorithm>

#include "text/indexed_text.h"

namespace otherwords {
namespace {

CsvTable answer_table(std::span<const AnswersCondition> conditions, bool has_odds) {
  std::vector<std::string_view> names{"condition", "label",           "prompt",
                                      "model",     "answer",          "logprob",
                                      "share",     "log_ratio",       "per_token_logprob",
                                      "premise",   "premise_logprob", "pmi_bits",
                                      "rank",      "per_token_rank",  "pmi_rank"};
  if (has_odds) names.emplace_back("log_odds_bits");
  if (std::ranges::count(conditions, std::optional(BlankMethod::causal), &AnswersCondition::blank) > 0)
    names.emplace_back("text_logprob");
  if (std::ranges::any_of(conditions, [](const AnswersCondition& each) { return each.within.has_value(); }))
    names.insert(names.end(), {"within", "within_low", "within_high", "within_at_least"});
  CsvTable csv(names, Answer());
  lead_with_cells(csv, conditions);
  for (const AnswersCondition& condition : conditions) {
    for (const Answer& answer : condition.answers) {
      if (const auto& own = answer.within)
        csv.set("within", own->probability)
            .set("within_low", own->low)
            .set("within_high", own->high)
            .set("within_at_least", own->at_least);
      begin_row(csv, &condition - conditions.data(), condition)
          .set("answer", answer.name())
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
            .set("answer", answer.name())
            .set("form", form.text);
        csv.set("tokens", form.token_ids.size()).set_fields(form).end_row();
      }
    }
  }
  return csv;
}

CsvTable influence_table(std::span<const AnswersCondition> conditions) {
  CsvTable csv({"condition", "label", "prompt", "model", "answer", "versus", "part", "turn", "start", "end",
                "text", "is_sentence", "effect_bits", "replacement", "replacement_bits"},
               Influence());
  lead_with_cells(csv, conditions);
  for (const AnswersCondition& condition : conditions) {
    for (const Influence& each : condition.influences) {
      begin_row(csv, &condition - conditions.data(), condition)
          .set("answer", condition.answers[each.answer].name())
          .set("text", IndexedText(condition.text_of(each.part, each.turn)).slice(each.start, each.end));
      if (condition.why->versus) csv.set("versus", condition.answers[*condition.why->versus].name());
      csv.set_fields(each).end_row();
    }
  }
  return csv;
}

}  // namespace

std::string Answer::name() const {
  std::string joined = text;
  for (const std::string& each : also) joined.append("|").append(each);
  return joined;
}

const std::string& AnswersCondition::text_of(PromptPart part, std::optional<int> turn) const {
  switch (part) {
    case PromptPart::system:
      return frame.system;
    case PromptPart::messages:
      return frame.messages[*turn].content;
    case PromptPart::prefill:
      return frame.prefill;
    case PromptPart::prompt:
      break;
  }
  return prompt;
}

void AnswersDocument::check() const {
  for (const AnswersCondition& each : conditions) {
    require_size(each.answers.size(), conditions.front().answers.size());
    const auto estimated =
        std::ranges::count_if(each.answers, [](const Answer& own) { return own.within.has_value(); });
    require_size(estimated, each.within ? each.answers.size() : 0);
    if (!each.influences.empty() && !each.why) refuse_damaged("its influences have no method");
    if (each.why && each.why->versus) require_index(*each.why->versus, each.answers.size());
    for (const Influence& influence : each.influences) {
      require_index(influence.answer, each.answers.size());
      if (influence.part == PromptPart::messages)
        require_index(influence.turn.value_or(-1), each.frame.messages.size());
      require_index(influence.end, each.text_of(influence.part, influence.turn).size() + 1);
      require_index(influence.start, influence.end + 1);
    }
  }
}

std::vector<Unit> AnswersDocument::units() const {
  const bool has_why =
      std::ranges::any_of(conditions, [](const AnswersCondition& each) { return each.why.has_value(); });
  return with_study_units({{"answer"}, {"form"}, {.name = "influence", .is_missing = !has_why}});
}

std::vector<ModelReference*> AnswersDocument::helper_models() {
  std::vector<ModelReference*> models;
  for (AnswersCondition& each : conditions)
    if (each.why && each.why->masked_model) models.push_back(&*each.why->masked_model);
  return models;
}

CsvTable AnswersDocument::table(std::string_view unit) const {
  if (unit == "influence") return influence_table(conditions);
  return unit == "form"
             ? form_table(conditions)
             : answer_table(conditions, std::ranges::any_of(conditions, [](const AnswersCondition& each) {
                              return std::ranges::any_of(each.answers, [](const Answer& answer) {
                                return answer.log_odds_bits.has_value();
                              });
                            }));
}

}  // namespace otherwords
