#pragma once

#include <optional>
#include <string>
#include <vector>

#include "answers/document.h"
#include "request/earlier.h"
#include "request/limits.h"
#include "request/request.h"
#include "request/study_options.h"

namespace otherwords {

// What is asked besides the probabilities, which none of it changes.
struct FurtherOptions {
  std::optional<int> within;
  int paths = 400;
  SamplerSettings sampler;
  std::int64_t seed = 0;
  bool why = false;
  std::string masked_model = "FacebookAI/roberta-base";

  Fields within_fields() {
    Fields fields =
        Fields{
            option(&within,
                   {.name = "within",
                    .minimum = 0,
                    .maximum = limits::new_tokens,
                    .help = "Also estimate the chance that so many next tokens contain each candidate. "
                            "Unless you choose, that is done with 32 for a chat whose reply hardly ever "
                            "opens with one. 0 never does it."}),
            option(&paths,
                   {.name = "paths",
                    .minimum = 20,
                    .maximum = 100'000,
                    .help = "How many texts are sampled for that. Four times as many halve the interval."}),
            option(&sampler.temperature, {.name = "temperature",
                                          .minimum = 0,
                                          .maximum = 100,
                                          .help = "Divides the logits, for those texts alone."})} +
        truncation_fields(sampler) +
        Fields{option(&seed, {.name = "seed",
                              .minimum = 0,
                              .maximum = limits::largest_seed,
                              .help = "The same seed gives the same estimates."})};
    for (Field& each : fields) each.is_analysis = true;
    return fields;
  }

  Fields why_fields() {
    return {
        option(&why, {.name = "why",
                      .is_analysis = true,
                      .help = "Measure how much each word of the prompt favours each answer, or its odds "
                              "against versus."}),
        option(&masked_model, {.name = "masked_model",
                               .is_analysis = true,
                               .help = "It proposes the words that why tries in each word's place. With '', "
                                       "words are left out instead."})};
  }
};

struct AnswersRequest final : Request, Prompts, FurtherOptions, StudyOptions, Sequel {
  std::vector<std::string> answer;
  std::string versus;
  std::vector<GivenList> list;
  bool articles = false;
  bool exact = false;
  std::optional<std::string> premise;

  AnswersRequest() { reasoning = "off"; }

  Fields fields() override {
    Fields own = prompt_fields();
    field_of(own, &prompt).help =
        "The text to continue, or one with <BLANK> in the candidates' place; give several to compare them. "
        "An empty one "
        "begins at the model's start token.";
    return own +
           Fields{
               engine_field(runs_on),
               device_field(runs_on),
               max_requests_field(),
               option(&answer, {.name = "answer",
                                .letter = 'a',
                                .help = "A candidate. Forms that count as one answer go together with | "
                                        "between them, as in \"doctor|physician\"."}),
               option(&versus, {.name = "versus",
                                .is_analysis = true,
                                .help = "Make a study of each other candidate's log₂ odds against this one, "
                                        "which is added if it is not among them."}),
               option(&list, {.name = "list",
                              .help = "Take each entry of this word list as a candidate: a built-in list's "
                                      "name, or a file."}),
               option(&articles, {.name = "articles", .help = "Also count each candidate after a and an."}),
               option(&exact, {.name = "exact",
                               .help = "Count each candidate only as it is typed, so not in another case, "
                                       "nor with or without a space before it."}),
               option(&premise, {.name = "premise",
                                 .help = "What stands in for the prompt in PMI's denominator. Unless you "
                                         "choose, the prompt's last two words."})} +
           within_fields() + why_fields() + study_fields() + sequel_fields();
  }

  [[nodiscard]] Fields view_fields(ViewOptions& view) const override {
    return {
        option(
            &view.rank_by,
            {.name = "rank_by",
             .choices = {"auto", "probability", "within", "token", "pmi"},
             .help = "Order the picture by probability, by the chance within the next tokens, by probability "
                     "per token, or "
                     "by domain-conditional PMI. auto takes the second if it is known, and else the first."}),
        per_field(view.per, AnswersDocument(),
                  "Give CSV in place of the picture, with a row for each of these. A .csv file has "
                  "answers unless you choose.")};
  }

  void prepare(const ViewOptions& view, Destination /*destination*/,
               std::span<const FieldMember> /*given*/) override {
    prepare_study(view);
    why = why || view.per == "influence";
  }
  std::unique_ptr<Document> run(RunContext& context) override;
};

[[nodiscard]] Operation answers_operation();

}  // namespace otherwords
