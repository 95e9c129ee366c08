#include "samples/statistics/comparisons.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

#include "study/inference.h"

namespace otherwords {
namespace {

struct ComparedSide {
  int condition = 0;
  int TwoSamples::* hits = nullptr;
  std::unordered_map<int, std::size_t> stratum_of;
};

// Only the strata in which it occurs, since the others say nothing.
std::vector<TwoSamples> tables_of(const PhraseIndex::Entry& entry, std::span<const ComparedSide> sides,
                                  std::span<const Stratum> strata) {
  std::map<std::size_t, TwoSamples> tables;
  for (const ComparedSide& side : sides) {
    for (int last = -1; const PhraseIndex::Place& place : std::ranges::equal_range(
                            entry.places, side.condition, {}, &PhraseIndex::Place::condition)) {
      const auto stratum = side.stratum_of.find(place.output);
      if (std::exchange(last, place.output) != place.output && stratum != side.stratum_of.end())
        ++(tables[stratum->second].*side.hits);
    }
  }
  std::vector<TwoSamples> found;
  found.reserve(tables.size());
  for (const auto& [index, table] : tables) {
    found.push_back({table.hits_a, static_cast<int>(strata[index].a.size()), table.hits_b,
                     static_cast<int>(strata[index].b.size())});
  }
  return found;
}

}  // namespace

std::vector<DifferingPhrase> find_differing_phrases(const PhraseIndex& index, int a, int b,
                                                    std::span<const Stratum> strata, std::size_t most) {
  std::vector<ComparedSide> sides{{a, &TwoSamples::hits_a}, {b, &TwoSamples::hits_b}};
  for (std::size_t i = 0; i < strata.size(); ++i) {
    for (const int output : strata[i].a) sides[0].stratum_of[output] = i;
    for (const int output : strata[i].b) sides[1].stratum_of[output] = i;
  }
  std::vector<int> tested;
  std::vector<double> p_values;
  std::map<std::vector<TwoSamples>, double> known;
  for (int entry = 0;
       entry < std::ssize(index.entries()) && index.entries()[entry].outputs >= fewest_tested_hits; ++entry) {
    const std::vector<TwoSamples> tables = tables_of(index.entries()[entry], sides, strata);
    int hits = 0;
    for (const TwoSamples& table : tables) hits += table.hits_a + table.hits_b;
    if (hits < fewest_tested_hits) continue;
    const auto [result, is_new] = known.try_emplace(tables);
    if (is_new) result->second = exact_test(tables);
    tested.push_back(entry);
    p_values.push_back(result->second);
  }

  const std::vector<double> adjusted = benjamini_hochberg(p_values);
  std::map<std::size_t, DifferingPhrase> discoveries;
  std::vector<std::size_t> ranked;
  for (std::size_t i = 0; i < tested.size(); ++i) {
    if (adjusted[i] <= false_discovery_rate)
      discoveries[ranked.emplace_back(tested[i])] = {tested[i], p_values[i], adjusted[i]};
  }
  // As floats, so that rounding does not part a table from its mirror image.
  std::ranges::stable_sort(ranked, {}, [&](std::size_t entry) {
    return static_cast<float>(std::log(discoveries[entry].p_value));
  });
  std::vector<DifferingPhrase> found;
  for (const std::size_t entry : index.without_fragments(ranked, most)) found.push_back(discoveries[entry]);
  return found;
}

}  // namespace otherwords
