#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "samples/statistics/statistics.h"
#include "samples/statistics/vocabulary.h"
#include "text/english.h"

namespace otherwords {

// Every run of words that two outputs or more have. None crosses punctuation, or begins or ends with a stop
// word, or occurs nearly always as a part of one longer run. The words must outlive it.
class PhraseIndex {
 public:
  struct Place {
    int condition = 0;
    int output = 0;
    int word = 0;
  };

  struct Entry {
    int length = 0;
    int outputs = 0;
    std::vector<Place> places;  // In order.
  };

  PhraseIndex(const OutputWords& words, const Vocabulary& vocabulary, const english::WordSet& stop_words,
              const Monitor& monitor);

  // Those in more outputs first, then the longer.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

  // Its commonest spelling.
  [[nodiscard]] std::string text(std::size_t entry) const;
  [[nodiscard]] std::vector<Share> shares(std::size_t entry) const;
  // Whether its words have capitals in most places, and not only because they open a sentence.
  [[nodiscard]] bool is_name(std::size_t entry) const;

  // The first `most` of these that say something new: at least half of their words lie outside those taken
  // before.
  [[nodiscard]] std::vector<std::size_t> without_fragments(std::span<const std::size_t> ranked,
                                                           std::size_t most) const;

 private:
  [[nodiscard]] std::span<const Word> words_at(const Place& place, int length) const;
  [[nodiscard]] std::vector<Entry> extend(std::span<const Entry> shorter) const;
  [[nodiscard]] bool is_fragment(const Entry& entry) const;

  const OutputWords* words_;
  std::vector<bool> stop_;
  std::vector<Entry> entries_;
};

}  // namespace otherwords
