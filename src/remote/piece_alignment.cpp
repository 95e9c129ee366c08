#include "remote/piece_alignment.h"

#include <algorithm>

namespace otherwords::remote {

bool is_lossy(std::string_view piece) { return piece.find("\uFFFD") != std::string_view::npos; }

std::optional<std::vector<std::size_t>> align_pieces(std::span<const std::string> pieces,
                                                     std::string_view text) {
  std::vector<std::size_t> ends;
  std::size_t at = 0;
  while (ends.size() < pieces.size() && at < text.size()) {
    std::string_view piece = pieces[ends.size()];
    // SentencePiece puts a space before a text.
    if (at == 0 && piece.starts_with(' ') && !text.starts_with(piece)) piece.remove_prefix(1);
    if (text.substr(at).starts_with(piece)) {
      ends.push_back(at += piece.size());
      continue;
    }
    std::size_t after = ends.size();
    std::size_t most_bytes = 0;  // U+FFFD stands for no more bytes than it has.
    for (; after < pieces.size() && is_lossy(pieces[after]); ++after) most_bytes += pieces[after].size();
    std::size_t end = at;
    while (end < text.size() && static_cast<unsigned char>(text[end]) < 0x80) ++end;
    if (end >= text.size()) return std::nullopt;
    end = after < pieces.size() && !pieces[after].empty()
              ? std::min(text.find(pieces[after], end + 1), text.size())
              : text.size();
    if (end - at > most_bytes) return std::nullopt;
    ends.resize(after, at = end);
  }
  if (at < text.size()) return std::nullopt;
  ends.resize(pieces.size(), at);
  return ends;
}

std::optional<std::vector<WireStep>> steps_of_text(std::vector<WireStep> echo, std::string_view text) {
  for (int start_tokens = 0; start_tokens < 2 && !echo.empty(); ++start_tokens, echo.erase(echo.begin())) {
    std::vector<std::string> pieces(echo.size());
    std::ranges::transform(echo, pieces.begin(),
                           [](const WireStep& step) { return step.chosen.bytes.value_or(""); });
    const auto ends = pieces.front().empty() && start_tokens == 0 ? std::nullopt : align_pieces(pieces, text);
    if (!ends) continue;
    if (echo.size() > 1 && (*ends)[echo.size() - 2] == text.size()) echo.pop_back();
    for (std::size_t i = 0, begin = 0; i < echo.size(); begin = (*ends)[i++])
      echo[i].chosen.bytes = text.substr(begin, (*ends)[i] - begin);
    return echo;
  }
  return std::nullopt;
}

}  // namespace otherwords::remote
