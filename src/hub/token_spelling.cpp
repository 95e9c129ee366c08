#include "hub/token_spelling.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "core/error.h"

namespace otherwords::hub {
namespace {

// In GPT-2's alphabet a visible Latin-1 character stands for its own code, and the other 68 bytes take the
// code points from U+0100 in order. The table maps a code point to its byte, or to -1.
constexpr auto byte_of_letter = [] {
  std::array<int, 0x100 + 68> table{};
  table.fill(-1);
  std::size_t next_spare = 0x100;
  for (int byte = 0; byte < 0x100; ++byte) {
    const bool is_visible = (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte != 0xad);
    table.at(is_visible ? static_cast<std::size_t>(byte) : next_spare++) = byte;
  }
  return table;
}();

// Nothing if a character is outside the alphabet. `spelling` is valid UTF-8.
std::optional<std::string> from_byte_alphabet(std::string_view spelling) {
  std::string bytes;
  for (std::size_t i = 0; i < spelling.size(); ++i) {
    std::size_t letter = static_cast<unsigned char>(spelling[i]);
    if (letter >= 0xe0) return std::nullopt;
    if (letter >= 0x80)
      letter = ((letter & 0x1fU) << 6U) | (static_cast<unsigned char>(spelling.at(++i)) & 0x3fU);
    if (letter >= byte_of_letter.size() || byte_of_letter.at(letter) < 0) return std::nullopt;
    bytes += static_cast<char>(byte_of_letter.at(letter));
  }
  return bytes;
}

// SentencePiece's `<0x0A>`.
std::optional<char> from_byte_name(std::string_view spelling) {
  if (spelling.size() != 6 || !spelling.starts_with("<0x") || !spelling.ends_with('>')) return std::nullopt;
  unsigned char byte = 0;
  if (std::from_chars(&spelling[3], &spelling[5], byte, 16).ptr != &spelling[5]) return std::nullopt;
  return static_cast<char>(byte);
}

void replace_all(std::string& text, const std::string& from, const std::string& to) {
  if (from.empty()) return;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

}  // namespace

TokenSpelling::TokenSpelling(const nlohmann::json& decoder, const std::string& model)
    : words_are_spaced_(decoder.is_null()) {
  if (decoder.is_null()) return;
  if (decoder.at("type") != "Sequence") {
    add_step(decoder, model);
    return;
  }
  bool is_fused = false;
  for (const nlohmann::json& step : decoder.at("decoders")) {
    is_fused = is_fused || step.at("type") == "Fuse";
    // Once the tokens are joined, Strip touches only the ends of the whole text.
    if (!is_fused || step.at("type") != "Strip") add_step(step, model);
  }
}

void TokenSpelling::add_step(const nlohmann::json& step, const std::string& model) {
  const std::string type = step.at("type");
  if (type == "ByteLevel") {
    byte_level_ = true;
  } else if (type == "ByteFallback") {
    byte_fallback_ = true;
  } else if (type == "Metaspace") {
    replacements_.emplace_back(step.at("replacement"), " ");
  } else if (type == "Replace" && step.at("pattern").contains("String")) {
    replacements_.emplace_back(step.at("pattern").at("String"), step.at("content"));
  } else if (type == "WordPiece") {
    words_are_spaced_ = true;
    continuation_prefix_ = step.at("prefix").get<std::string>();
  } else if (type != "Fuse") {
    throw Error(
        ErrorCode::unsupported,
        fmt::format("The tokenizer of '{}' decodes with a {} step that is not supported; choose a model "
                    "with a byte-level, SentencePiece or WordPiece tokenizer.",
                    model, type));
  }
}

std::string TokenSpelling::bytes_of(std::string spelling) const {
  if (const auto byte = byte_fallback_ ? from_byte_name(spelling) : std::nullopt) return {*byte};
  for (const auto& [from, to] : replacements_) replace_all(spelling, from, to);
  if (byte_level_) return from_byte_alphabet(spelling).value_or(spelling);
  if (continuation_prefix_ && spelling.starts_with(*continuation_prefix_)) {
    return spelling.substr(continuation_prefix_->size());
  }
  return words_are_spaced_ ? " " + spelling : spelling;
}

std::string TokenSpelling::bytes_of_added(const std::string& content) const {
  return byte_level_ ? content : bytes_of(content);
}

}  // namespace otherwords::hub
