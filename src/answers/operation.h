#pragma once

#include <optional>
#include <string>
#include <vector>

#include "answers/document.h"
#include "request/earlier.h"
#include "request/request.h"
#include "request/study_options.h"

namespace otherwords {

struct AnswersRequest final : Request, Prompts, StudyOptions, Sequel {
  std::vector<std::string> answer;
  std::string versus;
  std::vector<GivenList> list;
  bool articles = false;
  bool exact = false;
  std::optional<std::string> premise;

  AnswersRequest() { reasoning = "off"; }

  Fields fields() override {
    return prompt_fields() +
           Fields{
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
           study_fields() + sequel_fields();
  }

  [[nodiscard]] Fields view_fields(ViewOptions& view) const override {
    return {option(&view.rank_by, {.name = "rank_by",
                                   .choices = {"probability", "token", "pmi"},
                                   .help = "Order the picture by probability, by probability per token, or "
                                           "by domain-conditional PMI."}),
            per_field(view.per, AnswersDocument(),
                      "Give CSV in place of the picture, with a row for each of these. A .csv file has "
                      "answers unless you choose.")};
  }

  void prepare(const ViewOptions& view, Destination /*destination*/,
               std::span<const FieldMember> /*given*/) override {
    prepare_study(view);
  }
  std::unique_ptr<Document> run(RunContext& context) override;
};

[[nodiscard]] Operation answers_operation();

}  // namespace otherwords
