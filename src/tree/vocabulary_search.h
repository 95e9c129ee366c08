#pragma once

#include <string>
#include <vector>

#include "core/token.h"
#include "request/field.h"
#include "request/prompt_options.h"
#include "request/run_context.h"

namespace otherwords {

struct VocabularyRequest {
  std::string model = PromptOptions().model.front();
  std::vector<TokenId> prompt_token_ids;
  std::string search;
  int top = 20;
  EngineChoice runs_on;

  Fields fields() {
    return {
        option(&model, {.name = "model", .help = "As in a tree's request."}),
        option(&prompt_token_ids, {.name = "prompt_token_ids",
                                   .type = FieldType::token_ids,
                                   .help = "All that the model has read."}),
        option(&search, {.name = "search",
                         .help = "Keep the tokens that have this text in them, whatever its letter case."}),
        option(&top, {.name = "top", .minimum = 1, .maximum = 1000, .help = "How many to give."}),
        engine_field(runs_on),
        device_field(runs_on)};
  }
};

struct RankedToken : ScoredToken {
  std::size_t rank = 0;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it is never called through its base.
  void visit_fields(FieldVisitor& field) {
    field.record("RankedToken", "A possible next token.");
    ScoredToken::visit_fields(field);
    field("rank", rank);
  }
};

struct VocabularyReply {
  std::size_t searched = 0;
  int matches = 0;
  std::vector<RankedToken> tokens;

  void visit_fields(FieldVisitor& field) {
    field.record("VocabularyReply");
    field("searched", searched,
          "How many tokens were searched: the whole vocabulary, or as many of the likeliest as a server "
          "gives.");
    field("matches", matches, "How many tokens have the text in them.");
    field("tokens", tokens, "The likeliest of those.");
  }
};

// The likeliest next tokens that have the request's `search` in them.
[[nodiscard]] VocabularyReply search_vocabulary(const VocabularyRequest& request, RunContext& context);

}  // namespace otherwords
