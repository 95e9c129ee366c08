#include "score/regions.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "tables/table_cells.h"
#include "text/indexed_text.h"
#include "text/segments.h"

namespace otherwords {
namespace {

WordScore span_of(const std::string& text, std::size_t begin, std::size_t end) {
  const IndexedText indexed(text);
  return {.start = indexed.offset_at(begin), .end = indexed.offset_at(end)};
}

}  // namespace

Region& append_region(ScoreCondition& condition, std::string_view text) {
  const std::string bare(cells::trimmed(text));
  int start = condition.regions.empty() ? 0 : condition.regions.back().score.end;
  // Only its end matters, and the whole of a long text would be read again for each word.
  std::string_view tail = condition.prompt;
  tail.remove_prefix(tail.rfind(' ') + 1);
  if (lacks_space(tail, bare)) {
    condition.prompt += ' ';
    ++start;
  }
  condition.prompt += bare;
  return condition.regions.emplace_back(
      Region{.score = {.start = start, .end = start + IndexedText(bare).size()}});
}

void part_at_marks(ScoreCondition& condition, std::string_view mark) {
  if (mark.empty()) return;
  const std::string marked = std::exchange(condition.prompt, "");
  for (std::size_t begin = 0, end = 0; end != std::string::npos; begin = end + mark.size()) {
    end = marked.find(mark, begin);
    append_region(condition, std::string_view(marked).substr(begin, end - begin));
  }
}

std::optional<WordScore> find_region(const std::string& text, std::string_view cell) {
  const std::vector<ByteRange> own = find_words(cell, WordRule::whitespace);
  const std::string_view region = cell.substr(own.front().begin, own.back().end - own.front().begin);
  const std::vector<ByteRange> words = find_words(text, WordRule::unicode);
  const auto splits_a_word = [&](std::size_t byte) {
    const auto word = std::ranges::upper_bound(words, byte, {}, &ByteRange::end);
    return word != words.end() && word->begin < byte;
  };
  std::vector<std::size_t> places;
  for (std::size_t at = text.find(region); at != std::string::npos && places.size() < 2;
       at = text.find(region, at + 1)) {
    if (!splits_a_word(at) && !splits_a_word(at + region.size())) places.push_back(at);
  }
  if (places.size() != 1) return std::nullopt;
  return span_of(text, places.front(), places.front() + region.size());
}

std::optional<WordScore> region_at(const std::string& text, std::string_view cell) {
  cell = cells::trimmed(cell);
  std::size_t first = 0;
  const char* end = std::from_chars(cell.begin(), cell.end(), first).ptr;
  std::size_t last = first;
  if (end + 1 < cell.end() && *end == '-') end = std::from_chars(end + 1, cell.end(), last).ptr;
  const std::vector<ByteRange> words = find_words(text, WordRule::whitespace);
  if (end != cell.end() || first < 1 || last < first || last > words.size()) return std::nullopt;
  return span_of(text, words[first - 1].begin, words[last - 1].end);
}

}  // namespace otherwords
