#include "samples/statistics/modes.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <limits>
#include <numeric>
#include <utility>

namespace otherwords {
namespace {

using Members = std::vector<std::vector<std::size_t>>;

constexpr std::size_t most_clusters = 8;
constexpr double least_silhouette = 0.03;

struct Join {
  float cost = 0;
  std::size_t kept = 0;
  std::size_t gone = 0;
};

// By following nearest neighbours until two are each other's, which takes time in the square of the items.
std::vector<Join> ward_joins(Matrix costs) {
  for (float& cost : costs.values) cost *= cost;
  std::vector<float> sizes(costs.rows, 1);
  std::vector<Join> joins;
  std::vector<std::size_t> chain;
  while (joins.size() + 1 < costs.rows) {
    if (chain.empty())
      chain.push_back(std::ranges::find_if(sizes, [](float size) { return size > 0; }) - sizes.begin());
    const std::size_t tip = chain.back();
    const std::size_t before = chain.size() > 1 ? chain[chain.size() - 2] : tip;
    std::size_t nearest = before;
    for (std::size_t other = 0; other < costs.rows; ++other) {
      if (other != tip && sizes[other] > 0 && (nearest == tip || costs[tip][other] < costs[tip][nearest]))
        nearest = other;
    }
    if (nearest != before) {
      chain.push_back(nearest);
      continue;
    }
    chain.resize(chain.size() - 2);
    const float cost = joins.emplace_back(Join{costs[tip][before], tip, before}).cost;
    for (std::size_t other = 0; other < costs.rows; ++other) {
      const float size = sizes[other];
      if (size == 0 || other == tip || other == before) continue;
      costs[other][tip] = costs[tip][other] = ((sizes[tip] + size) * costs[tip][other] +
                                               (sizes[before] + size) * costs[before][other] - size * cost) /
                                              (sizes[tip] + sizes[before] + size);
    }
    sizes[tip] += std::exchange(sizes[before], 0);
  }
  std::ranges::stable_sort(joins, {}, &Join::cost);
  return joins;
}

Members after_joins(std::span<const Join> joins, std::size_t items) {
  Members members(items);
  std::vector<std::size_t> owner(items);
  for (std::size_t i = 0; i < items; ++i) members[owner[i] = i] = {i};
  for (const Join& join : joins) {
    const auto by_size = [&](std::size_t cluster) { return members[cluster].size(); };
    const auto [smaller, larger] = std::ranges::minmax({owner[join.kept], owner[join.gone]}, {}, by_size);
    for (const std::size_t item : std::exchange(members[smaller], {}))
      members[owner[item] = larger].push_back(item);
  }
  std::erase(members, std::vector<std::size_t>());
  for (auto& cluster : members) std::ranges::sort(cluster);
  std::ranges::stable_sort(members, std::greater(), &std::vector<std::size_t>::size);
  return members;
}

double mean_silhouette(const Matrix& distances, const Members& members) {
  double total = 0;
  for (const auto& own : members) {
    if (own.size() == 1) continue;
    for (const std::size_t item : own) {
      double inside = 0;
      double outside = std::numeric_limits<double>::infinity();
      for (const auto& cluster : members) {
        double sum = 0;
        for (const std::size_t other : cluster) sum += distances[item][other];
        const auto size = static_cast<double>(cluster.size());
        if (&cluster == &own) {
          inside = sum / (size - 1);
        } else {
          outside = std::min(outside, sum / size);
        }
      }
      if (inside + outside > 0) total += (outside - inside) / std::max(inside, outside);
    }
  }
  return total / static_cast<double>(distances.rows);
}

}  // namespace

Clusters find_clusters(const Matrix& distances) {
  const std::vector<Join> joins = ward_joins(distances);
  Clusters best{after_joins(joins, distances.rows)};
  for (std::size_t count = 2; count <= std::min(most_clusters, joins.size()); ++count) {
    Members members = after_joins(std::span(joins).first(distances.rows - count), distances.rows);
    const double silhouette = mean_silhouette(distances, members);
    if (silhouette > best.silhouette.value_or(least_silhouette)) best = {std::move(members), silhouette};
  }
  return best;
}

}  // namespace otherwords
