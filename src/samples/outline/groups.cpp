#include "samples/outline/groups.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>
#include <queue>

#include "engine/kernels/linear.h"
#include "engine/kernels/parallel.h"
#include "request/word_embeddings.h"

namespace otherwords {
namespace {

// These were chosen by reading the groups of real stories, and by planting motifs in them.
constexpr float share_of_mean = 0.9F;  // With all of it gone, equal sentences could have nothing left.
constexpr float least_for_core = 0.5F;

// A member must stand out from the background: the similarity of the sentences just outside the group. So a
// rare event may be worded freely, and small talk, which is like much else, may not.
struct Bar {
  float above_background;
  float lowest;
  float highest;

  [[nodiscard]] Bar raised(float by) const { return {above_background + by, lowest, highest + by}; }
};
constexpr Bar bar_to_centre{0.18F, 0.44F, 0.72F};
constexpr Bar bar_to_seed{0.11F, 0.25F, 0.55F};
// A few sentences are alike by chance more easily than many, so both bars rise by this over their number.
constexpr float caution_of_few = 0.45F;
// An embedder hears little in a line of speech but its topic.
constexpr float caution_of_small_talk = 0.04F;

// An event of the plot is worded freely, and comes at about the same place. A sentence that narrates, this
// near to a seed that does, gets so much more similarity.
constexpr float same_place = 0.15F;
constexpr float bonus_for_place = 0.06F;

constexpr std::size_t most_groups = 400;
constexpr int most_in_one_output = 4;

struct GroupMember {
  int index = 0;
  float to_seed = 0;
  float to_centre = 0;
};

struct GrowingGroup {
  int seed = 0;
  std::vector<GroupMember> members;  // Those nearest to the centre first.
  float least_to_seed = 0;
};

float dot(std::span<const float> a, std::span<const float> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

class Grouper {
 public:
  explicit Grouper(GroupingInput input)
      : input_(std::move(input)),
        count_(static_cast<int>(input_.vectors.rows)),
        width_(static_cast<int>(input_.vectors.columns)),
        outputs_(std::ranges::max_element(input_.sentences, {}, &SentenceFacts::owner)->owner + 1),
        fewest_(2 + (outputs_ >= 8 ? 1 : 0) + (outputs_ >= 40 ? 1 : 0)),
        packed_(std::make_shared<PackedMatrix>(ElementType::float32, count_, width_)) {
    // What all the sentences have in common is the topic, which tells none apart.
    std::vector<double> sum(width_);
    for (int row = 0; row < count_; ++row)
      std::ranges::transform(sum, vector_of(row), sum.begin(), std::plus());
    for (int row = 0; row < count_; ++row) {
      const std::span<float> own = input_.vectors[row];
      if (std::ranges::count(own, 0.0F) < width_) {
        for (int i = 0; i < width_; ++i) own[i] -= share_of_mean * static_cast<float>(sum[i] / count_);
      }
      scale_to_length_one(own);
      packed_->set_row(row, vector_of(row));
    }
  }

  [[nodiscard]] std::vector<GrowingGroup> grow(const Monitor& monitor) const {
    constexpr int block_rows = 96;
    std::vector<GrowingGroup> groups(input_.seeds.size());
    RowBuffer query_buffer;
    RowBuffer seed_buffer;
    RowBuffer sum_buffer;
    for (int first = 0; first < std::ssize(groups); first += block_rows) {
      monitor.throw_if_stopped();
      const Rows queries = query_buffer.rows(std::min<int>(block_rows, std::ssize(groups) - first), width_);
      const std::span block = std::span(groups).subspan(first, queries.count);
      for (int row = 0; row < queries.count; ++row) {
        block[row].seed = input_.seeds[first + row];
        std::ranges::copy(vector_of(block[row].seed), queries[row].begin());
      }
      const Rows to_seeds = seed_buffer.rows(queries.count, count_);
      const Rows to_sums = sum_buffer.rows(queries.count, count_);
      apply_linear({.weights = packed_}, queries, to_seeds);
      parallel_for(queries.count, [&](int row) { find_core(to_seeds[row], block[row]); });
      for (int round = 0; round < 2; ++round) {
        parallel_for(queries.count, [&](int row) { add_up(best_of_each(block[row].members), queries[row]); });
        apply_linear({.weights = packed_}, queries, to_sums);
        parallel_for(queries.count,
                     [&](int row) { regroup(to_seeds[row], queries[row], to_sums[row], block[row]); });
      }
    }
    return groups;
  }

  // The best group takes its sentences, and the others are weighed again without them.
  [[nodiscard]] std::vector<SentenceGroup> choose(std::vector<GrowingGroup> groups) const {
    std::vector<bool> is_taken(count_);
    std::priority_queue<std::pair<double, int>> queue;
    for (int i = 0; i < std::ssize(groups); ++i) queue.emplace(worth_of(groups[i]), -i);
    std::vector<SentenceGroup> chosen;
    while (!queue.empty() && queue.top().first > 0 && chosen.size() < most_groups) {
      const int place = queue.top().second;
      queue.pop();
      GrowingGroup& group = groups[-place];
      if (is_taken[group.seed]) continue;
      if (std::erase_if(group.members, [&](const GroupMember& each) { return is_taken[each.index]; }) > 0) {
        queue.emplace(worth_of(group), place);
        continue;
      }
      SentenceGroup own = with_label(group);
      if (own.members.empty()) continue;
      for (const int member : own.members) is_taken[member] = true;
      chosen.push_back(std::move(own));
    }
    return chosen;
  }

 private:
  [[nodiscard]] std::span<const float> vector_of(int row) const { return input_.vectors[row]; }

  // The first so many of each output.
  [[nodiscard]] std::vector<GroupMember> best_of_each(std::span<const GroupMember> members,
                                                      int most = 1) const {
    std::vector<int> seen(outputs_);
    std::vector<GroupMember> best;
    for (const GroupMember& each : members)
      if (++seen[input_.sentences[each.index].owner] <= most) best.push_back(each);
    return best;
  }

  void add_up(std::span<const GroupMember> members, std::span<float> sum) const {
    std::ranges::fill(sum, 0.0F);
    for (const GroupMember& each : members)
      std::ranges::transform(sum, vector_of(each.index), sum.begin(), std::plus());
  }

  [[nodiscard]] double worth_of(const GrowingGroup& group) const {
    const std::vector<GroupMember> best = best_of_each(group.members);
    double worth = 0;
    for (const GroupMember& each : best) worth += std::min(each.to_seed, 0.8F) - 0.2F;
    return std::ssize(best) < fewest_ ? 0 : worth;
  }

  // The sentence nearest to the centre tends to be long, and to say more than the others do. So a label must
  // also have few words that the others lack.
  [[nodiscard]] int choose_label(std::span<const GroupMember> members, std::span<const float> centre) const {
    std::map<int, int> uses;
    for (const GroupMember& each : members) {
      for (const int word : input_.sentences[each.index].words) ++uses[word];
    }
    const auto merit = [&](const GroupMember& each) {
      const std::vector<int>& words = input_.sentences[each.index].words;
      double support = 0;
      for (const int word : words) support += uses[word] - 1;
      support /= static_cast<double>(std::max<std::size_t>(words.size(), 1) * (members.size() - 1));
      return dot(centre, vector_of(each.index)) + (0.6 * support) +
             (0.03 * static_cast<double>(std::min<std::size_t>(words.size(), 3)));
    };
    return std::ranges::max(members, {}, merit).index;
  }

  // A count must be true of its label, so each member must be nearly as like that as it had to be like the
  // seed. Empty if too few are.
  [[nodiscard]] SentenceGroup with_label(const GrowingGroup& group) const {
    constexpr float leeway = 0.02F;
    SentenceGroup own{.centre = std::vector<float>(width_)};
    add_up(best_of_each(group.members), own.centre);
    scale_to_length_one(own.centre);
    const int label = choose_label(group.members, own.centre);
    std::vector<GroupMember> kept{{label}};
    std::ranges::copy_if(group.members, std::back_inserter(kept), [&](const GroupMember& each) {
      return each.index != label && !input_.contrast(label, each.index) &&
             dot(vector_of(label), vector_of(each.index)) + bonus_of(each.index, label) + leeway >
                 group.least_to_seed;
    });
    if (std::ssize(best_of_each(kept)) >= fewest_)
      std::ranges::transform(kept, std::back_inserter(own.members), &GroupMember::index);
    return own;
  }

  [[nodiscard]] float bonus_of(int index, int seed) const {
    const SentenceFacts& one = input_.sentences[index];
    const SentenceFacts& other = input_.sentences[seed];
    return one.narrates && other.narrates && std::abs(one.position - other.position) < same_place
               ? bonus_for_place
               : 0;
  }

  void settle(std::vector<GroupMember> found, GrowingGroup& group) const {
    std::ranges::stable_sort(found, std::greater(), &GroupMember::to_centre);
    std::erase_if(found, [&](const GroupMember& each) { return input_.contrast(group.seed, each.index); });
    group.members = best_of_each(found, most_in_one_output);
    if (std::ranges::count(group.members, group.seed, &GroupMember::index) == 0 || worth_of(group) == 0)
      group.members = {};
  }

  void find_core(std::span<const float> to_seed, GrowingGroup& group) const {
    std::vector<GroupMember> found;
    for (int i = 0; i < count_; ++i)
      if (to_seed[i] + bonus_of(i, group.seed) > least_for_core) found.push_back({i, to_seed[i], to_seed[i]});
    settle(std::move(found), group);
  }

  [[nodiscard]] float height_of(const Bar& bar, std::span<const float> values, float scale,
                                std::size_t members) const {
    // Among few sentences, those just outside the group may be unlike it by chance.
    const std::size_t rank = std::min((2 * members) + (outputs_ / 2), members + (values.size() / 20));
    const float caution = caution_of_few / static_cast<float>(members);
    const float gap = bar.above_background + caution;
    std::vector<float> high;
    for (const float value : values)
      if ((value / scale) + gap > bar.lowest) high.push_back(value / scale);
    if (high.size() <= rank) return bar.lowest;
    std::ranges::nth_element(high, high.begin() + static_cast<std::ptrdiff_t>(rank), std::greater());
    return std::min(high[rank] + gap, bar.highest + (caution / 2));
  }

  void regroup(std::span<const float> to_seed, std::span<const float> sum, std::span<float> to_sum,
               GrowingGroup& group) const {
    if (group.members.empty()) return;
    const std::vector<GroupMember> core = best_of_each(group.members);
    const float square = dot(sum, sum);
    const float length = std::sqrt(square);
    const float stricter = input_.sentences[group.seed].narrates ? 0 : caution_of_small_talk;
    const float least_to_centre = height_of(bar_to_centre.raised(stricter), to_sum, length, core.size());
    group.least_to_seed = height_of(bar_to_seed.raised(stricter), to_seed, 1, core.size());
    // A sentence must not vouch for itself, so one of the core is compared with the rest.
    for (const GroupMember& each : core) {
      float& product = to_sum[each.index];
      product = length * (product - 1) / std::sqrt(std::max(square - (2 * product) + 1, 1e-6F));
    }
    std::vector<GroupMember> found;
    for (int i = 0; i < count_; ++i) {
      const float bonus = bonus_of(i, group.seed);
      if (to_seed[i] + bonus > group.least_to_seed && (to_sum[i] / length) + bonus > least_to_centre)
        found.push_back({i, to_seed[i], to_sum[i] / length});
    }
    settle(std::move(found), group);
  }

  GroupingInput input_;
  int count_;
  int width_;
  int outputs_;
  int fewest_;  // Outputs in a group.
  std::shared_ptr<PackedMatrix> packed_;
};

}  // namespace

std::vector<SentenceGroup> find_groups(GroupingInput input, const Monitor& monitor) {
  if (input.vectors.values.empty()) return {};
  const Grouper grouper(std::move(input));
  return grouper.choose(grouper.grow(monitor));
}

}  // namespace otherwords
