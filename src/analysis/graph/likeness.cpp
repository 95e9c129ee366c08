#include "analysis/graph/likeness.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <numeric>
#include <sstream>

#include "text/units.h"

namespace otherwords {
namespace {

// The key's numbers in order, then one mark for each negation, then its genders.
std::vector<std::string> marks_of(const std::string& key, std::span<const std::string> words) {
  std::vector<std::string> marks = numbers_in(key);
  std::ranges::copy_if(words, std::back_inserter(marks), english::is_number_word);
  marks.insert(marks.end(), std::ranges::count_if(words, english::is_negation), "not");
  if (std::ranges::count(words, english::Gender::feminine, english::gender_of) > 0) marks.emplace_back("she");
  if (std::ranges::count(words, english::Gender::masculine, english::gender_of) > 0) marks.emplace_back("he");
  return marks;
}

// Several sums side by side, which the compiler turns into vector instructions.
float dot_product(std::span<const float> a, std::span<const float> b) {
  constexpr std::size_t width = 16;
  std::array<float, width> sums{};
  std::size_t i = 0;
  for (; i + width <= a.size(); i += width) {
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < width; ++lane) sums[lane] += a[i + lane] * b[i + lane];
  }
  const float whole = std::accumulate(sums.begin(), sums.end(), 0.0F);
  return std::inner_product(a.subspan(i).begin(), a.end(), b.subspan(i).begin(), whole);
}

}  // namespace

Likeness::Likeness(std::span<const std::string> keys, const Meanings& meanings, const MergeOptions& options)
    : keys_(keys), meanings_(&meanings), threshold_(options.threshold) {
  std::map<std::vector<std::string>, int> kinds;
  for (const std::string& key : keys) {
    stop_.push_back(options.stop_words.contains(key));
    if (options.merge_contrasts || !threshold_) continue;
    std::istringstream words(key);
    words_.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
    marks_.push_back(kinds.emplace(marks_of(key, words_.back()), kinds.size()).first->second);
  }
}

float Likeness::cosine(int a, int b) const {
  if (a == b) return 1;
  if (a == no_key || b == no_key || !threshold_) return 0;
  const std::span<const float> first = meanings_->vectors[a];
  const std::span<const float> second = meanings_->vectors[b];
  return first.empty() || second.empty() ? 0 : std::min(dot_product(first, second), 1.0F);
}

float Likeness::listed_cosine(int a, int b) const {
  if (a == b) return 1;
  const std::span<const Neighbour> near = neighbours(a);
  const auto found = std::ranges::find(near, b, &Neighbour::index);
  return found == near.end() ? 0 : found->similarity;
}

std::span<const Neighbour> Likeness::neighbours(int key) const {
  if (key == no_key || !threshold_) return {};
  return meanings_->neighbours[key];
}

bool Likeness::contrast(int a, int b) const {
  if (a == b || marks_.empty()) return false;
  if (marks_[a] != marks_[b] || english::are_opposites_by_affix(keys_[a], keys_[b])) return true;
  const auto is_opposed = [&](const std::string& word) {
    return std::ranges::any_of(
        words_[b], [&](const std::string& other) { return english::are_opposites_by_affix(word, other); });
  };
  return words_[a].size() + words_[b].size() > 2 && std::ranges::any_of(words_[a], is_opposed);
}

}  // namespace otherwords
