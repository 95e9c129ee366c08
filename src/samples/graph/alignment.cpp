#include "samples/graph/alignment.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>
#include <unordered_set>

namespace otherwords {
namespace {

constexpr int unmatched = -1;
constexpr std::size_t most_candidates = 10;

// Which chain is best. Only the score decides what may merge; these choose among the merges that it allows.
constexpr double same_key_worth = 0.5;
constexpr double stop_word_share = 0.5;
constexpr double worth_per_doubling = 0.1;  // Of a node's count, so that equal words gather in one node.
constexpr double known_edge_worth = 0.6;    // Phrases that hold together make fewer edges.

struct Match {
  int position = 0;
  int node = 0;
  double worth = 0;  // Of the best chain that ends here.
  int previous = unmatched;
};

class Aligner {
 public:
  Aligner(const Similarity& similarity, std::size_t key_count)
      : similarity_(&similarity), index_(similarity, key_count) {}

  std::vector<int> add(const Corpus::Text& text) {
    std::vector<int> nodes = best_chain(text.keys);
    make_new_nodes(nodes);
    for (int position = 0; position < std::ssize(nodes); ++position) {
      const int node = nodes[position];
      counts_[node] += static_cast<int>(text.sources.size());
      index_.add(text.keys, position, node);
      if (position > 0) edges_.insert(edge(nodes[position - 1], node));
    }
    return nodes;
  }

  [[nodiscard]] std::vector<int> nodes_in_order() const {
    std::vector<int> order(ranks_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int node) { return ranks_[node]; });
    return order;
  }

 private:
  static std::uint64_t edge(std::uint64_t from, std::uint64_t to) { return (from << 32U) | to; }

  [[nodiscard]] std::vector<Match> matches_for(std::span<const int> keys, int position) const {
    const double share = similarity_->is_stop_word(keys[position]) ? stop_word_share : 1;
    std::vector<Match> matches;
    for (const auto& [node, score, same_key] : index_.find(keys, position)) {
      const double worth =
          score + (same_key ? same_key_worth : 0) + (worth_per_doubling * std::log2(counts_[node]));
      matches.push_back({position, node, share * worth});
    }
    std::ranges::stable_sort(matches, std::greater(), &Match::worth);
    matches.resize(std::min(matches.size(), most_candidates));
    return matches;
  }

  // Ranks rise along every edge, so a chain of rising ranks cannot close a cycle.
  [[nodiscard]] std::vector<int> best_chain(std::span<const int> keys) const {
    std::vector<Match> matches;
    std::map<double, int> best_up_to_rank;  // Its matches' worths rise with the rank.
    std::size_t last_unit = 0;              // Where the matches of the unit before begin.
    for (int position = 0; position < std::ssize(keys); ++position) {
      const std::size_t this_unit = matches.size();
      for (Match match : matches_for(keys, position)) {
        double before = 0;
        if (const auto above = best_up_to_rank.lower_bound(ranks_[match.node]);
            above != best_up_to_rank.begin()) {
          match.previous = std::prev(above)->second;
          before = matches[match.previous].worth;
        }
        for (std::size_t i = last_unit; i < this_unit; ++i) {
          if (matches[i].worth + known_edge_worth > before && ranks_[matches[i].node] < ranks_[match.node] &&
              edges_.contains(edge(matches[i].node, match.node))) {
            match.previous = static_cast<int>(i);
            before = matches[i].worth + known_edge_worth;
          }
        }
        match.worth += before;
        matches.push_back(match);
      }
      for (last_unit = this_unit; const Match& match : std::span(matches).subspan(this_unit)) {
        auto above = best_up_to_rank.upper_bound(ranks_[match.node]);
        if (above != best_up_to_rank.begin() && matches[std::prev(above)->second].worth >= match.worth)
          continue;
        while (above != best_up_to_rank.end() && matches[above->second].worth <= match.worth)
          above = best_up_to_rank.erase(above);
        best_up_to_rank[ranks_[match.node]] = static_cast<int>(&match - matches.data());
      }
    }
    std::vector<int> nodes(keys.size(), unmatched);
    for (int i = matches.empty() ? unmatched : best_up_to_rank.rbegin()->second; i != unmatched;
         i = matches[i].previous) {
      nodes[matches[i].position] = matches[i].node;
    }
    return nodes;
  }

  // New nodes are spread evenly between the ranks of their matched neighbours, and a unit apart beyond those.
  // So a rank stays near the position in the text, which is the best order for nodes that no path orders.
  void make_new_nodes(std::vector<int>& nodes) {
    const auto is_matched = [](int node) { return node != unmatched; };
    for (auto gap = std::ranges::find(nodes, unmatched); gap != nodes.end();
         gap = std::find(gap, nodes.end(), unmatched)) {
      const auto end = std::find_if(gap, nodes.end(), is_matched);
      const auto steps = static_cast<double>(end - gap + 1);
      const bool enclosed = gap != nodes.begin() && end != nodes.end();
      if (enclosed && ranks_[*end] - ranks_[*(gap - 1)] < steps * 1e-9) spread_ranks();
      const double step = enclosed ? (ranks_[*end] - ranks_[*(gap - 1)]) / steps : 1;
      double rank = end == nodes.end() ? -1 : ranks_[*end] - steps;
      if (gap != nodes.begin()) rank = ranks_[*(gap - 1)];
      for (; gap != end; ++gap) {
        *gap = static_cast<int>(ranks_.size());
        ranks_.push_back(rank += step);
        counts_.push_back(0);
      }
    }
  }

  // Keeps the order, and makes room between ranks that halving has brought too close.
  void spread_ranks() {
    double lowest = -std::numeric_limits<double>::infinity();
    for (const int node : nodes_in_order()) {
      ranks_[node] = std::max(ranks_[node], lowest);
      lowest = ranks_[node] + 1e-4;
    }
  }

  const Similarity* similarity_;
  CandidateIndex index_;
  std::vector<double> ranks_;
  std::vector<int> counts_;
  std::unordered_set<std::uint64_t> edges_;
};

}  // namespace

Alignment align_texts(const Corpus& corpus, const Similarity& similarity, const Monitor& monitor) {
  Aligner aligner(similarity, corpus.keys.size());
  Alignment alignment;
  for (const Corpus::Text& text : corpus.texts) {
    monitor.throw_if_stopped();
    alignment.nodes.push_back(aligner.add(text));
  }
  const std::vector<int> order = aligner.nodes_in_order();
  std::vector<int> numbers(order.size());
  for (const int node : order) numbers[node] = alignment.node_count++;
  for (std::vector<int>& nodes : alignment.nodes) {
    for (int& node : nodes) node = numbers[node];
  }
  return alignment;
}

}  // namespace otherwords
