#include "request/start_token.h"

#include <algorithm>
#include <regex>

namespace otherwords {
namespace {

// A server does not show its template, and a model may have kept a marker as its EOS but lost the template.
bool is_turn_marker(std::string_view spelling, const ModelPlan& model) {
  static const std::regex usual(
      R"(im_start|im_end|turn|eo[tm]\b|eo[tm]_id|header|role|user|system|assistant|\|end\||\|start\||INST\])",
      std::regex::icase);
  return std::ranges::count(model.tokenizer->specials().turn_markers, spelling) > 0 ||
         std::regex_search(spelling.begin(), spelling.end(), usual);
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

}  // namespace otherwords
