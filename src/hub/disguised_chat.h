#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/tokenizer.h"

namespace otherwords::hub {

// A rendered chat in which only the template spells special tokens.
//
// A template may trim, cut or rewrite a message, so the user's text cannot be found by searching for it or
// by putting marks around it. Instead, its characters that begin or end a special token are swapped for
// private-use characters that occur nowhere else. Swapping them back always gives the true rendering.
class DisguisedChat {
 public:
  using Render = std::function<std::string(const ChatPrompt&)>;
  using CountSpecials = std::function<std::size_t(const std::string&)>;

  // An Error if the template treats the disguised text so differently that the two cannot be told apart.
  DisguisedChat(const ChatPrompt& prompt, const std::vector<std::string>& special_spellings,
                const Render& render, const CountSpecials& count_specials);

  [[nodiscard]] const std::string& text() const { return text_; }
  // A part of `text()`, as the template really wrote it.
  [[nodiscard]] std::string reveal(std::string_view part) const;

 private:
  using Swaps = std::map<std::string, std::string, std::less<>>;

  Swaps originals_;
  std::string text_;
};

}  // namespace otherwords::hub
