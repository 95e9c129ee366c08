#include "remote/server_vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace otherwords::remote {
namespace {

bool is_special_spelling(std::string_view bytes) {
  const bool barred = (bytes.starts_with("<|") && bytes.ends_with("|>")) ||
                      (bytes.starts_with("<｜") && bytes.ends_with("｜>"));
  return (barred && bytes.find('>') == bytes.size() - 1) || bytes == "<s>" || bytes == "<bos>" ||
         bytes == "<start_of_turn>" || std::ranges::count(end_markers(), bytes) > 0;
}

}  // namespace

std::span<const std::string_view> end_markers() {
  static constexpr std::array<std::string_view, 15> markers{"<|endoftext|>",
                                                            "<|end_of_text|>",
                                                            "</s>",
                                                            "<eos>",
                                                            "<｜end▁of▁sentence｜>",
                                                            "<|im_end|>",
                                                            "<|eot_id|>",
                                                            "<end_of_turn>",
                                                            "<|eom_id|>",
                                                            "<|end|>",
                                                            "<|return|>",
                                                            "<turn|>",
                                                            "<|eot|>",
                                                            "<|END_OF_TURN_TOKEN|>",
                                                            "[|endofturn|]"};
  return markers;
}

bool has_special_spelling(std::string_view text) {
  constexpr std::size_t longest = 40;
  for (std::size_t open = text.find('<'); open != std::string_view::npos; open = text.find('<', open + 1)) {
    const std::string_view near = text.substr(open, longest);
    if (is_special_spelling(near.substr(0, near.find('>') + 1))) return true;
  }
  return false;
}

void ServerVocabulary::calibrate(TokenId spaced) {
  const std::string alone = dialect_->detokenize({&spaced, 1});
  if (alone.starts_with(' ')) return;
  anchor_ = {spaced};
  anchor_text_ = alone;
}

void ServerVocabulary::learn(std::span<const WireToken> tokens) {
  std::set<TokenId> wanted;
  for (const WireToken& wire : tokens) {
    if (!wire.id) continue;
    if (*wire.id < 0 || is_stand_in(*wire.id))
      throw dialect_->connection().wrong_reply("has an impossible token id");
    // Special tokens come with no bytes.
    if (wire.bytes && !wire.bytes->empty()) {
      bytes_[*wire.id] = *wire.bytes;
    } else if (wire.decoded_alone && !wire.decoded_alone->empty() && anchor_.empty()) {
      bytes_.emplace(*wire.id, *wire.decoded_alone);
    }
    wanted.insert(*wire.id);
  }
  std::erase_if(wanted, [&](TokenId id) { return bytes_.contains(id); });
  const std::vector<TokenId> ids(wanted.begin(), wanted.end());
  if (ids.empty()) return;
  std::vector<std::string> texts(ids.size());
  dialect_->connection().in_parallel(
      ids.size(),
      [&](std::size_t i) {
        std::vector<TokenId> pair = anchor_;
        pair.push_back(ids[i]);
        texts[i] = dialect_->detokenize(pair);
        if (texts[i].starts_with(anchor_text_)) texts[i].erase(0, anchor_text_.size());
      },
      [&](std::size_t i) { bytes_[ids[i]] = texts[i]; });
}

Token ServerVocabulary::token(const WireToken& wire, int occurrence) {
  if (!wire.id) return token(stand_in(wire.bytes.value_or(""), occurrence));
  learn({&wire, 1});
  return token(*wire.id);
}

Token ServerVocabulary::token(TokenId id) {
  if (!bytes_.contains(id)) {
    if (is_stand_in(id))
      throw Error(ErrorCode::bad_request, fmt::format("No model has a token {}; check the ids.", id));
    learn(std::array{WireToken{.id = id}});
  }
  const std::string& bytes = bytes_.at(id);
  return {id, bytes, is_special_spelling(bytes) || specials_.contains(id)};
}

TokenId ServerVocabulary::intern(const std::string& key, const std::string& bytes) {
  if (const auto known = stand_ins_.find(key); known != stand_ins_.end()) return known->second;
  std::uint32_t hash = 2166136261U;  // FNV-1a.
  for (const unsigned char byte : key) hash = (hash ^ byte) * 16777619U;
  const auto id_of = [&] { return first_stand_in + static_cast<TokenId>(hash % first_stand_in); };
  while (bytes_.contains(id_of())) ++hash;
  bytes_[id_of()] = bytes;
  return stand_ins_[key] = id_of();
}

TokenId ServerVocabulary::stand_in(const std::string& bytes, int occurrence) {
  return intern(fmt::format("{} {}", occurrence, bytes), bytes);
}

TokenId ServerVocabulary::stand_in(const ChatPrompt& chat) {
  const std::string system = chat.system.value_or("");
  // No text has the byte that parts the turns.
  std::string key = fmt::format("chat{} {} {}", chat.reasoning, system.size(), system);
  for (const auto& [role, content] : chat.earlier) key += fmt::format("\xFF{}\xFF{}\xFF", role, content);
  const TokenId id = intern(key + chat.user, chat.user + "\n");
  chats_[id] = chat.without_prefill();
  return id;
}

WirePrompt ServerVocabulary::prompt_for(std::span<const TokenId> ids) {
  if (std::ranges::none_of(ids, is_stand_in)) return {.ids = {ids.begin(), ids.end()}};
  WirePrompt prompt;
  if (const auto chat = chats_.find(ids.front()); chat != chats_.end()) prompt.chat = chat->second;
  std::string& text = prompt.chat ? prompt.chat->prefill : prompt.text;
  for (const TokenId id : ids.subspan(prompt.chat ? 1 : 0)) text += token(id).bytes;
  return prompt;
}

}  // namespace otherwords::remote
