#include "samples/graph/corpus.h"

#include <algorithm>
#include <map>
#include <random>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "text/english.h"
#include "text/indexed_text.h"
#include "text/markdown.h"
#include "text/units.h"

namespace otherwords {

namespace {

// Tokens that share a character are one unit.
std::vector<std::size_t> token_ends(const Output& output) {
  const IndexedText text(output.text);
  std::vector<std::size_t> ends{0};
  for (const OutputToken& token : *output.tokens) {
    if (const std::size_t end = text.byte_at(std::max(token.end, 0)); end > ends.back()) ends.push_back(end);
  }
  if (ends.back() < output.text.size()) ends.push_back(output.text.size());
  ends.erase(ends.begin());
  return ends;
}

std::vector<std::string_view> cut_into_units(const Output& output, Split split) {
  const std::string_view text = output.text;
  const auto ends_of =
      split == Split::word ? word_ends : (split == Split::phrase ? phrase_ends : sentence_ends);
  std::vector<std::string_view> units;
  std::size_t begin = 0;
  for (const std::size_t end :
       split == Split::token ? token_ends(output) : ends_of(without_end_marker(text))) {
    units.push_back(text.substr(begin, end - begin));
    begin = end;
  }
  if (begin < text.size()) units.push_back(text.substr(begin));
  return units;
}

std::vector<Corpus::Source> choose_sources(std::span<const SampleCondition> conditions,
                                           const CorpusOptions& options, Corpus& corpus) {
  std::vector<Corpus::Source> sources;
  for (int condition = 0; condition < std::ssize(conditions); ++condition) {
    for (int output = 0; output < std::ssize(conditions[condition].outputs); ++output)
      sources.push_back({condition, output});
  }
  if (sources.size() <= options.most_outputs) return sources;

  corpus.sample_seed = options.seed;
  std::ranges::stable_sort(sources, {}, [&](const Corpus::Source& source) {
    const SampleCondition& condition = conditions[source.condition];
    return std::tie(condition.outputs[source.output].text, condition.label);
  });
  // Not std::shuffle, whose order differs from one standard library to another.
  std::mt19937_64 random(options.seed);
  for (std::size_t i = 0; i < options.most_outputs; ++i)
    std::swap(sources[i], sources[i + (random() % (sources.size() - i))]);
  sources.resize(options.most_outputs);
  return sources;
}

void assign_keys(Corpus& corpus) {
  std::unordered_map<std::string_view, const int*> key_of_unit;
  std::map<std::string, int> indices;
  for (const Corpus::Text& text : corpus.texts) {
    for (const std::string_view unit : text.units) {
      if (const int*& index = key_of_unit[unit]; index == nullptr) index = &indices[matching_key(unit)];
    }
  }
  for (auto& [key, index] : indices) {
    index = static_cast<int>(corpus.keys.size());
    corpus.keys.push_back(key);
  }
  for (Corpus::Text& text : corpus.texts) {
    for (const std::string_view unit : text.units) text.keys.push_back(*key_of_unit[unit]);
  }
}

// Later texts are aligned to earlier ones, so those with the commonest pairs of units make the backbone.
void sort_by_typicality(Corpus& corpus) {
  const auto pair_at = [&](const Corpus::Text& text, std::size_t i) {
    return ((i == 0 ? 0 : text.keys[i - 1] + 1) * corpus.keys.size()) + text.keys[i];
  };
  std::unordered_map<std::size_t, std::size_t> uses;
  for (const Corpus::Text& text : corpus.texts) {
    std::vector<std::size_t> pairs;
    pairs.reserve(text.keys.size());
    for (std::size_t i = 0; i < text.keys.size(); ++i) pairs.push_back(pair_at(text, i));
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    for (const std::size_t pair : pairs) uses[pair] += text.sources.size();
  }
  std::multimap<double, Corpus::Text, std::greater<>> sorted;
  for (Corpus::Text& text : corpus.texts) {
    std::size_t total = 0;
    for (std::size_t i = 0; i < text.keys.size(); ++i) total += uses[pair_at(text, i)];
    const double typicality = static_cast<double>(total) / static_cast<double>(text.keys.size() + 1);
    sorted.emplace(typicality, std::move(text));
  }
  std::ranges::transform(sorted, corpus.texts.begin(), [](auto& entry) { return std::move(entry.second); });
}

}  // namespace

Corpus make_corpus(std::span<const SampleCondition> conditions, const CorpusOptions& options) {
  Corpus corpus{.split = options.split};
  std::map<std::vector<std::string_view>, std::vector<Corpus::Source>> distinct;
  for (const Corpus::Source& source : choose_sources(conditions, options, corpus)) {
    distinct[cut_into_units(conditions[source.condition].outputs[source.output], options.split)].push_back(
        source);
  }
  for (auto& [units, sources] : distinct)
    corpus.texts.push_back({.units = units, .sources = std::move(sources)});
  assign_keys(corpus);
  sort_by_typicality(corpus);
  return corpus;
}

bool looks_english(const SampleCondition& condition) {
  constexpr int enough_words = 5000;
  constexpr int shortest_sentence = 4;
  int words = 0;
  int foreign = 0;
  int in_sentences = 0;
  int stop_words = 0;
  for (const Output& output : condition.outputs) {
    if (words > enough_words) break;
    int own = 0;
    int own_stop_words = 0;
    std::size_t begin = 0;
    for (const std::size_t end : word_ends(output.text)) {
      const std::string key = matching_key(std::string_view(output.text).substr(begin, end - begin));
      begin = end;
      if (!has_letter(key)) continue;
      ++own;
      foreign += has_non_latin_letter(key) ? 1 : 0;
      own_stop_words += english::stop_words().contains(key) ? 1 : 0;
    }
    words += own;
    if (own < shortest_sentence) continue;
    in_sentences += own;
    stop_words += own_stop_words;
  }
  // English prose has about 40% of stop words and a haiku 20%; other languages have a few by chance.
  return foreign * 5 <= words && (in_sentences < 12 || stop_words * 9 >= in_sentences);
}

}  // namespace otherwords
