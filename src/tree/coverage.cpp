#include "tree/coverage.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "text/word_list.h"
#include "tree/branches.h"

namespace otherwords {
namespace {

std::vector<ListMatch> find_matches(const TreeCondition& condition, const ListMatcher& matcher) {
  std::map<std::string, ListMatcher::Match, std::less<>> match_of;
  const auto find = [&](std::string_view text, std::size_t from) {
    std::vector<ByteRange> ranges;
    for (const ListMatcher::Match& match : matcher.find(text, from)) {
      match_of.emplace(text.substr(match.range.begin, match.range.end - match.range.begin), match);
      ranges.push_back(match.range);
    }
    return ranges;
  };
  std::vector<ListMatch> matches;
  for (const NodeSpan& span : find_in_branches(condition, find)) {
    const ListMatcher::Match& match = match_of.at(span.text);
    matches.push_back({span, match.list->name, match.entry->forms.front()});
  }
  return matches;
}

std::vector<CoverageRow> coverage_of(std::span<const TreeCondition> conditions, std::span<const int> pooled,
                                     int beams) {
  std::vector<CoverageRow> rows(beams);
  std::set<std::tuple<int, std::string, std::string>> seen;
  for (const int index : pooled) {
    for (const ListMatch& match : *conditions[index].matches) {
      const TreeNode& node = conditions[index].tree.nodes[match.node];
      rows.resize(std::max<std::size_t>(rows.size(), *node.branch_rank + 1));
      CoverageRow& row = rows[*node.branch_rank];
      ++row.count;
      row.distinct += seen.emplace(*node.branch_rank, match.list, match.entry).second ? 1 : 0;
      row.mean_normalized_probability =
          row.mean_normalized_probability.value_or(0) + std::exp(node.path_logprob / node.depth);
    }
  }
  for (int rank = 0; CoverageRow & row : rows) {
    row.branch_rank = rank++;
    if (row.count > 0) *row.mean_normalized_probability /= row.count;
  }
  return rows;
}

std::vector<MatchedEntry> tally_entries(std::span<const TreeCondition> conditions) {
  std::map<std::pair<std::string, std::string>, std::vector<int>> counts;
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    for (const ListMatch& match : *conditions[index].matches) {
      ++counts.try_emplace({match.list, match.entry}, conditions.size()).first->second[index];
    }
  }
  std::vector<MatchedEntry> entries;
  entries.reserve(counts.size());
  for (const auto& [key, own] : counts) entries.push_back({key.first, key.second, own});
  std::ranges::stable_sort(entries, {}, [](const MatchedEntry& entry) {
    return std::pair(std::ranges::count(entry.counts, 0),
                     -std::reduce(entry.counts.begin(), entry.counts.end()));
  });
  return entries;
}

// Those that differ only in their placeholders' values.
std::vector<PooledCoverage> find_pools(std::span<const TreeCondition> conditions) {
  std::vector<PooledCoverage> pools;
  std::map<std::tuple<std::string, std::string, int>, std::size_t> places;
  for (int index = 0; index < std::ssize(conditions); ++index) {
    const TreeCondition& each = conditions[index];
    if (each.values.empty()) continue;
    const auto [place, is_new] =
        places.emplace(std::tuple(each.pattern, each.model.id, each.length), pools.size());
    if (is_new)
      pools.push_back(
          {each.pattern + " · " + each.model.id + " · " + std::to_string(each.length) + " tokens"});
    pools[place->second].conditions.push_back(index);
  }
  std::erase_if(pools, [](const PooledCoverage& pool) { return pool.conditions.size() < 2; });
  return pools;
}

}  // namespace

ListFindings match_lists(std::span<TreeCondition> conditions, std::span<const WordList> lists, int beams) {
  const ListMatcher matcher(lists);
  for (int index = 0; index < std::ssize(conditions); ++index) {
    conditions[index].matches = find_matches(conditions[index], matcher);
    conditions[index].coverage = coverage_of(conditions, {&index, 1}, beams);
  }
  ListFindings findings{tally_entries(conditions), find_pools(conditions)};
  for (PooledCoverage& pool : findings.pools) pool.coverage = coverage_of(conditions, pool.conditions, beams);
  return findings;
}

}  // namespace otherwords
