#include "ops/prompt_encoding.h"

#include <fmt/format.h>

namespace otherwords {
namespace {

TokenId start_token(const ModelPlan& model) {
  const SpecialTokens& specials = model.tokenizer->specials();
  if (specials.bos) return *specials.bos;
  if (specials.eos) return *specials.eos;
  if (!model.info.end_of_text.empty()) return model.info.end_of_text.front();
  throw Error(ErrorCode::bad_request,
              fmt::format("{} has no start token; set start to newline.", model.info.reference.id));
}

std::vector<TokenId> start_ids(const std::string& start, const ModelPlan& model) {
  if (start == "auto") return {start_token(model)};
  if (start == "tokenizer") return model.tokenizer->specials().before_text;
  if (start == "newline") return model.tokenizer->encode("\n", TypedSpecials::as_text);
  return {};
}

// Tokenizing megabytes takes seconds, so a text that cannot possibly fit is refused by its size.
void refuse_hopeless(const std::string& prompt, const ModelInfo& model) {
  constexpr std::size_t longest_token_bytes = 512;
  if (prompt.size() <= longest_token_bytes * model.context_tokens) return;
  throw Error(ErrorCode::too_large,
              fmt::format("The prompt is far longer than the {} tokens that {} can read; shorten it.",
                          model.context_tokens, model.reference.id));
}

}  // namespace

EncodedPrompt encode_prompt(const std::string& prompt, const ModelPlan& model, const Request& request,
                            RunContext& context) {
  refuse_hopeless(prompt, model.info);
  const std::string start = request.text("start");
  const std::vector<TokenId> own = model.tokenizer->encode(
      prompt, request.flag("special") ? TypedSpecials::as_tokens : TypedSpecials::as_text);

  EncodedPrompt encoded{.ids = start_ids(start, model)};
  if (encoded.ids.empty() && own.empty()) {
    if (start == "none") {
      throw Error(
          ErrorCode::bad_request,
          "The prompt is empty and start is none, so the model has nothing to read; type a prompt or set "
          "start to auto.");
    }
    encoded.ids = {start_token(model)};
  }
  encoded.start_tokens = static_cast<int>(encoded.ids.size());
  encoded.ids.insert(encoded.ids.end(), own.begin(), own.end());

  if (start == "tokenizer" && !model.tokenizer->specials().after_text.empty()) {
    context.warn(
        fmt::format("The tokenizer of {} would also put a token after the prompt; it is left out, so that "
                    "the text can go on.",
                    model.info.reference.id));
  }
  return encoded;
}

std::vector<Token> tokens_of(std::span<const TokenId> ids, const ModelPlan& model) {
  std::vector<Token> tokens;
  for (const TokenId id : ids) {
    if (id >= model.info.vocabulary_size) {
      throw Error(ErrorCode::bad_request,
                  fmt::format("The weights of {} have no token {}; use only tokens with ids below {}.",
                              model.info.reference.id, id, model.info.vocabulary_size));
    }
    tokens.push_back(model.tokenizer->token(id));
  }
  return tokens;
}

}  // namespace otherwords
