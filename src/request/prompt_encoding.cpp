#include "request/prompt_encoding.h"

#include <fmt/format.h>

#include "request/start_token.h"

namespace otherwords {
namespace {

bool takes_only_text(const ModelPlan& model) {
  return model.info.reference.server && !model.info.reference.server->text.token_ids;
}

void warn_of_trailing_space(std::string_view text, std::string_view subject, RunContext& context) {
  if (!text.ends_with(' ')) return;
  context.warn(
      fmt::format("{} ends in a space. Most tokens carry their own leading space, so this makes the usual "
                  "next words unlikely; remove it unless that is what you are testing.",
                  subject));
}

}  // namespace

bool uses_chat(const ModelPlan& model, const Request& request, RunContext& context) {
  const std::string chat = request.text("chat");
  const std::string& id = model.info.reference.id;
  const bool has_template = model.tokenizer->has_chat_template();
  const bool has_chat_text = !request.text("system").empty() || !request.text("prefill").empty();
  if (chat == "on" && !has_template) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} has no chat template; set chat to auto or off, or choose a chat model.", id));
  }
  if (chat == "off" && has_chat_text) {
    throw Error(ErrorCode::bad_request,
                "A system text or a prefill needs the chat template; set chat to on.");
  }
  const bool takes_plain_text = !model.info.reference.server || model.info.reference.server->text.accepted;
  if (chat == "off" && has_template && takes_plain_text) {
    context.warn(
        fmt::format("{} has a chat template, which is not used; if it is a chat model, set chat to on.", id));
  }
  if (!has_template && has_chat_text && request.texts("model").size() == 1) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} has no chat template, so it cannot read a system text or a prefill; put them "
                            "in the prompt, or choose a chat model.",
                            id));
  }
  if (!has_template && has_chat_text) {
    context.warn(
        fmt::format("{} has no chat template, so it does not read the system text or the prefill.", id));
  }
  return chat != "off" && has_template;
}

EncodedPrompt encode_as_chat(const std::string& prompt, const ModelPlan& model, const Request& request,
                             RunContext& context) {
  ChatPrompt chat{.user = prompt, .prefill = request.text("prefill")};
  if (std::string reasoning = request.text("reasoning"); reasoning != "auto")
    chat.reasoning = std::move(reasoning);
  if (std::string system = request.text("system"); !system.empty()) chat.system = std::move(system);
  refuse_hopeless(chat.system.value_or("") + chat.user + chat.prefill, model.info);
  warn_of_trailing_space(chat.prefill, "The prefill", context);
  if (const std::string start = request.text("start"); start == "newline" || start == "none") {
    context.warn("A chat template decides how the text starts, so start has no effect on it.");
  }
  EncodedPrompt encoded{.ids = model.tokenizer->encode_chat(chat, typed_specials(request)), .chat = true};
  if (!encoded.ids.empty()) return encoded;
  throw Error(ErrorCode::bad_request,
              fmt::format("The chat template of {} gives nothing for this prompt; type one, or "
                          "set chat to off.",
                          model.info.reference.id));
}

void refuse_hopeless(const std::string& text, const ModelInfo& model) {
  constexpr std::size_t longest_token_bytes = 512;
  if (text.size() <= longest_token_bytes * model.context_tokens) return;
  throw Error(ErrorCode::too_large,
              fmt::format("A text is far longer than the {} tokens that {} can read; shorten it.",
                          model.context_tokens, model.reference.id));
}

TypedSpecials typed_specials(const Request& request) {
  return request.flag("special") ? TypedSpecials::as_tokens : TypedSpecials::as_text;
}

EncodedPrompt encode_prompt(const std::string& prompt, const ModelPlan& model, const Request& request,
                            RunContext& context) {
  const bool has_specials = request.flag("special");
  if (!has_specials || !opens_a_chat(prompt, model)) {
    if (uses_chat(model, request, context)) return encode_as_chat(prompt, model, request, context);
  } else if (!request.text("system").empty() || !request.text("prefill").empty()) {
    throw Error(ErrorCode::bad_request,
                "The prompt is a whole chat already, with its markers; type the system text and the prefill "
                "into it.");
  }
  refuse_hopeless(prompt, model.info);
  warn_of_trailing_space(prompt, "A prompt", context);
  const std::string start = request.text("start");
  const std::vector<TokenId> own = model.tokenizer->encode_prompt(prompt, typed_specials(request));

  EncodedPrompt encoded{.ids = start_ids_before(has_specials ? prompt : "", start, model)};
  if (encoded.ids.empty() && own.empty()) {
    if (start == "none") {
      throw Error(
          ErrorCode::bad_request,
          "The prompt is empty and start is none, so the model has nothing to read; type a prompt or set "
          "start to auto.");
    }
    encoded.ids = start_ids("auto", model);
    if (encoded.ids.empty()) {
      throw Error(ErrorCode::bad_request,
                  fmt::format("{} takes no start token; type a prompt, or set start to newline.",
                              model.info.reference.id));
    }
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

void refuse_chat_with_ids(const Request& request) {
  if (request.text("chat") != "on" && request.text("system").empty() && request.text("prefill").empty())
    return;
  throw Error(ErrorCode::bad_request,
              "Nothing is added to prompt_token_ids, so chat cannot apply; give text instead.");
}

void require_token_ids(const ModelPlan& model) {
  if (!takes_only_text(model)) return;
  throw Error(ErrorCode::unsupported,
              fmt::format("{} takes no token ids; give a text.", model.info.reference.id));
}

std::vector<Token> tokens_of(std::span<const TokenId> ids, const ModelPlan& model) {
  std::vector<Token> tokens;
  for (const TokenId id : ids) {
    if (model.info.vocabulary_size > 0 && id >= model.info.vocabulary_size) {
      throw Error(ErrorCode::bad_request,
                  fmt::format("The weights of {} have no token {}; use only tokens with ids below {}.",
                              model.info.reference.id, id, model.info.vocabulary_size));
    }
    tokens.push_back(model.tokenizer->token(id));
  }
  return tokens;
}

}  // namespace otherwords
