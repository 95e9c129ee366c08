#include "samples/statistics/describe_outputs.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "study/inference.h"

namespace otherwords {
namespace {

constexpr std::size_t most_words_in_an_answer = 5;
constexpr std::size_t most_bins = 200;

std::optional<double> as_number(std::string key) {
  // Commas part thousands only before three digits: 3,5 may be a decimal.
  for (std::size_t comma = key.find(','); comma != std::string::npos; comma = key.find(',')) {
    if (std::min(key.find_first_of(",.", comma + 1), key.size()) != comma + 4) return std::nullopt;
    key.erase(comma, 1);
  }
  double value = 0;
  const auto [end, failure] =
      std::from_chars(key.data(), key.data() + key.size(), value, std::chars_format::fixed);
  return failure == std::errc() && end == key.data() + key.size() && std::isfinite(value)
             ? std::optional(value)
             : std::nullopt;
}

// Not the numbers of a list's items, as in "1. 47".
std::vector<const Word*> numbers_of(const Words& words, const Vocabulary& vocabulary, std::string_view text) {
  std::vector<const Word*> numbers;
  for (const Word& word : words) {
    const std::size_t start = word.text.data() - text.data();
    const std::string_view rest = text.substr(start + word.text.size());
    const bool numbers_an_item = (start == 0 || text[start - 1] == '\n') &&
                                 (rest.starts_with(". ") || rest.starts_with(") ")) && &word != &words.back();
    if (!numbers_an_item && as_number(vocabulary.key(word.key))) numbers.push_back(&word);
  }
  return numbers;
}

struct Bin {
  std::string_view text;
  std::vector<std::vector<int>> outputs;
  int total = 0;
};

template <typename Key>
void add_to_bin(std::map<Key, Bin>& bins, const Key& key, std::string_view text, const OutputIndex& place,
                std::size_t conditions) {
  Bin& bin = bins.try_emplace(key, Bin{text, std::vector<std::vector<int>>(conditions)}).first->second;
  bin.text = std::min(bin.text, text);
  std::vector<int>& own = bin.outputs[place.condition];
  if (!own.empty() && own.back() == place.output) return;
  own.push_back(place.output);
  ++bin.total;
}

}  // namespace

std::vector<HistogramBin> make_histogram(std::span<const SampleCondition> conditions,
                                         const OutputWords& words, const Vocabulary& vocabulary) {
  std::map<double, Bin> by_value;
  std::map<std::string, Bin> by_answer;
  std::size_t outputs = 0;
  std::size_t numeric = 0;
  std::size_t brief = 0;
  for (OutputIndex place; place.condition < std::ssize(conditions); ++place.condition) {
    for (place.output = 0; place.output < std::ssize(words[place.condition]); ++place.output, ++outputs) {
      const Words& own = words[place.condition][place.output];
      const std::vector<const Word*> numbers =
          numbers_of(own, vocabulary, conditions[place.condition].outputs[place.output].text);
      numeric += !numbers.empty() && own.size() <= 3 * numbers.size() ? 1 : 0;
      for (const Word* number : numbers)
        add_to_bin(by_value, *as_number(vocabulary.key(number->key)), vocabulary.key(number->key), place,
                   conditions.size());
      if (own.size() > most_words_in_an_answer) continue;
      ++brief;
      std::string answer;
      for (const Word& word : own) answer.append(vocabulary.key(word.key)).append(" ");
      add_to_bin(by_answer, answer,
                 own.empty() ? "" : std::string_view(own.front().text.begin(), own.back().text.end()), place,
                 conditions.size());
    }
  }

  std::vector<std::pair<std::optional<double>, Bin>> bins;
  if (numeric * 5 >= outputs * 4) {
    bins.assign(by_value.begin(), by_value.end());
  } else if (brief * 5 >= outputs * 4) {
    for (auto& [answer, bin] : by_answer) bins.emplace_back(std::nullopt, std::move(bin));
  }
  std::ranges::stable_sort(bins, std::greater(), [](const auto& bin) { return bin.second.total; });
  bins.resize(std::min(bins.size(), most_bins));
  std::ranges::stable_sort(bins, {}, [](const auto& bin) { return bin.first; });
  std::vector<HistogramBin> histogram;
  for (auto& [value, bin] : bins) {
    histogram.push_back({std::string(bin.text), value});
    for (std::size_t i = 0; i < conditions.size(); ++i)
      histogram.back().shares.push_back(
          share_of(std::move(bin.outputs[i]), static_cast<int>(words[i].size())));
  }
  return histogram;
}

}  // namespace otherwords
