#include "score/proofread/passages.h"

#include <algorithm>

#include "tables/table_cells.h"
#include "text/pattern.h"

namespace otherwords {
namespace {

// `is_in_code` is kept from chunk to chunk, since backticks may hold several.
Chunk chunk_at(std::string_view text, ByteRange range, bool& is_in_code) {
  thread_local const Pattern plain(
      R"(^[(\["'“‘*_]*([\p{L}\p{M}]+(?:(?:['’-]|(?<=\p{Ll}\p{Ll})(?:[,;]|\.(?=\p{Lu}\p{Ll})))[\p{L}\p{M}]+)*)[)\]"'”’*_.,;:!?…]*$)");
  thread_local const Pattern camel_case(R"(\p{L}\p{Lu})");
  const std::string_view whole = text.substr(range.begin, range.end - range.begin);
  const bool was_in_code = is_in_code;
  if (std::ranges::count(whole, '`') % 2 == 1) is_in_code = !is_in_code;
  const std::vector<std::string> word = was_in_code ? std::vector<std::string>() : plain.captures_in(whole);
  if (word.empty()) return {range, range};
  const std::size_t begin = range.begin + whole.find(word.front());
  return {range, {begin, begin + word.front().size()}, !camel_case.is_found_in(word.front())};
}

ProofPassage passage_of(std::string_view text, std::span<const Chunk> chunks, std::size_t first_own,
                        std::size_t end_own) {
  const std::size_t begin = chunks.front().whole.begin;
  ProofPassage passage{begin,
                       std::string(text.substr(begin, chunks.back().whole.end - begin)),
                       {chunks.begin(), chunks.end()}};
  std::ranges::replace_if(
      passage.text, [](char each) { return each == '\n' || each == '\r' || each == '\t'; }, ' ');
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    Chunk& chunk = passage.chunks[i];
    for (std::size_t* offset : {&chunk.whole.begin, &chunk.whole.end, &chunk.word.begin, &chunk.word.end})
      *offset -= begin;
    chunk.is_own = i >= first_own && i < end_own;
  }
  return passage;
}

// A long run is cut into parts, each of which also reads some words on either side.
void add_passages(std::string_view text, std::span<const Chunk> run, std::size_t most_words,
                  std::vector<ProofPassage>& passages) {
  const std::size_t read = most_words / 6;
  const std::size_t step = run.size() <= most_words ? run.size() : most_words - (2 * read);
  for (std::size_t first = 0; first < run.size(); first += step) {
    const std::size_t begin = first - std::min(first, read);
    const std::size_t end = std::min(first + step + read, run.size());
    passages.push_back(
        passage_of(text, run.subspan(begin, end - begin), first - begin, first - begin + step));
  }
}

}  // namespace

std::vector<ByteRange> find_paragraphs(std::string_view text) {
  thread_local const Pattern marker(R"(^\s*(?:[-*+•>|]|#+|\d+[.)])\s)");
  std::vector<ByteRange> paragraphs;
  bool is_fenced = false;
  bool goes_on = false;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t begin = text.size() - rest.size();
    const std::string_view line = cells::take_line(rest);
    const bool is_fence = cells::trimmed(line).starts_with("```") || cells::trimmed(line).starts_with("~~~");
    is_fenced = is_fenced != is_fence;
    const bool is_code = is_fence || is_fenced ||
                         ((line.starts_with("  ") || line.starts_with('\t')) &&
                          line.find_first_of("={};") != std::string_view::npos);
    if (is_code || cells::is_blank(line)) {
      goes_on = false;
      continue;
    }
    if (!goes_on || marker.is_found_in(line.substr(0, 20))) paragraphs.push_back({begin, begin});
    paragraphs.back().end = begin + line.size();
    goes_on = !line.starts_with('#');
  }
  return paragraphs;
}

std::vector<ByteRange> sentences_of(std::string_view paragraph) {
  constexpr std::size_t longest_title_bytes = 8;
  thread_local const Pattern title(
      R"((?:^|[\s(.])(?:Dr|Mr|Mrs|Ms|Prof|St|Mt|Rev|Gen|Sen|Rep|Gov|vs|cf|\p{L})\.$)");
  std::vector<ByteRange> sentences;
  bool goes_on = false;
  for (const ByteRange& each : find_sentences(paragraph)) {
    (goes_on ? sentences.back() : sentences.emplace_back(each)).end = each.end;
    const std::size_t begin = std::max(each.begin, each.end - std::min(each.end, longest_title_bytes));
    goes_on = title.is_found_in(paragraph.substr(begin, each.end - begin));
  }
  return sentences;
}

std::vector<ProofPassage> find_passages(std::string_view text, std::size_t most_words) {
  constexpr std::size_t longest_read_bytes = 60;  // Of a chunk, or of the white space before it.
  std::vector<ProofPassage> passages;
  for (const ByteRange& paragraph : find_paragraphs(text)) {
    bool is_in_code = false;
    for (const ByteRange& sentence :
         sentences_of(text.substr(paragraph.begin, paragraph.end - paragraph.begin))) {
      const std::size_t begin = paragraph.begin + sentence.begin;
      std::vector<Chunk> run;
      bool opens = true;
      for (const ByteRange& own :
           find_words(text.substr(begin, sentence.end - sentence.begin), WordRule::whitespace)) {
        const ByteRange range{begin + own.begin, begin + own.end};
        const bool is_long = range.end - range.begin > longest_read_bytes;
        if (is_long || (!run.empty() && range.begin - run.back().whole.end > longest_read_bytes))
          add_passages(text, std::exchange(run, {}), most_words, passages);
        if (!is_long) run.emplace_back(chunk_at(text, range, is_in_code)).opens_sentence = opens;
        opens = false;
      }
      add_passages(text, run, most_words, passages);
    }
  }
  return passages;
}

}  // namespace otherwords
