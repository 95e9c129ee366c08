#include "engine/attention_plan.h"

#include <algorithm>
#include <cstdint>

#include "engine/kernels/rows.h"

namespace otherwords {
namespace {

struct Walker {
  const Position* at;
  std::uint32_t queries;
};

void join(std::vector<Walker>& walkers, const Walker& walker) {
  const auto same = std::ranges::find(walkers, walker.at, &Walker::at);
  if (same == walkers.end()) {
    walkers.push_back(walker);
  } else {
    same->queries |= walker.queries;
  }
}

// Walks every query back to the start of its text, the furthest first, so that walkers meet where their
// texts join and go on as one.
std::vector<AttentionKey> collect_keys(std::vector<Walker> walkers) {
  std::vector<AttentionKey> keys;
  while (!walkers.empty()) {
    const auto furthest = std::ranges::max_element(walkers, {}, [](const Walker& w) { return w.at->index; });
    const Walker walker = *furthest;
    walkers.erase(furthest);
    keys.push_back({.slot = walker.at->slot, .position = walker.at->index, .seen_by = walker.queries});
    if (walker.at->previous != nullptr) join(walkers, {walker.at->previous, walker.queries});
  }
  std::ranges::reverse(keys);
  return keys;
}

}  // namespace

std::vector<AttentionTile> plan_attention(std::span<const Position* const> rows, int group) {
  const int tile_size = attention_tile_size();
  const int queries = static_cast<int>(rows.size()) * group;
  std::vector<AttentionTile> tiles;
  for (int first = 0; first < queries; first += tile_size) {
    const int count = std::min(tile_size, queries - first);
    std::vector<Walker> walkers;
    for (int lane = 0; lane < count; ++lane) {
      join(walkers, {rows[(first + lane) / group]->last_visible, 1U << static_cast<unsigned>(lane)});
    }
    tiles.push_back({.first_query = first, .queries = count, .keys = collect_keys(std::move(walkers))});
  }
  return tiles;
}

}  // namespace otherwords
