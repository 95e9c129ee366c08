#include "request/prompt_encoding.h"

#include <fmt/format.h>
#include <algorithm>

#include "text/pattern.h"

namespace otherwords {

namespace {

// A server does not show its template, and a model may have kept a marker as its EOS but lost the template.
bool is_turn_marker(std::string_view spelling, const ModelPlan& model) {
  thread_local const Pattern usual(
      R"((?i)im_start|im_end|turn|eo[tm]\b|eo[tm]_id|header|role|user|system|assistant|\|end\||\|start\||INST\])");
  return std::ranges::count(model.tokenizer->specials().turn_markers, spelling) > 0 ||
         usual.is_found_in(spelling);
}

std::string spelling_of(std::optional<TokenId> id, const ModelPlan& model) {
  return id ? model.tokenizer->token(*id).bytes : "";
}

}  // namespace

std::optional<TokenId> start_token(const ModelPlan& model) {
  const bool takes_ids = !model.info.reference.server || model.info.reference.server->text.token_ids;
  const SpecialTokens& specials = model.tokenizer->specials();
  std::vector<std::optional<TokenId>> declared{specials.bos, specials.eos};
  if (takes_ids)
    declared.insert(declared.end(), model.info.end_of_text.begin(), model.info.end_of_text.end());
  for (const std::optional<TokenId> id : declared) {
    if (id && !is_turn_marker(spelling_of(id, model), model)) return id;
  }
  if (!takes_ids) return std::nullopt;
  // Tuning for chat often declares markers in the place of the tokens that pretraining used.
  for (const char* usual :
       {"<|begin_of_text|>", "<|startoftext|>", "<bos>", "<|endoftext|>", "<|end_of_text|>", "<s>"}) {
    const std::vector<TokenId> ids = model.tokenizer->encode(usual, TypedSpecials::as_tokens);
    if (ids.size() == 1 && model.tokenizer->token(ids.front()).special) return ids.front();
  }
  return std::nullopt;
}

bool opens_a_chat(std::string_view text, const ModelPlan& model) {
  constexpr std::size_t longest_marker = 64;
  if (const std::string start = spelling_of(start_token(model), model); text.starts_with(start))
    text.remove_prefix(start.size());
  if (!text.starts_with('<') && !text.starts_with('[')) return false;
  const std::size_t end = text.substr(0, longest_marker).find(text.front() == '<' ? '>' : ']');
  if (end == std::string_view::npos || !is_turn_marker(text.substr(0, end + 1), model)) return false;
  // Markup such as <user> is not the model's own.
  return model.info.reference.server
             ? text.substr(0, end).find_first_of("|_") != std::string_view::npos
             : model.tokenizer->encode(text.substr(0, end + 1), TypedSpecials::as_tokens).size() == 1;
}

std::vector<TokenId> start_ids(const std::string& start, const ModelPlan& model) {
  if (start == "tokenizer") return model.tokenizer->specials().before_text;
  if (start == "newline") return model.tokenizer->encode("\n", TypedSpecials::as_text);
  if (const auto token = start == "auto" ? start_token(model) : std::nullopt) return {*token};
  return {};
}

std::vector<TokenId> start_ids_before(std::string_view text, const std::string& start,
                                      const ModelPlan& model) {
  if (start != "auto") return start_ids(start, model);
  if (const std::string own = spelling_of(start_token(model), model); !own.empty() && text.starts_with(own))
    return {};
  // Only a model that wants a token before every text has one before a chat.
  return start_ids(opens_a_chat(text, model) ? "tokenizer" : start, model);
}

namespace {

bool takes_only_text(const ModelPlan& model) {
  return model.info.reference.server && !model.info.reference.server->text.token_ids;
}

void warn_of_trailing_space(std::string_view text, std::string_view subject, std::string_view field,
                            RunContext& context) {
  if (!text.ends_with(' ')) return;
  context.warn(
      WarningCode::trailing_space, field,
      fmt::format("{} ends in a space. Most tokens carry their own leading space, so this makes the usual "
                  "next words unlikely; remove it unless that is what you are testing.",
                  subject));
}

}  // namespace

Error chat_switch_error(ErrorCode code, std::string message, const std::string& model, bool chat) {
  return Error({.code = code,
                .message = std::move(message),
                .field_name = "chat",
                .model = model,
                .choices = Choices{"chat", {{.value = chat ? "on" : "off"}}}});
}

bool uses_chat(const ModelPlan& model, const PromptOptions& request, RunContext& context) {
  if (model.info.source) return true;
  // Messages mean nothing without a template.
  const std::string chat = request.has_messages() ? "on" : request.chat;
  const std::string& id = model.info.reference.id;
  const bool has_template = model.tokenizer->has_chat_template();
  const bool has_chat_text = request.has_chat_text();
  if (request.has_messages() && !has_template) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} has no chat template, so it cannot read messages; write them into the "
                            "prompt, or choose a chat model.",
                            id),
                "messages");
  }
  if (chat == "on" && !has_template) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} has no chat template; set chat to auto or off, or choose a chat model.", id),
                "chat");
  }
  if (chat == "off" && has_chat_text) {
    throw chat_switch_error(ErrorCode::bad_request,
                            "A system text or a prefill needs the chat template; set chat to on.", id, true);
  }
  const bool takes_plain_text = !model.info.reference.server || model.info.reference.server->text.accepted;
  if (chat == "off" && has_template && takes_plain_text) {
    context.warn(
        WarningCode::unused_template, "chat",
        fmt::format("{} has a chat template, which is not used; if it is a chat model, set chat to on.", id));
  }
  if (!has_template && has_chat_text && request.model.size() == 1) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} has no chat template, so it cannot read a system text or a prefill; put them "
                            "in the prompt, or choose a chat model.",
                            id));
  }
  if (!has_template && has_chat_text) {
    context.warn(
        WarningCode::unread_chat_text, "system",
        fmt::format("{} has no chat template, so it does not read the system text or the prefill.", id));
  }
  return chat != "off" && has_template;
}

