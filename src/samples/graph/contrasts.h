#pragma once

#include <string>
#include <vector>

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

}  // namespace otherwords
