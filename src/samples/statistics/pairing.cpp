#include "samples/statistics/comparisons.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <string_view>
#include <utility>

namespace otherwords {
namespace {

std::vector<int> all_indices(const SampleCondition& condition) {
  std::vector<int> indices(condition.outputs.size());
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

std::vector<int> sample_among(std::vector<int> indices, const SampleCondition& condition, std::size_t most,
                              std::uint64_t seed) {
  if (indices.size() <= most) return indices;
  std::ranges::stable_sort(indices, {},
                           [&](int i) -> const std::string& { return condition.outputs[i].text; });
  std::mt19937_64 random(seed);
  for (std::size_t i = 0; i < most; ++i)
    std::swap(indices[i], indices[i + (random() % (indices.size() - i))]);
  indices.resize(most);
  std::ranges::sort(indices);
  return indices;
}

// `key_of` gives an output's text to pair by, or null.
std::vector<Stratum> shared_strata(const SampleCondition& a, const SampleCondition& b, auto key_of) {
  std::map<std::string_view, Stratum> by_key;
  for (const auto& [condition, side] : {std::pair(&a, &Stratum::a), std::pair(&b, &Stratum::b)}) {
    for (int i = 0; i < std::ssize(condition->outputs); ++i) {
      if (const std::string* key = key_of(condition->outputs[i])) (by_key[*key].*side).push_back(i);
    }
  }
  std::vector<Stratum> shared;
  for (auto& [key, stratum] : by_key) {
    if (!stratum.a.empty() && !stratum.b.empty()) shared.push_back(std::move(stratum));
  }
  return shared;
}

}  // namespace

std::vector<Stratum> find_strata(const SampleCondition& a, const SampleCondition& b) {
  std::vector<Stratum> shared =
      shared_strata(a, b, [](const Output& each) { return each.prompt ? &*each.prompt : nullptr; });
  // A log may have only its questions' ids, or put each question in other words for each condition.
  if (shared.size() < 2)
    shared = shared_strata(a, b, [](const Output& each) { return each.item.empty() ? nullptr : &each.item; });
  return shared.size() > 1 ? shared : std::vector{Stratum{all_indices(a), all_indices(b)}};
}

std::vector<int> sample_of(const SampleCondition& condition, std::size_t most, std::uint64_t seed) {
  return sample_among(all_indices(condition), condition, most, seed);
}

std::vector<Stratum> sample_strata(std::vector<Stratum> strata, const SampleCondition& a,
                                   const SampleCondition& b, std::size_t most, std::uint64_t seed) {
  constexpr std::size_t least_share = 5;
  std::size_t size_a = 0;
  std::size_t size_b = 0;
  for (const Stratum& stratum : strata) {
    size_a += stratum.a.size();
    size_b += stratum.b.size();
  }
  if (std::max(size_a, size_b) <= most) return strata;
  const std::size_t share = std::max(most / strata.size(), least_share);
  std::mt19937_64 random(seed);
  size_a = size_b = 0;
  for (std::size_t i = 0; i < strata.size(); ++i) {
    std::swap(strata[i], strata[i + (random() % (strata.size() - i))]);
    strata[i].a = sample_among(std::move(strata[i].a), a, share, random());
    strata[i].b = sample_among(std::move(strata[i].b), b, share, random());
    size_a += strata[i].a.size();
    size_b += strata[i].b.size();
    if (std::max(size_a, size_b) > most) strata.resize(i);
  }
  return strata;
}

}  // namespace otherwords