EncodedPrompt encode_as_chat(const std::string& prompt, const ChatFrame& frame, const ModelPlan& model,
                             const PromptOptions& request, RunContext& context) {
  ChatPrompt chat{.earlier = frame.messages, .user = prompt, .prefill = frame.prefill};
  if (std::string reasoning = request.reasoning; reasoning != "auto") chat.reasoning = std::move(reasoning);
  if (!frame.system.empty()) chat.system = frame.system;
  refuse_overlong(chat.contents() + chat.prefill, model.info);
  warn_of_trailing_space(chat.prefill, "The prefill", "prefill", context);
  if (const std::string& start = request.start; start == "newline" || start == "none") {
    context.warn(WarningCode::unused_option, "start",
                 "A chat template decides how the text starts, so start has no effect on it.");
  }
  EncodedPrompt encoded{.ids = model.tokenizer->encode_chat(chat, request.typed_specials()), .chat = true};
  if (!encoded.ids.empty()) return encoded;
  throw chat_switch_error(ErrorCode::bad_request,
                          fmt::format("The chat template of {} gives nothing for this prompt; type one, or "
                                      "set chat to off.",
                                      model.info.reference.id),
                          model.info.reference.id, false);
}

void refuse_overlong(const std::string& text, const ModelInfo& model) {
  constexpr std::size_t longest_token_bytes = 512;
  if (text.size() <= longest_token_bytes * model.context_tokens) return;
  throw Error(ErrorCode::too_large,
              fmt::format("A text is far longer than the {} tokens that {} can read; shorten it.",
                          model.context_tokens, model.reference.id));
}

EncodedPrompt encode_prompt(const std::string& prompt, const ChatFrame& frame, const ModelPlan& model,
                            const PromptOptions& request, RunContext& context) {
  const bool has_specials = request.special;
  if (!has_specials || !opens_a_chat(prompt, model)) {
    if (uses_chat(model, request, context)) return encode_as_chat(prompt, frame, model, request, context);
  } else if (request.has_chat_text()) {
    throw Error(ErrorCode::bad_request,
                "The prompt is a whole chat already, with its markers; type the system text and the prefill "
                "into it.",
                "system");
  }
  refuse_overlong(prompt, model.info);
  warn_of_trailing_space(prompt, "A prompt", "prompt", context);
  const std::string& start = request.start;
  const std::vector<TokenId> own = model.tokenizer->encode_prompt(prompt, request.typed_specials());

  EncodedPrompt encoded{.ids = start_ids_before(has_specials ? prompt : "", start, model)};
  if (encoded.ids.empty() && own.empty()) {
    if (start == "none") {
      throw Error(
          ErrorCode::bad_request,
          "The prompt is empty and start is none, so the model has nothing to read; type a prompt or set "
          "start to auto.",
          "start");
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
        WarningCode::omitted_end_token, "start",
        fmt::format("The tokenizer of {} would also put a token after the prompt; it is left out, so that "
                    "the text can go on.",
                    model.info.reference.id));
  }
  return encoded;
}

void refuse_chat_with_ids(const PromptOptions& request) {
  if (request.chat != "on" && !request.has_chat_text()) return;
  throw Error(ErrorCode::bad_request,
              "Nothing is added to prompt_token_ids, so chat cannot apply; give text instead.", "chat");
}

void require_token_ids(const ModelPlan& model) {
  if (!takes_only_text(model)) return;
  throw Error(ErrorCode::unsupported,
              fmt::format("{} takes no token ids; give a text.", model.info.reference.id),
              "prompt_token_ids");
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
