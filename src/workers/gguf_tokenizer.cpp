#include "workers/gguf_tokenizer.h"

#include <algorithm>
#include <utility>

#include "core/utf8.h"
#include "hub/chat_template.h"
#include "hub/disguised_chat.h"
#include "hub/folder_files.h"
#include "hub/temporary_folder.h"

namespace otherwords {
namespace {

std::vector<Token> read_tokens(const nlohmann::json& about) {
  std::vector<Token> tokens;
  for (const nlohmann::json& each : about.at("tokens")) {
    const auto bytes = each.get<std::vector<unsigned char>>();
    tokens.push_back({static_cast<TokenId>(tokens.size()), {bytes.begin(), bytes.end()}, bytes.empty()});
  }
  for (const std::size_t id : about.at("special_ids")) tokens.at(id).special = true;
  return tokens;
}

hub::ChatTemplate read_template(const nlohmann::json& about, std::span<const Token> tokens,
                                const std::string& model) {
  std::map<std::string, std::string> variables;
  for (const std::string role : {"bos", "eos"})
    if (!about.at(role).is_null()) variables[role + "_token"] = decode_lossily(tokens[about[role]].bytes);
  const hub::TemporaryFolder no_files;
  return {*hub::open_folder(model, no_files.path()), about.at("chat_template"), std::move(variables)};
}

class GgufTokenizer final : public Tokenizer {
 public:
  GgufTokenizer(std::shared_ptr<Worker> worker, const nlohmann::json& about, const std::string& model)
      : worker_(std::move(worker)),
        tokens_(read_tokens(about)),
        template_(read_template(about, tokens_, model)) {
    if (!about.at("bos").is_null()) specials_.bos = about["bos"];
    if (!about.at("eos").is_null()) specials_.eos = about["eos"];
    if (about.at("adds_bos") && specials_.bos) specials_.before_text = {*specials_.bos};
    for (const Token& each : tokens_)
      if (each.special && !each.bytes.empty() && !find_invalid_utf8(each.bytes))
        spellings_.push_back(each.bytes);
    find_turn_markers();
  }

  [[nodiscard]] std::vector<TokenId> encode(std::string_view text, TypedSpecials specials) const override {
    if (find_invalid_utf8(text))
      throw Error(ErrorCode::bad_request, "The text is not valid UTF-8; convert it to UTF-8 and try again.");
    if (text.empty()) return {};
    return worker_
        ->ask({{"do", "encode"}, {"text", text}, {"specials", specials == TypedSpecials::as_tokens}}, {})
        .at("ids");
  }

  // llama.cpp gives no places, but its tokens spell the text, apart from a space that it adds or strips.
  [[nodiscard]] EncodedText encode_with_spans(std::string_view text, TypedSpecials specials) const override {
    EncodedText encoded{.ids = encode(text, specials)};
    const auto is_inside_character = [&](std::size_t byte) {
      return byte < text.size() && (text[byte] & 0xC0) == 0x80;
    };
    std::size_t place = 0;
    for (const TokenId id : encoded.ids) {
      std::string_view bytes = tokens_[id].bytes;
      if (!text.substr(place).starts_with(bytes) && bytes.starts_with(' ')) bytes.remove_prefix(1);
      const std::size_t found = text.substr(place, bytes.size() + 16).find(bytes);
      std::size_t begin = place + (found == std::string_view::npos ? 0 : found);
      std::size_t end = place = std::min(begin + bytes.size(), text.size());
      while (begin > 0 && is_inside_character(begin)) --begin;
      while (is_inside_character(end)) ++end;
      encoded.byte_spans.emplace_back(begin, end);
      encoded.word_indices.push_back(static_cast<int>(encoded.word_indices.size()));
    }
    return encoded;
  }

  [[nodiscard]] bool has_chat_template() const override { return template_.exists(); }

  [[nodiscard]] std::vector<TokenId> encode_chat(const ChatPrompt& prompt,
                                                 TypedSpecials specials) const override {
    const std::time_t now = std::time(nullptr);
    const auto render = [&](const ChatPrompt& texts) { return template_.render(texts, now); };
    const std::string plain = render(prompt);
    if (specials == TypedSpecials::as_tokens) return encode(plain, specials);
    const hub::DisguisedChat chat(prompt, spellings_, render,
                                  [&](const std::string& text) { return specials_in(text).size(); });
    if (chat.text() == plain) return encode(plain, TypedSpecials::as_tokens);
    // llama.cpp encodes the text between special tokens piece by piece too.
    std::vector<TokenId> ids;
    std::string_view rest = chat.text();
    const auto add_text = [&](std::string_view text) {
      std::ranges::copy(encode(chat.reveal(text), specials), std::back_inserter(ids));
    };
    for (const TokenId id : specials_in(chat.text())) {
      const std::size_t at = rest.find(tokens_[id].bytes);
      add_text(rest.substr(0, at));
      ids.push_back(id);
      rest.remove_prefix(at + tokens_[id].bytes.size());
    }
    add_text(rest);
    return ids;
  }

  [[nodiscard]] Token token(TokenId id) const override {
    return id >= 0 && id < std::ssize(tokens_) ? tokens_[id] : Token{.id = id, .special = true};
  }
  [[nodiscard]] const SpecialTokens& specials() const override { return specials_; }

 private:
  // Those that the text spells, so not one that stands for an unknown character.
  [[nodiscard]] std::vector<TokenId> specials_in(std::string_view text) const {
    std::vector<TokenId> found;
    for (const TokenId id : encode(text, TypedSpecials::as_tokens)) {
      const Token& token = tokens_[id];
      const std::size_t at =
          token.special && !token.bytes.empty() ? text.find(token.bytes) : std::string_view::npos;
      if (at == std::string_view::npos) continue;
      found.push_back(id);
      text.remove_prefix(at + token.bytes.size());
    }
    return found;
  }

  void find_turn_markers() {
    std::string chat;
    try {
      if (has_chat_template()) chat = template_.render({.user = "a"}, std::time(nullptr));
    } catch (const Error&) {
      return;  // A broken template is reported to those who use it.
    }
    const std::vector<TokenId> found = specials_in(chat);
    // A BOS that only opens the chat frames no turn.
    for (std::size_t i = !found.empty() && found.front() == specials_.bos ? 1 : 0; i < found.size(); ++i)
      specials_.turn_markers.push_back(tokens_[found[i]].bytes);
  }

  std::shared_ptr<Worker> worker_;
  std::vector<Token> tokens_;
  hub::ChatTemplate template_;
  SpecialTokens specials_;
  std::vector<std::string> spellings_;
};

}  // namespace

std::shared_ptr<const Tokenizer> make_gguf_tokenizer(std::shared_ptr<Worker> worker,
                                                     const nlohmann::json& about, const std::string& model) {
  return std::make_shared<GgufTokenizer>(std::move(worker), about, model);
}

}  // namespace otherwords
