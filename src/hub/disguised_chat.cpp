#include "hub/disguised_chat.h"

#include <algorithm>
#include <bit>
#include <set>

#include "core/error.h"

namespace otherwords::hub {
namespace {

// `text` is valid UTF-8.
std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  for (std::size_t at = 0; at < text.size(); at += characters.back().size()) {
    characters.push_back(text.substr(at, std::max(1, std::countl_one(static_cast<unsigned char>(text[at])))));
  }
  return characters;
}

// The first and the last character, past any spaces: a template must still be able to trim those.
std::vector<std::string> edges_of(std::string_view spelling) {
  std::vector<std::string_view> characters = characters_of(spelling);
  std::erase_if(characters,
                [](std::string_view character) { return static_cast<unsigned char>(character[0]) <= ' '; });
  if (characters.empty()) return {};
  return {std::string(characters.front()), std::string(characters.back())};
}

// For a code point of four bytes.
std::string to_utf8(char32_t code) {
  const auto tail = [&](unsigned shift) { return static_cast<char>(0x80U | ((code >> shift) & 0x3fU)); };
  return {static_cast<char>(0xf0U | (code >> 18U)), tail(12), tail(6), tail(0)};
}

Error inseparable_error() {
  return {ErrorCode::bad_request,
          "The chat template's special tokens cannot be told from this text; remove what looks like a "
          "special token from it, or let typed special tokens count as tokens."};
}

// One for each edge of a special token, from the last two planes of Unicode, and none of them in `taken`.
auto choose_stand_ins(const std::vector<std::string>& spellings, std::string_view taken) {
  std::set<std::string_view> used;
  for (std::size_t at = 0; at < taken.size(); ++at) {
    if (static_cast<unsigned char>(taken[at]) >= 0xf3) used.insert(taken.substr(at, 4));
  }
  std::map<std::string, std::string, std::less<>> stand_ins;
  char32_t code = 0xf0000;
  for (const std::string& spelling : spellings) {
    for (const std::string& edge : edges_of(spelling)) {
      if (stand_ins.contains(edge)) continue;
      while (used.contains(to_utf8(code))) ++code;
      if (code > 0x10ffff) throw inseparable_error();
      stand_ins[edge] = to_utf8(code++);
    }
  }
  return stand_ins;
}

std::string swap_characters(std::string_view text, const auto& swaps) {
  std::string swapped;
  for (const std::string_view character : characters_of(text)) {
    const auto swap = swaps.find(character);
    swapped += swap == swaps.end() ? character : swap->second;
  }
  return swapped;
}

std::string with_replaced(std::string_view text, const std::string& from, const std::string& to) {
  std::string replaced;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

}  // namespace

DisguisedChat::DisguisedChat(const ChatPrompt& prompt, const std::vector<std::string>& special_spellings,
                             const Render& render, const CountSpecials& count_specials) {
  const std::string truth = render(prompt);
  const Swaps stand_ins = choose_stand_ins(special_spellings, truth + prompt.contents());
  for (const auto& [original, stand_in] : stand_ins) originals_[stand_in] = original;
  const auto render_with = [&](const auto& disguise) {
    ChatPrompt disguised = prompt;
    if (prompt.system) disguised.system = disguise(*prompt.system);
    for (ChatTurn& turn : disguised.earlier) turn.content = disguise(turn.content);
    disguised.user = disguise(prompt.user);
    disguised.prefill = swap_characters(prompt.prefill, stand_ins);
    return render(disguised);
  };

  text_ = render_with([&](const std::string& text) { return swap_characters(text, stand_ins); });
  if (reveal(text_) == truth) return;

  // The template looks for something like `</think>` in a message, so only whole special tokens can be
  // disguised. Its edits might then put one together, which the count would show.
  const std::size_t own_count = count_specials(text_);
  text_ = render_with([&](std::string text) {
    for (const std::string& spelling : special_spellings) {
      if (text.find(spelling) == std::string::npos) continue;
      text = with_replaced(text, spelling, swap_characters(spelling, stand_ins));
    }
    return text;
  });
  if (reveal(text_) != truth || count_specials(text_) > own_count) throw inseparable_error();
}

std::string DisguisedChat::reveal(std::string_view part) const { return swap_characters(part, originals_); }

}  // namespace otherwords::hub
