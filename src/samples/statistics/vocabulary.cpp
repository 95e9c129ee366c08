#include "samples/statistics/vocabulary.h"

#include <algorithm>
#include <cctype>

#include "text/markdown.h"
#include "text/segments.h"
#include "text/units.h"

namespace otherwords {

namespace {

// The words with their signs. Between letters they part where Text's do, so "well-known" is two, but "3/4" is
// one.
std::vector<std::string_view> cores_of(std::string_view text) {
  std::vector<std::string_view> cores;
  std::size_t begin = 0;
  for (const std::size_t end : word_ends(text)) {
    const std::string_view core = without_edge_punctuation(text.substr(begin, end - begin));
    begin = end;
    const bool is_plain = std::ranges::all_of(core, [](unsigned char c) { return std::isalnum(c) != 0; });
    const std::vector<ByteRange> words =
        is_plain ? std::vector<ByteRange>() : find_words(core, WordRule::unicode);
    const auto is_lettered = [&](const ByteRange& word) {
      return has_letter(core.substr(word.begin, word.end - word.begin));
    };
    std::size_t from = 0;
    for (std::size_t i = 1; i < words.size(); ++i) {
      if (!is_lettered(words[i - 1]) || !is_lettered(words[i])) continue;
      cores.push_back(core.substr(from, words[i - 1].end - from));
      from = words[i].begin;
    }
    if (!core.empty()) cores.push_back(core.substr(from));
  }
  return cores;
}

bool is_long_text(std::string_view text) {
  constexpr std::size_t least_words = 150;
  if (text.size() < 2 * least_words || text.size() >= 20 * least_words) return text.size() > 2 * least_words;
  // Most are settled by the words that begin with a plain letter, which is far quicker.
  std::size_t plain_words = 0;
  for (std::size_t i = 1; i < text.size(); ++i)
    plain_words += text[i - 1] == ' ' && text[i] >= 'A' && text[i] <= 'z' ? 1 : 0;
  return plain_words >= least_words || word_ends(text).size() >= least_words;
}

}  // namespace

Words Vocabulary::read(std::string_view text) {
  Words words;
  std::size_t after_last = 0;
  for (std::string_view core : cores_of(without_end_marker(text))) {
    const std::size_t start = core.data() - text.data();
    const std::string_view gap = text.substr(after_last, start - after_last);
    after_last = start + core.size();
    for (const std::string_view possessive : {"'s", "’s"})
      core.remove_suffix(core.ends_with(possessive) ? possessive.size() : 0);

    const auto [known, is_new] = by_text_.try_emplace(std::string(core));
    if (is_new) {
      const auto [entry, is_new_key] = by_key_.try_emplace(matching_key(core), keys_.size());
      if (is_new_key) keys_.push_back(entry->first);
      known->second = entry->second;
    }
    words.push_back({known->second, core,
                     !words.empty() && (gap == "-" || gap.find_first_not_of(' ') == std::string_view::npos),
                     words.empty() || gap.find_first_of(".!?:\n\"") != std::string_view::npos});
  }
  return words;
}

bool are_long(std::span<const SampleCondition> conditions) {
  std::size_t all = 0;
  std::size_t long_ones = 0;
  for (const SampleCondition& condition : conditions) {
    for (const Output& output : condition.outputs) {
      ++all;
      long_ones += is_long_text(output.text) ? 1 : 0;
    }
  }
  return 2 * long_ones > all;
}

OutputWords read_outputs(std::span<const SampleCondition> conditions, Vocabulary& vocabulary) {
  OutputWords all;
  for (const SampleCondition& condition : conditions) {
    std::vector<Words>& own = all.emplace_back();
    for (const Output& output : condition.outputs) own.push_back(vocabulary.read(output.text));
  }
  return all;
}

void keep_prose(std::span<const SampleCondition> conditions, OutputWords& words) {
  for (std::size_t condition = 0; condition < conditions.size(); ++condition) {
    for (std::size_t i = 0; const Output& output : conditions[condition].outputs) {
      const std::vector<MarkdownSentence> sentences = find_markdown_sentences(output.text);
      std::erase_if(words[condition][i++], [&](const Word& word) {
        const std::size_t begin = word.text.data() - output.text.data();
        const auto own =
            std::ranges::upper_bound(sentences, begin, {}, [](const auto& each) { return each.range.end; });
        return own == sentences.end() || own->range.begin > begin || own->form != SentenceForm::prose;
      });
    }
  }
}

std::vector<std::uint64_t> bigrams_of(const Words& words) {
  std::vector<std::uint64_t> bigrams;
  std::uint64_t before = 0;
  for (const Word& word : words) {
    const std::uint64_t own = word.key + 1;
    bigrams.push_back((before << 32U) | own);
    before = own;
  }
  bigrams.push_back(before << 32U);
  return bigrams;
}

}  // namespace otherwords
