#include "samples/graph/similarity.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <sstream>
#include <unordered_map>

#include "study/inference.h"
#include "text/opposites.h"
#include "text/segments.h"
#include "text/units.h"

namespace otherwords {
namespace {

std::vector<std::string> words_in(const std::string& key) {
  std::istringstream words(key);
  return {std::istream_iterator<std::string>(words), {}};
}

// The words that mostly have a capital. One that is seen only at a sentence's start may be a name too.
english::WordSet find_names(const Corpus& corpus, const english::WordSet& stop_words) {
  std::unordered_map<std::string_view, int> uses;
  for (const Corpus::Text& text : corpus.texts) {
    for (const std::string_view unit : text.units) uses[unit] += static_cast<int>(text.sources.size());
  }
  std::map<std::string, int> lead_of_capitals;
  for (const auto& [unit, count] : uses) {
    for (const ByteRange& range : find_words(unit, WordRule::whitespace)) {
      const std::string_view word = unit.substr(range.begin, range.end - range.begin);
      const std::string key = matching_key(word);
      lead_of_capitals[key.substr(0, key.find(' '))] += begins_with_capital(word) ? count : -count;
    }
  }
  english::WordSet names;
  for (const auto& [word, lead] : lead_of_capitals) {
    if (lead >= 0 && !stop_words.contains(word)) names.insert(word);
  }
  return names;
}

// A letter that stands alone, or with a sign, is a grade or one of several options.
bool is_grade(std::string_view word) {
  return word.ends_with('+') || word.ends_with('-') || word.ends_with('*') ||
         (word.size() == 1 && has_letter(word) && word != "a" && word != "i");
}

// The key's numbers in order, then one mark for each negation, then its genders, names and grades.
std::vector<std::string> marks_of(const std::string& key, std::span<const std::string> words,
                                  const english::WordSet& names) {
  std::vector<std::string> marks = numbers_in(key);
  std::ranges::copy_if(words, std::back_inserter(marks), english::is_number_word);
  marks.insert(marks.end(), std::ranges::count_if(words, english::is_negation), "not");
  if (std::ranges::count(words, english::Gender::feminine, english::gender_of) > 0) marks.emplace_back("she");
  if (std::ranges::count(words, english::Gender::masculine, english::gender_of) > 0) marks.emplace_back("he");
  for (const std::string& word : words) {
    if (names.contains(word) || is_grade(word))
      marks.push_back(word.substr(0, word.ends_with("'s") ? word.size() - 2 : word.size()));
  }
  return marks;
}

// As "creature" and "creatures" are. A fork would tell nothing that the label does not.
bool are_one_word(std::span<const std::string> a, std::span<const std::string> b) {
  if (a.size() != 1 || b.size() != 1) return false;
  return std::ranges::count(english::possible_bases(a[0]), b[0]) +
             std::ranges::count(english::possible_bases(b[0]), a[0]) >
         0;
}

}  // namespace

Contrasts::Contrasts(const Corpus& corpus, const english::WordSet& stop_words) {
  const english::WordSet names = find_names(corpus, stop_words);
  std::map<std::vector<std::string>, int> kinds;
  for (const std::string& text : corpus.keys) {
    Key& key = keys_.emplace_back(Key{.words = words_in(text)});
    key.marks = kinds.emplace(marks_of(text, key.words, names), kinds.size()).first->second;
    if (key.words.size() > 1) key.words.insert(key.words.begin(), text);
    for (const std::string& word : key.words) key.poles.push_back(english::poles_of(word));
  }
  compare_conditions(corpus);
}

void Contrasts::compare_conditions(const Corpus& corpus) {
  std::map<int, int> sizes;
  std::vector<std::map<int, int>> hits(keys_.size());
  int total = 0;
  for (const Corpus::Text& text : corpus.texts) {
    const std::set<int> keys(text.keys.begin(), text.keys.end());
    for (const Corpus::Source& source : text.sources) {
      ++sizes[source.condition];
      ++total;
      for (const int key : keys) ++hits[key][source.condition];
    }
  }
  // Lenient, since keeping two words apart costs little: 4 of 30 against none is enough.
  const double level = 0.25 / static_cast<double>(sizes.size());
  std::map<TwoSamples, double> p_values;
  for (std::size_t key = 0; key < keys_.size(); ++key) {
    int all = 0;
    for (const auto& [condition, count] : hits[key]) all += count;
    for (const auto& [condition, count] : hits[key]) {
      const TwoSamples table{count, sizes[condition], all - count, total - sizes[condition]};
      if (table.hits_a * table.size_b <= table.hits_b * table.size_a) continue;
      keys_[key].commoner_in.push_back(condition);
      const auto [known, is_new] = p_values.try_emplace(table);
      if (is_new) known->second = exact_test({&table, 1});
      if (known->second < level) keys_[key].typical_of.push_back(condition);
    }
  }
}

bool Contrasts::are_opposites(const Key& a, const Key& b) {
  for (std::size_t i = 0; i < a.words.size(); ++i) {
    for (std::size_t j = 0; j < b.words.size(); ++j) {
      // Two sentences that both have "war and peace" are not opposed by that.
      if ((english::are_opposed(a.poles[i], b.poles[j]) ||
           english::are_opposites_by_affix(a.words[i], b.words[j])) &&
          (std::ranges::count(b.words, a.words[i]) == 0 || std::ranges::count(a.words, b.words[j]) == 0))
        return true;
    }
  }
  return false;
}

bool Contrasts::hold_between(int a, int b) const {
  const auto would_blur = [](const Key& telling, const Key& other) {
    return !telling.typical_of.empty() &&
           std::ranges::find_first_of(telling.typical_of, other.commoner_in) == telling.typical_of.end();
  };
  const Key& first = keys_[a];
  const Key& second = keys_[b];
  if (a == b) return false;
  if (first.marks != second.marks || are_opposites(first, second)) return true;
  return (would_blur(first, second) || would_blur(second, first)) && !are_one_word(first.words, second.words);
}

}  // namespace otherwords
