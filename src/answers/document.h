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
    field("tokens_logprob", tokens_logprob, "In a causal model's blank, that of the whole text.");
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

// The chance that the next few tokens contain an answer.
struct Within {
  struct Example {
    std::string text;
    double logprob = 0;
    std::vector<TokenId> token_ids;

    void visit_fields(FieldVisitor& field) {
      field.record("WithinExample", "A text after the prompt that has the answer.");
      field("text", text);
      field("logprob", logprob, "Of its tokens, under the sampler's settings.");
      field("token_ids", token_ids);
    }
  };

  double probability = 0;
  double low = 0;
  double high = 1;
  double at_least = 0;
  std::vector<Example> examples;

  void visit_fields(FieldVisitor& field) {
    field.record(
        "Within",
        "The chance that the next tokens contain the answer as whole words, under the sampler's settings.");
    field("probability", probability, "An estimate.");
    field("low", low, "Of its 95% interval.");
    field("high", high);
    field("at_least", at_least,
          "A certain bound: the total probability of the texts that were found to contain it.");
    field("examples", examples, "Up to five of those, the likeliest first. None from a server.");
  }
};

struct WithinSearch {
  int tokens = 0;
  int paths = 0;
  bool counted = false;
  bool automatic = false;

  void visit_fields(FieldVisitor& field) {
    field.record("WithinSearch", "What the answers' `within` rest on.");
    field("tokens", tokens);
    field("paths", paths, "How many texts were sampled. After a stop, fewer than were asked for.");
    field("counted", counted, "Whether they were only counted, as a server's are.");
    field("automatic", automatic,
          "Whether it was done unasked, since a chat's reply hardly ever opens with a candidate.");
  }
};

NAMED_ENUM(PromptPart, prompt, system, messages, prefill)

struct Influence {
  int answer = 0;
  PromptPart part = PromptPart::prompt;
  std::optional<int> turn;
  int start = 0;
  int end = 0;
  bool is_sentence = false;
  double effect_bits = 0;
  std::string replacement;
  double replacement_bits = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("Influence", "How much one word or sentence of the prompt favours an answer.");
    field("answer", answer, "Its index.");
    field("part", part, "The text that the offsets are in.");
    field.optional("turn", turn, "In `messages`, the index of the turn.");
    field("start", start);
    field("end", end);
    field("is_sentence", is_sentence);
    field("effect_bits", effect_bits,
          "The answer's log₂ probability, or its log₂ odds against `versus`, less the mean of that with "
          "other words "
          "in this place. Above 0, the word favours it. A sentence is left out instead.");
    field("replacement", replacement,
          "The one of those that changes it most in that direction. Empty for leaving it out.");
    field("replacement_bits", replacement_bits, "The effect against that one alone.");
  }
};

struct InfluenceSearch {
  std::optional<ModelReference> masked_model;
  std::optional<int> versus;
  bool complete = false;

  void visit_fields(FieldVisitor& field) {
    field.record("InfluenceSearch", "How the `influences` were found.");
    field("masked_model", masked_model, "It proposed the other words. Null if words were left out instead.");
    field("versus", versus, "The index of the answer against which the odds are taken.");
    field("complete", complete, "False if the run was stopped before every word had been tried.");
  }
};

NAMED_ENUM(BlankMethod, masked, causal)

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
  std::optional<double> text_logprob;
  std::optional<Within> within;
  std::vector<std::string> also;

  // As it would be typed, such as `waiter|waitress`.
  [[nodiscard]] std::string name() const;

  void visit_fields(FieldVisitor& field) {
    field.record("Answer", "One candidate.");
    field("text", text);
    field.optional("also", also, "The other texts that were given to count as this one.");
    field("logprob", logprob,
          "The sum over its forms. Null for a probability of 0. In a causal model's blank, the logarithm of "
          "its `share`.");
    field.optional("text_logprob", text_logprob,
                   "In a causal model's blank: that of the whole text with it, summed over its forms.");
    field.optional("within", within);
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
  std::optional<BlankMethod> blank;
  std::optional<WithinSearch> within;
  std::optional<InfluenceSearch> why;
  std::vector<Influence> influences;

  // Of one that the condition has.
  [[nodiscard]] const std::string& text_of(PromptPart part, std::optional<int> turn) const;

  void visit_fields(FieldVisitor& field) {
    field.record("AnswersCondition", "One prompt with one model, and its answers.");
    visit_shared_fields(field, {});
    field("premise", premise);
    field("other_probability", other_probability, "What no candidate takes.");
    field("answers", answers, "In the order given, which is the same in every condition.");
    field.optional("blank", blank,
                   "If the answers fill the prompt's `<BLANK>`: the kind of model that weighed them.");
    field.optional("within", within);
    field.optional("why", why);
    field.optional("influences", influences, "With `why`, for each of the ten likeliest answers.");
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
    if (field.is_reading()) check();
  }

  [[nodiscard]] std::string_view operation() const override { return "answers"; }
  [[nodiscard]] std::vector<Unit> units() const override;
  [[nodiscard]] std::vector<ModelReference*> helper_models() override;
  [[nodiscard]] CsvTable table(std::string_view unit) const override;
  [[nodiscard]] std::optional<std::string> picture(const ViewOptions& view,
                                                   const Terminal& terminal) const override;

 private:
  void check() const;
};

}  // namespace otherwords
