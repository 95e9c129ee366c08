#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/encoders.h"
#include "samples/graph/corpus.h"
#include "text/english.h"

namespace otherwords {

// Which keys of a corpus must stay apart, however alike an embedder finds them.
class Contrasts {
 public:
  Contrasts(const Corpus& corpus, const english::WordSet& stop_words);

  // Whether they differ in a number, a negation, a gender, a name or a grade, are opposites, or tell the
  // conditions apart.
  [[nodiscard]] bool hold_between(int a, int b) const;

 private:
  struct Key {
    int marks = 0;                   // Equal where the numbers, negations, genders, names and grades are.
    std::vector<std::string> words;  // The whole key first, and then its words if it has several.
    std::vector<std::vector<int>> poles;  // For each of those.
    std::vector<int> commoner_in;         // The conditions that have it more often than the others do.
    std::vector<int> typical_of;          // Those of them where that is hardly chance.
  };

  void compare_conditions(const Corpus& corpus);
  [[nodiscard]] static bool are_opposites(const Key& a, const Key& b);

  std::vector<Key> keys_;
};

// What an embedder says of each key of a corpus.
struct Meanings {
  std::vector<std::span<const float>> vectors;     // Of length 1. Empty for a key that it cannot read.
  std::vector<std::vector<Neighbour>> neighbours;  // The most similar other keys, best first.
};

struct MergeOptions {
  std::optional<double> threshold;  // None merges only equal keys, and needs no meanings.
  bool merge_contrasts = false;
  english::WordSet stop_words = english::stop_words();
};

// How alike the keys of a corpus are, and which must stay apart. The meanings must outlive it.
class Similarity {
 public:
  static constexpr int no_key = -1;  // Before a text's first unit, or after its last.

  Similarity(const Corpus& corpus, const Meanings& meanings, const MergeOptions& options);

  [[nodiscard]] std::optional<double> threshold() const { return threshold_; }
  [[nodiscard]] bool is_stop_word(int key) const { return stop_[key]; }
  [[nodiscard]] float cosine(int a, int b) const;
  // Much quicker, but 0 unless they are equal or neighbours.
  [[nodiscard]] float listed_cosine(int a, int b) const;
  [[nodiscard]] std::span<const Neighbour> neighbours(int key) const;
  [[nodiscard]] bool contrast(int a, int b) const;

 private:
  const Meanings* meanings_;
  std::optional<double> threshold_;
  std::vector<bool> stop_;
  std::optional<Contrasts> contrasts_;  // None if they may merge.
};

}  // namespace otherwords
