#pragma once

#include <optional>
#include <string>
#include <vector>

#include "request/document.h"

// How likely each of some given continuations is.
namespace otherwords {

struct AnswerForm {
  std::string text;
  std::vector<TokenId> token_ids;
  bool retokenized = false;
  double tokens_logprob = 0;
  std::optional<double> end_logprob;
  double longer_probability = 0;
  std::optional<double> logprob;

  void visit_fields(FieldVisitor& field) {
    constexpr std::size_t most_tokens = 100'000;
    auto token_count = static_cast<int>(token_ids.size());
    field.record("AnswerForm", "One spelling of an answer.");
    field("text", text);
    field("logprob", logprob,
          "Of its tokens and then a word's end, less `longer_probability`. Null if nothing is left.");
    visit_ids(field, "token_ids", token_ids, "Null where a server gives no ids.");
    field("token_count", token_count);
    field("tokens_logprob", tokens_logprob);
    field("end_logprob", end_logprob,
          "That the next token ends the text, or starts with no letter, digit or mark. Null in a script "
          "without spaces, and from a server.");
    field("longer_probability", longer_probability,
          "What was subtracted for the forms that extend it, such as `police officer` from `police`.");
    field(
        "retokenized", retokenized,
        "Whether a token would have spanned the prompt's end and its start, so that it was tokenized alone.");
    if (!field.is_reading()) return;
    require_index(token_count, most_tokens);
    settle_ids(token_ids, token_count);
  }
};

struct AnswerRanks {
  int probability = 0;
  int per_token = 0;
  int pmi = 0;

  void visit_fields(FieldVisitor& field) {
    field("probability", probability);
    field("per_token", per_token);
    field("pmi", pmi);
  }
};

struct Answer {
  std::string text;
  std::vector<AnswerForm> forms;
  std::optional<double> logprob;
  std::optional<double> share;
  std::optional<double> per_token_logprob;
  std::optional<double> premise_logprob;
  std::optional<double> pmi_bits;
  std::optional<double> log_ratio;
  std::optional<double> log_odds_bits;
  AnswerRanks ranks;

  void visit_fields(FieldVisitor& field) {
    field.record("Answer", "One candidate.");
    field("text", text);
    field("logprob", logprob, "The sum over its forms. Null for a probability of 0.");
    field("share", share, "Its part of all the candidates' probability.");
    field("per_token_logprob", per_token_logprob, "The mean over its likeliest form's tokens.");
    field("premise_logprob", premise_logprob, "As `logprob`, after the premise.");
    field("pmi_bits", pmi_bits,
          "Domain-conditional PMI: how much likelier it is after the prompt than after the premise.");
    field("log_ratio", log_ratio, "Its `logprob` less that in the first condition, where this is null.");
    field.optional("log_odds_bits", log_odds_bits,
                   "Its log₂ odds against the request's `versus`, in this condition.");
    field("ranks", ranks, "1 plus the number of candidates that are strictly higher.");
    field("forms", forms, "Likeliest first.");
    if (field.is_reading() && logprob && (forms.empty() || !forms.front().logprob))
      refuse_damaged("an answer has no form");
  }
};

struct AnswersCondition : Condition {
  std::string premise;
  double other_probability = 0;
  std::vector<Answer> answers;

  void visit_fields(FieldVisitor& field) {
    field.record("AnswersCondition", "One prompt with one model, and its answers.");
    visit_shared_fields(field, {});
    field("premise", premise);
    field("other_probability", other_probability, "What no candidate takes.");
    field("answers", answers, "In the order given, which is the same in every condition.");
  }
};

struct AnswersDocument final : DocumentOf<AnswersDocument, AnswersCondition> {
  static constexpr std::string_view kind = "answers";

  void visit_fields(FieldVisitor& field) override {
    field.record("AnswersDocument", "The result of `answers`.");
    visit_head(field, kind, "AnswersRequest");
    field("conditions", conditions);
    visit_studies(field, [&](const Member& member) {
      require_index(member.condition, conditions.size());
      require_index(member.answer.value_or(-1), conditions[member.condition].answers.size());
    });
    if (!field.is_reading()) return;
    for (const AnswersCondition& each : conditions)
      require_size(each.answers.size(), conditions.front().answers.size());
  }

  [[nodiscard]] std::string_view operation() const override { return "answers"; }
  [[nodiscard]] std::vector<Unit> units() const override { return with_study_units({{"answer"}, {"form"}}); }
  [[nodiscard]] CsvTable table(std::string_view unit) const override;
  [[nodiscard]] std::optional<std::string> picture(const ViewOptions& view,
                                                   const Terminal& terminal) const override;
};

}  // namespace otherwords
