#include "hub/bridged_tokenizer.h"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <random>
#include <shared_mutex>
#include <utility>

#include "hub/disguised_chat.h"
#include "hub/names.h"

namespace otherwords::hub {
namespace {

using nlohmann::json;
using Ids = std::vector<TokenId>;

// Throws std::invalid_argument unless it is UTF-8.
rust::Str checked(std::string_view text) {
  return text.empty() ? rust::Str() : rust::Str(text.data(), text.size());
}

Ids to_ids(const rust::Vec<std::uint32_t>& ids) { return {ids.data(), ids.data() + ids.size()}; }

// Random, so that no text spells it, even after a normalizer has been at work. The ids do not depend on it.
std::string unguessable_name() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

class BridgedTokenizer final : public Tokenizer {
 public:
  explicit BridgedTokenizer(TokenizerParts parts) : parts_(std::move(parts)) {
    if (!has_chat_template()) return;
    const json added = json::parse(std::string(parts_.backend->parts_json())).at("added_tokens");
    for (const auto& entry : added.items()) {
      if (entry.value().at("special") != true) continue;
      special_tokens_.emplace(std::stoul(entry.key()), entry.value());
      special_spellings_.push_back(entry.value().at("content"));
    }
    find_turn_markers();
  }

  [[nodiscard]] Ids encode(std::string_view text, TypedSpecials specials) const override {
    if (text.empty()) return {};
    return to_ids(with_backend(specials, [&](auto& backend) { return backend.encode(checked(text)); }));
  }

  [[nodiscard]] EncodedText encode_with_spans(std::string_view text, TypedSpecials specials) const override {
    EncodedText encoded;
    if (text.empty()) return encoded;
    for (const bridge::Located& token :
         with_backend(specials, [&](auto& backend) { return backend.encode_located(checked(text)); })) {
      encoded.ids.push_back(static_cast<TokenId>(token.id));
      encoded.byte_spans.emplace_back(token.begin, token.end);
      encoded.word_indices.push_back(static_cast<int>(token.word));
    }
    return encoded;
  }

  [[nodiscard]] bool has_chat_template() const override { return parts_.chat_template.exists(); }

  [[nodiscard]] Ids encode_chat(const ChatPrompt& prompt, TypedSpecials specials) const override {
    with_backend(specials, [&](auto&) {
      for (const ChatTurn& turn : prompt.turns()) checked(turn.content);
      checked(prompt.prefill);
    });
    // One moment for every rendering, so that they can be compared.
    const std::time_t now = std::time(nullptr);
    const auto render = [&](const ChatPrompt& texts) { return parts_.chat_template.render(texts, now); };
    if (specials == TypedSpecials::as_tokens) return encode(render(prompt), specials);
    const auto count = [&](const std::string& text) { return find_specials(text).size(); };
    return encode_disguised(DisguisedChat(prompt, special_spellings_, render, count));
  }

  [[nodiscard]] Token token(TokenId id) const override {
    const std::shared_lock lock(mutex_);
    const bridge::Entry entry = parts_.backend->entry(static_cast<std::uint32_t>(id));
    const std::string spelling(entry.spelling);
    if (entry.special) return {.id = id, .bytes = spelling, .special = true};
    if (entry.in_model) return {.id = id, .bytes = parts_.spelling.bytes_of(spelling)};
    if (entry.added) return {.id = id, .bytes = parts_.spelling.bytes_of_added(spelling)};
    return {.id = id, .special = true};
  }

  [[nodiscard]] const SpecialTokens& specials() const override { return parts_.specials; }

 private:
  template <typename Work>
  std::invoke_result_t<Work, bridge::Tokenizer&> with_backend(TypedSpecials specials, Work work) const {
    try {
      const std::unique_lock lock(mutex_);
      parts_.backend->set_specials_as_text(specials == TypedSpecials::as_text);
      return work(*parts_.backend);
    } catch (const std::invalid_argument&) {
      throw Error(ErrorCode::bad_request, "The text is not valid UTF-8; convert it to UTF-8 and try again.");
    } catch (const rust::Error& error) {
      throw Error(ErrorCode::failed,
                  fmt::format("The tokenizer of '{}' failed on this text ({}); try another text or model.",
                              parts_.model, excerpt(error.what())));
    }
  }

  // The special tokens that `text` spells letter for letter, without the spaces that they swallow. That
  // leaves out an unknown-word token, and what only a normalizer made of other characters.
  [[nodiscard]] std::vector<bridge::Located> find_specials(std::string_view text) const {
    std::vector<bridge::Located> found;
    for (const bridge::Located& token : with_backend(TypedSpecials::as_tokens, [&](auto& backend) {
           return backend.encode_located(checked(text));
         })) {
      const auto special = special_tokens_.find(token.id);
      if (special == special_tokens_.end()) continue;
      const auto& spelling = special->second.at("content").get_ref<const std::string&>();
      const std::size_t at = text.substr(0, token.end).find(spelling, token.begin);
      if (at != std::string_view::npos)
        found.push_back({.id = token.id, .begin = at, .end = at + spelling.size()});
    }
    return found;
  }

  void find_turn_markers() {
    std::string chat;
    try {
      chat = parts_.chat_template.render({.user = "a"}, std::time(nullptr));
    } catch (const Error&) {
      return;  // A broken template is reported to those who use it.
    }
    const std::vector<bridge::Located> found = find_specials(chat);
    for (const bridge::Located& token : found) {
      // A BOS that only opens the chat frames no turn.
      if (token.begin > 0 || static_cast<TokenId>(token.id) != parts_.specials.bos)
        parts_.specials.turn_markers.push_back(chat.substr(token.begin, token.end - token.begin));
    }
  }

  // The crate reads special tokens everywhere or nowhere, and pieces encoded one by one would each begin
  // like a new text. So they are read nowhere, and the template's own are replaced by aliases: ordinary added
  // tokens with the same flags.
  [[nodiscard]] Ids encode_disguised(const DisguisedChat& chat) const {
    const std::string_view disguised = chat.text();
    const std::string name = unguessable_name();
    std::string text;
    json aliases = json::array();
    std::vector<std::uint32_t> ids;
    std::size_t done = 0;
    for (const bridge::Located& token : find_specials(disguised)) {
      json alias = special_tokens_.at(token.id);
      const std::string spelling = fmt::format("<{}:{}>", name, token.id);
      alias.update({{"content", spelling}, {"special", false}});
      aliases.push_back(alias);
      ids.push_back(token.id);
      text += chat.reveal(disguised.substr(done, token.begin - done)) + spelling;
      done = token.end;
    }
    text += chat.reveal(disguised.substr(done));
    if (text.empty()) return {};
    return to_ids(with_backend(TypedSpecials::as_text, [&](auto& backend) {
      return backend.encode_with_aliases(text, aliases.dump(), {ids.data(), ids.size()});
    }));
  }

  // The crate takes the treatment of typed specials as state, not as an argument.
  mutable std::shared_mutex mutex_;
  mutable TokenizerParts parts_;
  // Only for chat.
  std::map<std::uint32_t, json> special_tokens_;
  std::vector<std::string> special_spellings_;
};

}  // namespace

std::unique_ptr<Tokenizer> make_bridged_tokenizer(TokenizerParts parts) {
  return std::make_unique<BridgedTokenizer>(std::move(parts));
}

}  // namespace otherwords::hub
