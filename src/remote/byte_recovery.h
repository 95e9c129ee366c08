#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "remote/dialect.h"
#include "remote/piece_alignment.h"

namespace otherwords::remote {

// Finds the bytes of a token that is a part of a character, which a server decodes to U+FFFD. Between
// single bytes that make its characters whole, it decodes without loss.
class ByteRecovery {
 public:
  // Like `decode(ids)`, with the last token's true bytes where they can be found.
  template <class Decode>
  [[nodiscard]] std::string spell(std::span<const TokenId> ids, Dialect& dialect, const Decode& decode) {
    std::string text = decode(ids);
    if (!is_lossy(text)) return text;
    std::call_once(searched_, [&] { find_fillers(dialect, decode); });
    if (!fillers_) return text;
    const std::string start = ids.size() > 1 ? decode(ids.first(ids.size() - 1)) : "";
    const bool may_begin_inside = text.starts_with(start + "\uFFFD");
    for (int before = 0; before <= (may_begin_inside ? 3 : 0); ++before) {
      for (const auto& [after, filler] : endings) {
        if (after > 0 && !text.ends_with("\uFFFD")) break;
        std::vector<TokenId> padded(before, fillers_->at(high));
        if (before > 0) padded.front() = fillers_->at(lead);
        padded.push_back(ids.back());
        padded.insert(padded.end(), after, fillers_->at(filler));
        const std::string whole = decode(padded);
        if (!is_lossy(whole) && std::ssize(whole) > before + after)
          return start + whole.substr(before, whole.size() - before - after);
      }
    }
    return text;
  }

 private:
  // Places in a rare character. Some first bytes of UTF-8 need a low byte after them, and some a high one.
  static constexpr int lead = 0;
  static constexpr int low = 1;
  static constexpr int high = 2;
  static constexpr std::array<std::pair<int, int>, 6> endings{
      {{0, high}, {1, high}, {2, high}, {3, high}, {2, low}, {3, low}}};

  // Four tokens that spell four bytes are one byte each.
  template <class Decode>
  void find_fillers(Dialect& dialect, const Decode& decode) {
    for (const char* rare : {"\xF3\x8E\xBD\xB7", "\xF2\x86\xAB\xA6", "\xF1\x8B\xB3\xAE"}) {
      const auto tokens = dialect.tokenize(rare, TypedSpecials::as_tokens, Dialect::Wrapping::bare);
      if (tokens.size() < 4) continue;
      std::vector<TokenId> ids;
      for (const WireToken& token : std::span(tokens).last(4)) ids.push_back(*token.id);
      if (decode(ids) != rare) continue;
      fillers_ = ids;
      return;
    }
  }

  std::once_flag searched_;
  std::optional<std::vector<TokenId>> fillers_;
};

}  // namespace otherwords::remote
