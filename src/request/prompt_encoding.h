#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/token.h"
#include "core/tokenizer.h"
#include "engine/model_plan.h"
#include "request/request.h"
#include "request/run_context.h"

namespace otherwords {

struct EncodedPrompt {
  std::vector<TokenId> ids;
  int start_tokens = 0;
  bool chat = false;
};

// Whether the request's `chat` puts this model's template to use. Warns or refuses where they do not agree.
[[nodiscard]] bool uses_chat(const ModelPlan& model, const Request& request, RunContext& context);

// The template's ids, with the prompt as the user's turn and the request's `system` and `prefill`.
[[nodiscard]] EncodedPrompt encode_as_chat(const std::string& prompt, const ModelPlan& model,
                                           const Request& request, RunContext& context);

// The ids that the model reads for a prompt, under the request's `chat`, `start` and the like. Never empty.
[[nodiscard]] EncodedPrompt encode_prompt(const std::string& prompt, const ModelPlan& model,
                                          const Request& request, RunContext& context);

// Tokenizing megabytes takes seconds, so a text that cannot possibly fit is refused by its size.
void refuse_hopeless(const std::string& text, const ModelInfo& model);

[[nodiscard]] TypedSpecials typed_specials(const Request& request);

// For a request with `prompt_token_ids`.
void refuse_chat_with_ids(const Request& request);

// Refuses a model to which no ids can be sent.
void require_token_ids(const ModelPlan& model);

// Refuses an id that the model lacks.
[[nodiscard]] std::vector<Token> tokens_of(std::span<const TokenId> ids, const ModelPlan& model);

}  // namespace otherwords
