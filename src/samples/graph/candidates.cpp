#include "samples/graph/alignment.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace otherwords {
namespace {

constexpr double penalty_positions = 20;  // Algorithm A.1 takes 1 from a score for this distance.
// These bound the work for a unit. Only sets of many hundreds of unlike outputs reach them.
constexpr int most_uses_at_a_position = 8;
constexpr int most_read_of_own_list = 32;
constexpr int most_read_of_other_list = 4;

int key_at(std::span<const int> text, int position) {
  return position >= 0 && position < std::ssize(text) ? text[position] : Similarity::no_key;
}

}  // namespace

CandidateIndex::CandidateIndex(const Similarity& similarity, std::size_t key_count)
    : similarity_(&similarity), by_key_(key_count), by_before_(key_count + 1), by_after_(key_count + 1) {}

double CandidateIndex::score(const Use& unit, const Use& other) const {
  const double penalty = std::abs(unit.position - other.position) / penalty_positions;
  if (!similarity_->threshold() || !similarity_->is_stop_word(unit.key) ||
      !similarity_->is_stop_word(other.key)) {
    return similarity_->listed_cosine(unit.key, other.key) - penalty;
  }
  double before = similarity_->listed_cosine(unit.before, other.before);
  // The paper takes the mean for unequal words too. One shared neighbour then passes nearly any pair, as
  // `was` and `from` in "presidency was marked" and "presidency from 1861".
  if (unit.key != other.key && before == 0) return 0;
  double after = similarity_->listed_cosine(unit.after, other.after);
  if (unit.key != other.key) return std::min(before, after) - penalty;
  if (before == 0 && after == 0) return 0;
  if (before == 0) before = similarity_->cosine(unit.before, other.before);
  if (after == 0) after = similarity_->cosine(unit.after, other.after);
  return ((before + after) / 2) - penalty;
}

bool CandidateIndex::may_join(int key, const Use& other) const {
  const auto contrasts = [&](int member) { return similarity_->contrast(key, member); };
  return other.key == key || std::ranges::none_of(node_keys_[other.node], contrasts);
}

// Reads outwards from the unit's position, while a score could still pass.
void CandidateIndex::collect(const Use& unit, const Uses& uses, double best_similarity, int most,
                             std::vector<Candidate>& found) const {
  const double threshold = similarity_->threshold().value_or(0);
  const double reach = (best_similarity - threshold) * penalty_positions;
  auto above = std::ranges::lower_bound(uses, unit.position, {}, &Use::position);
  auto below = above;
  for (; most > 0 && (below != uses.begin() || above != uses.end()); --most) {
    const bool up =
        below == uses.begin() ||
        (above != uses.end() && above->position - unit.position <= unit.position - (below - 1)->position);
    const Use& other = up ? *above++ : *--below;
    if (std::abs(other.position - unit.position) >= reach) return;
    if (other.key != unit.key && !other.has_first_key) continue;
    const double value = score(unit, other);
    if (value > threshold && may_join(unit.key, other))
      found.push_back({other.node, value, other.key == unit.key});
  }
}

std::vector<Candidate> CandidateIndex::find(std::span<const int> text, int position) const {
  const Use unit{position, 0, text[position], key_at(text, position - 1), key_at(text, position + 1)};
  const bool stop = similarity_->is_stop_word(unit.key);
  std::vector<Candidate> found;
  collect(unit, by_key_[unit.key], 1, most_read_of_own_list, found);
  for (const auto& [other, similarity] : similarity_->neighbours(unit.key)) {
    if (!stop || !similarity_->is_stop_word(other))
      collect(unit, by_key_[other], similarity, most_read_of_other_list, found);
  }
  // The mean of two cosines passes only if one does, so a stop word is found through what stands beside it.
  if (stop && similarity_->threshold()) {
    for (const auto& [lists, beside] :
         {std::pair(&by_before_, unit.before), std::pair(&by_after_, unit.after)}) {
      collect(unit, (*lists)[beside + 1], 1, most_read_of_own_list, found);
      for (const auto& [other, similarity] : similarity_->neighbours(beside)) {
        collect(unit, (*lists)[other + 1], (1 + similarity) / 2, most_read_of_other_list, found);
      }
    }
  }
  std::ranges::sort(found, {},
                    [](const Candidate& each) { return std::tuple(each.node, !each.same_key, -each.score); });
  found.erase(std::ranges::unique(found, {}, &Candidate::node).begin(), found.end());
  return found;
}

void CandidateIndex::add(std::span<const int> text, int position, int node) {
  Use use{position, node, text[position], Similarity::no_key, Similarity::no_key};
  if (node == std::ssize(node_keys_)) node_keys_.emplace_back();
  if (std::ranges::count(node_keys_[node], use.key) == 0) node_keys_[node].push_back(use.key);
  use.has_first_key = use.key == node_keys_[node].front();

  const auto insert_into = [&](Uses& uses) {
    const auto here = std::ranges::equal_range(uses, position, {}, &Use::position);
    if (std::ssize(here) < most_uses_at_a_position && std::ranges::count(here, use) == 0)
      uses.insert(here.end(), use);
  };
  if (similarity_->is_stop_word(use.key) && similarity_->threshold()) {
    use.before = key_at(text, position - 1);
    use.after = key_at(text, position + 1);
    insert_into(by_before_[use.before + 1]);
    insert_into(by_after_[use.after + 1]);
  }
  insert_into(by_key_[use.key]);
}

}  // namespace otherwords
