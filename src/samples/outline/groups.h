#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/monitor.h"
#include "samples/statistics/distances.h"

// Groups of sentences that say the same thing. docs/outlines.md has the method.
namespace otherwords {

struct SentenceGroup {
  std::vector<int> members;   // Its label first, and then those nearest to the centre.
  std::vector<float> centre;  // Of length 1.
};

struct SentenceFacts {
  int owner = 0;           // Its output, from 0.
  float position = 0;      // In that, from 0 to 1.
  bool narrates = false;   // It has enough words to tell an event, and neither speech nor a gesture.
  std::vector<int> words;  // Those with content, each once.
};

struct GroupingInput {
  Matrix vectors;  // A row of length 1 for each sentence.
  std::vector<SentenceFacts> sentences;
  std::vector<int> seeds;                  // Those from which a group may grow.
  std::function<bool(int, int)> contrast;  // Whether two must stay apart. Several threads call it.
};

// No sentence is in two. Those that reach the most outputs come first.
[[nodiscard]] std::vector<SentenceGroup> find_groups(GroupingInput input, const Monitor& monitor);

}  // namespace otherwords
