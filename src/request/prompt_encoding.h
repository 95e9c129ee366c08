#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/token.h"
#include "core/tokenizer.h"
#include "engine/model_plan.h"
#include "request/document.h"
#include "request/prompt_options.h"
#include "request/run_context.h"

// What goes before a text that no chat template frames.
namespace otherwords {

// The token that begins a document, which is never the marker of a chat turn. None if the model shows none,
// as on a server that adds its own to a text.
[[nodiscard]] std::optional<TokenId> start_token(const ModelPlan& model);

// Whether a text whose special tokens are read as such opens with a chat turn's marker.
[[nodiscard]] bool opens_a_chat(std::string_view text, const ModelPlan& model);

// For a value of `start`.
[[nodiscard]] std::vector<TokenId> start_ids(const std::string& start, const ModelPlan& model);

// The same, for a text whose special tokens are read as such, and which may so have a start of its own.
[[nodiscard]] std::vector<TokenId> start_ids_before(std::string_view text, const std::string& start,
                                                    const ModelPlan& model);

struct EncodedPrompt {
  std::vector<TokenId> ids;
  int start_tokens = 0;
  bool chat = false;
};

// For a refusal that the other value of `chat` would lift.
[[nodiscard]] Error chat_switch_error(ErrorCode code, std::string message, const std::string& model,
                                      bool chat);

// Whether the request's `chat` puts this model's template to use. Warns or refuses where they do not agree.
[[nodiscard]] bool uses_chat(const ModelPlan& model, const PromptOptions& request, RunContext& context);

// The template's ids, with the prompt as the user's last turn.
[[nodiscard]] EncodedPrompt encode_as_chat(const std::string& prompt, const ChatFrame& frame,
                                           const ModelPlan& model, const PromptOptions& request,
                                           RunContext& context);

// The ids that the model reads for a prompt, under the request's `chat`, `start` and the like. Never empty.
[[nodiscard]] EncodedPrompt encode_prompt(const std::string& prompt, const ChatFrame& frame,
                                          const ModelPlan& model, const PromptOptions& request,
                                          RunContext& context);

// Tokenizing megabytes takes seconds, so a text that cannot possibly fit is refused by its size.
void refuse_overlong(const std::string& text, const ModelInfo& model);

// For a request with `prompt_token_ids`.
void refuse_chat_with_ids(const PromptOptions& request);

// Refuses a model to which no ids can be sent.
void require_token_ids(const ModelPlan& model);

// Refuses an id that the model lacks.
[[nodiscard]] std::vector<Token> tokens_of(std::span<const TokenId> ids, const ModelPlan& model);

}  // namespace otherwords
