#include "samples/forks/find_forks.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <random>
#include <set>

#include "request/limits.h"
#include "samples/forks/candidates.h"

namespace otherwords {
namespace {

constexpr std::size_t most_forks = 10;
constexpr double fork_significance = 0.05;

// The outputs that forks are looked for in. Only those of one condition and one prompt are compared, or a
// word would seem to matter because it belongs to a hard question.
struct TestedOutputs {
  std::vector<OutputIndex> outputs;
  std::vector<std::size_t> strata;  // Of each output.
  std::vector<int> sizes;           // Of each stratum.
};

bool is_member(const OutcomeGroup& group, const OutputIndex& index) {
  return std::ranges::binary_search(group.shares[index.condition].outputs, index.output);
}

std::vector<std::vector<OutputIndex>> mixed_strata(const SamplesDocument& document) {
  const bool has_outline = document.outline.has_value();
  std::set<std::pair<int, int>> outlined;
  for (std::size_t i = 0; has_outline && i < document.outline->outputs.size(); ++i)
    outlined.emplace(document.outline->outputs[i].condition, document.outline->outputs[i].output);
  const bool has_outcomes = document.outcomes.back().kind == OutcomeKind::outcome;
  std::map<std::tuple<int, std::string_view, std::string_view>, std::vector<OutputIndex>> all;
  for (int condition = 0; condition < std::ssize(document.conditions); ++condition) {
    for (int i = 0; i < std::ssize(document.conditions[condition].outputs); ++i) {
      const Output& output = document.conditions[condition].outputs[i];
      // One that never answers has all its words before the answer, so every late word would point to that.
      if ((has_outcomes ? !output.outcome : !output.correct) ||
          (has_outline && !outlined.contains({condition, i})))
        continue;
      all[{condition, output.prompt ? *output.prompt : std::string_view(),
           output.prompt ? std::string_view() : output.item}]
          .push_back({condition, i});
    }
  }
  std::vector<std::vector<OutputIndex>> mixed;
  for (auto& [key, stratum] : all) {
    const auto parts_it = [&, &own = stratum](const OutcomeGroup& group) {
      const auto hits =
          std::ranges::count_if(own, [&](const OutputIndex& each) { return is_member(group, each); });
      return hits > 0 && hits < std::ssize(own);
    };
    if (std::ranges::any_of(document.outcomes, parts_it)) mixed.push_back(std::move(stratum));
  }
  return mixed;
}

// Of very many, whole strata at random, as far as there is room.
TestedOutputs choose_tested(const SamplesDocument& document, std::uint64_t seed) {
  std::vector<std::vector<OutputIndex>> strata = mixed_strata(document);
  std::mt19937_64 random(seed);
  const auto shuffle = [&](auto& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[random() % i]);
  };
  shuffle(strata);
  std::map<std::pair<int, int>, std::size_t> chosen;
  TestedOutputs tested;
  std::size_t bytes = 0;
  for (std::vector<OutputIndex>& stratum : strata) {
    shuffle(stratum);
    int& size = tested.sizes.emplace_back();
    for (const auto& [condition, output] : stratum) {
      if (bytes > limits::outline_bytes || chosen.size() == limits::graph_outputs) break;
      bytes += document.conditions[condition].outputs[output].text.size();
      chosen[{condition, output}] = tested.sizes.size() - 1;
      ++size;
    }
  }
  for (const auto& [place, stratum] : chosen) {
    tested.outputs.push_back({place.first, place.second});
    tested.strata.push_back(stratum);
  }
  return tested;
}

// One outcome against the rest.
struct OutcomeSplit {
  const OutcomeGroup* group = nullptr;
  const OutcomeGroup* rest = nullptr;  // If that is one outcome too.
  std::vector<bool> has;               // For each tested output.
  std::vector<int> hits;               // In each stratum.
};

std::vector<OutcomeSplit> splits_of(std::span<const OutcomeGroup> groups, const TestedOutputs& tested) {
  std::vector<OutcomeSplit> splits;
  for (const OutcomeGroup& group : groups) {
    if (is_remainder(group)) continue;
    OutcomeSplit own{&group, nullptr, {}, std::vector<int>(tested.sizes.size())};
    for (std::size_t i = 0; i < tested.outputs.size(); ++i) {
      own.has.push_back(is_member(group, tested.outputs[i]));
      own.hits[tested.strata[i]] += own.has.back() ? 1 : 0;
    }
    std::vector<bool> mirror = own.has;
    mirror.flip();
    if (const auto other = std::ranges::find(splits, mirror, &OutcomeSplit::has); other != splits.end()) {
      if (other->rest == nullptr) other->rest = &group;
    } else if (std::ranges::count(splits, own.has, &OutcomeSplit::has) == 0) {
      splits.push_back(std::move(own));
    }
  }
  return splits;
}

// In each, a is the outputs that have the candidate, and a hit is the outcome.
std::vector<TwoSamples> tables_of(const ForkCandidate& candidate, const OutcomeSplit& split,
                                  const TestedOutputs& tested) {
  std::map<std::size_t, TwoSamples> by_stratum;
  for (const std::size_t output : candidate.outputs) {
    TwoSamples& table = by_stratum[tested.strata[output]];
    ++table.size_a;
    table.hits_a += split.has[output] ? 1 : 0;
  }
  std::vector<TwoSamples> tables;
  for (const auto& [stratum, own] : by_stratum) {
    if (own.size_a < tested.sizes[stratum])
      tables.push_back(
          {own.hits_a, own.size_a, split.hits[stratum] - own.hits_a, tested.sizes[stratum] - own.size_a});
  }
  return tables;
}

// Nothing if the outcome that becomes likelier has no name.
std::optional<Fork> describe_fork(const ForkCandidate& candidate, const OutcomeSplit& split,
                                  std::span<const TwoSamples> tables) {
  auto [with, without] = common_shares(tables);
  const OutcomeGroup* group = with > without ? split.group : split.rest;
  if (group == nullptr || candidate.follows_answer) return std::nullopt;
  if (with <= without) std::tie(with, without) = std::pair(1 - with, 1 - without);
  Fork fork{candidate.label, candidate.is_passage, group->kind, group->label, with, without};
  for (const TwoSamples& table : tables) {
    fork.count_with += table.size_a;
    fork.count_without += table.size_b;
  }
  fork.members = candidate.members;
  std::vector<double> positions(fork.members.size());
  std::ranges::transform(fork.members, positions.begin(), &OutputSpan::position);
  std::ranges::sort(positions);
  fork.position = positions[(positions.size() - 1) / 2];
  return fork;
}

// The share of one's members that overlap one of the other's, or lie within so many characters of it.
double share_beside(const Fork& one, const Fork& other, int reach) {
  const auto output_of = [](const OutputSpan& each) { return std::pair(each.condition, each.output); };
  const auto beside = std::ranges::count_if(one.members, [&](const OutputSpan& own) {
    const auto same = std::ranges::equal_range(other.members, output_of(own), {}, output_of);
    return !same.empty() && own.start - reach < same.front().end && same.front().start < own.end + reach;
  });
  return static_cast<double>(beside) / static_cast<double>(one.members.size());
}

double evidence_of(const Fork& fork) {
  return -std::log(std::max(fork.p_value, std::numeric_limits<double>::min()));
}

// Where a phrase is only a part of a passage that tells about as much, the passage is the fork.
const Fork& with_its_passage(const Fork& fork, std::span<const Fork> all) {
  const auto holds_it = [&](const Fork& other) {
    return other.is_passage && share_beside(fork, other, 0) >= 0.7 &&
           evidence_of(other) >= 0.6 * evidence_of(fork);
  };
  const auto passage = fork.is_passage ? all.end() : std::ranges::find_if(all, holds_it);
  return passage == all.end() ? fork : *passage;
}

// What follows a fork is often as telling as the fork itself, so among those that the data cannot tell apart
// the earliest goes first.
std::vector<Fork> in_order(std::vector<Fork> found) {
  constexpr int same_place = 12;
  std::ranges::stable_sort(found, std::greater(), evidence_of);
  std::vector<Fork> forks;
  while (!found.empty() && forks.size() < most_forks) {
    const double best = evidence_of(found.front());
    const auto equals = std::ranges::partition_point(
        found, [&](const Fork& each) { return evidence_of(each) >= best - std::max(2.0, 0.1 * best); });
    const Fork first = *std::ranges::min_element(found.begin(), equals, {}, &Fork::position);
    const Fork& fork = forks.emplace_back(with_its_passage(first, found));
    std::erase_if(found, [&](const Fork& each) {
      return each.members == first.members || share_beside(each, fork, same_place) > 0.5;
    });
  }
  return forks;
}

}  // namespace

