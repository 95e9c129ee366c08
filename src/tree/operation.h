#pragma once

#include <optional>
#include <string>
#include <vector>

#include "request/earlier.h"
#include "request/limits.h"
#include "request/request.h"
#include "request/word_embeddings.h"
#include "tree/document.h"

namespace otherwords {

struct TreeEdit {
  std::string action = "grow";
  int condition = 0;
  std::vector<TokenId> path;
  std::vector<std::string> path_texts;
  std::string text;
  std::vector<TokenId> token_ids;
  std::optional<int> length;
  std::optional<int> beams;

  Fields fields() {
    return {option(&action, {.name = "action",
                             .choices = {"grow", "force", "remove", "restart"},
                             .help = "Search on from the node; add given tokens after it; remove it with all "
                                     "that follows; or keep only the path to it and search on."}),
            option(&condition, {.name = "condition",
                                .minimum = 0,
                                .maximum = limits::conditions - 1,
                                .help = "The tree's index."}),
            option(&path, {.name = "path",
                           .type = FieldType::token_ids,
                           .help = "The tokens from the root to the node."}),
            option(&path_texts, {.name = "path_texts",
                                 .help = "Their texts, in place of a path, where a server gives no ids."}),
            option(&text, {.name = "text", .help = "To force: the text, with any space before it."}),
            option(&token_ids, {.name = "token_ids",
                                .type = FieldType::token_ids,
                                .help = "To force: tokens, in place of a text."}),
            option(&length, {.name = "length",
                             .minimum = 0,
                             .maximum = limits::new_tokens,
                             .help = "How many tokens to search on for. Unless you choose, the tree's "
                                     "length, or none after forcing."}),
            option(&beams, {.name = "beams",
                            .minimum = 1,
                            .maximum = limits::beams,
                            .help = "That search's width. Unless you choose, the tree's."})};
  }
};

inline constexpr const char* usual_classifier = "cardiffnlp/twitter-roberta-base-sentiment-latest";

struct TreeRequest final : Request, Prompts, Sequel {
  int beams = 3;
  std::vector<int> length{20};
  double length_penalty = 1;
  std::string early_stopping = "false";
  int no_repeat_ngram = 0;
  int top = 10;
  std::vector<GivenList> list;
  std::vector<JsonText> edit;
  bool keywords = false;
  std::string embedder = usual_embedder;
  bool sentiment = false;
  std::string sentiment_model = usual_classifier;
  bool sentiment_prompt = false;
  bool sentiment_words = false;
  double neutral_band = 0.9;

  // Those that decide the search. The others apply to a finished tree.
  Fields search_fields() {
    return prompt_fields() +
           Fields{
               engine_field(runs_on),
               device_field(runs_on),
               max_requests_field(),
               option(&beams,
                      {.name = "beams",
                       .letter = 'k',
                       .minimum = 1,
                       .maximum = limits::beams,
                       .help = "How many hypotheses the search keeps at each step. One is greedy search."}),
               option(&length, {.name = "length",
                                .letter = 'n',
                                .minimum = 1,
                                .maximum = limits::new_tokens,
                                .help = "The most new tokens; give several to compare them."}),
               option(&length_penalty,
                      {.name = "length_penalty",
                       .minimum = -10,
                       .maximum = 10,
                       .help = "A finished beam scores its log-probability over its new tokens to this "
                               "power. 0 is neutral, and more favours longer beams."}),
               option(
                   &early_stopping,
                   {.name = "early_stopping",
                    .choices = {"false", "true", "never"},
                    .help = "Once enough beams have finished, the search ends: when a better one is unlikely "
                            "(false), at once (true), or when a better one is impossible (never)."}),
               option(&no_repeat_ngram, {.name = "no_repeat_ngram",
                                         .minimum = 0,
                                         .maximum = limits::new_tokens,
                                         .help = "Forbid any run of this many tokens to occur twice, "
                                                 "counting the prompt. 0 allows repeats."}),
               option(&top, {.name = "top",
                             .minimum = 0,
                             .maximum = 100,
                             .help = "How many alternatives to record for each token."})};
  }

  Fields fields() override {
    return search_fields() +
           Fields{
               option(&list, {.name = "list",
                              .help = "Find the entries of this word list in the branches, and give their "
                                      "coverage: a built-in list's name, or a file."}),
               option(
                   &edit,
                   {.name = "edit",
                    .members = default_fields<TreeEdit>,
                    .help =
                        R"(A change to the finished tree, as a JSON object such as {"action": "force", "text": " swim", "length": 5}. Edits apply in order.)"}),
               option(&keywords, {.name = "keywords",
                                  .help = "Record where each content word lies on a plane of meanings, which "
                                          "the page turns into colours."}),
               option(&embedder, {.name = "embedder",
                                  .help = "The sentence-transformers model that places keywords when the "
                                          "trees' models differ."}),
               option(&sentiment,
                      {.name = "sentiment",
                       .help = "Classify the text of each branch as negative, neutral or positive."}),
               option(&sentiment_model, {.name = "sentiment_model", .help = "The classifier."}),
               option(&sentiment_prompt,
                      {.name = "sentiment_prompt", .help = "Let the classifier read the prompt too."}),
               option(
                   &sentiment_words,
                   {.name = "sentiment_words",
                    .help =
                        "Also classify the text up to the end of each word, to show where a branch turns."}),
               option(&neutral_band,
                      {.name = "neutral_band",
                       .minimum = 0,
                       .maximum = 1,
                       .help = "With a classifier that has no neutral class, a branch is neutral if its "
                               "positive and negative probabilities differ by less than this."})} +
           sequel_fields();
  }

  [[nodiscard]] Fields view_fields(ViewOptions& view) const override {
    return {per_field(view.per, TreeDocument(),
                      "Give CSV in place of the picture, with a row for each node, each match of a list, or "
                      "each branch rank's coverage. A .csv file has nodes unless you choose.")};
  }

  void prepare(const ViewOptions& view, Destination destination, std::span<const FieldMember> given) override;
  std::unique_ptr<Document> run(RunContext& context) override;

  [[nodiscard]] std::vector<TreeEdit> edits() const;
};

[[nodiscard]] Operation tree_operation();

}  // namespace otherwords
