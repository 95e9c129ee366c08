#include "score/word_differences.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

#include "text/indexed_text.h"

namespace otherwords {
namespace {

// One side's words, taken from the front.
struct Side {
  std::span<const WordScore> words;
  int end = 0;
  std::optional<double> logprob;

  void take() {
    logprob =
        logprob && words.front().logprob ? std::optional(*logprob + *words.front().logprob) : std::nullopt;
    end = words.front().end;
    words = words.subspan(1);
  }
};

}  // namespace

ModelComparison compare_words(const ScoreCondition& own, const ScoreCondition& other, int other_index) {
  constexpr std::size_t most_listed = 10;
  const IndexedText text(own.prompt);
  ModelComparison comparison{.other = other_index};
  Side a{own.words};
  Side b{other.words};
  // Both have the same words, only grouped differently, so they end together.
  while (!a.words.empty()) {
    const int start = a.words.front().start;
    a.logprob = b.logprob = 0.0;
    a.take();
    while (a.end != b.end) (a.end < b.end ? a : b).take();
    if (!a.logprob || !b.logprob) continue;
    comparison.words.push_back({.text = std::string(text.slice(start, a.end)),
                                .start = start,
                                .end = a.end,
                                .surprisal_bits = surprisal_bits(*a.logprob),
                                .other_surprisal_bits = surprisal_bits(*b.logprob)});
  }
  comparison.largest = comparison.words;
  std::ranges::stable_sort(comparison.largest, std::greater(),
                           [](const WordDifference& word) { return std::abs(word.difference_bits()); });
  comparison.largest.resize(std::min(comparison.largest.size(), most_listed));
  return comparison;
}

}  // namespace otherwords