std::optional<std::vector<Fork>> find_forks(const SamplesDocument& document, const OutlineOptions& options,
                                            const Monitor& monitor) {
  if (document.outcomes.empty()) return std::nullopt;
  const TestedOutputs tested = choose_tested(document, options.seed);
  if (tested.outputs.empty()) return std::nullopt;
  const std::vector<OutcomeSplit> splits = splits_of(document.outcomes, tested);
  const std::vector<ForkCandidate> candidates =
      find_fork_candidates(document, tested.outputs, options, monitor);
  std::vector<std::pair<const ForkCandidate*, const OutcomeSplit*>> tests;
  std::vector<double> p_values;
  std::map<std::vector<TwoSamples>, double> known;
  for (const ForkCandidate& candidate : candidates) {
    monitor.throw_if_stopped();
    for (const OutcomeSplit& split : splits) {
      const auto [result, is_new] = known.try_emplace(tables_of(candidate, split, tested));
      if (result->first.empty()) continue;
      if (is_new) result->second = exact_test(result->first);
      tests.emplace_back(&candidate, &split);
      p_values.push_back(result->second);
    }
  }
  const std::vector<double> adjusted = holm(p_values);
  std::vector<Fork> found;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (adjusted[i] > fork_significance) continue;
    const auto [candidate, split] = tests[i];
    if (std::optional<Fork> fork = describe_fork(*candidate, *split, tables_of(*candidate, *split, tested))) {
      fork->p_value = p_values[i];
      fork->p_adjusted = adjusted[i];
      found.push_back(*std::move(fork));
    }
  }
  return in_order(std::move(found));
}

}  // namespace otherwords
