#include "formats/findings_json.h"

#include <nlohmann/json.hpp>

#include "formats/common_json.h"

namespace otherwords {
namespace {

template <typename Item, typename Write>
Json list_json(const std::vector<Item>& items, Write write) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(write(item));
  return list;
}

template <typename Item, typename Write>
Json list_json(const std::optional<std::vector<Item>>& items, Write write) {
  return items ? list_json(*items, write) : Json();
}

Json match_json(const ListMatch& match) {
  return {{"list", match.list},
          {"entry", match.entry},
          {"text", match.text},
          {"first_node", match.first_node},
          {"node", match.node}};
}

Json coverage_row_json(const CoverageRow& row) {
  return {{"branch_rank", row.branch_rank},
          {"count", row.count},
          {"distinct", row.distinct},
          {"mean_normalized_probability", or_null(row.mean_normalized_probability)}};
}

Json use_json(const KeywordUse& use) {
  return {{"keyword", use.keyword}, {"first_node", use.first_node}, {"node", use.node}};
}

Json sentiment_json(const BranchSentiment& branch) {
  return {{"node", branch.node},
          {"label", branch.label},
          {"score", branch.score},
          {"probabilities", branch.probabilities}};
}

Json entry_json(const MatchedEntry& entry) {
  return {{"list", entry.list}, {"entry", entry.entry}, {"counts", entry.counts}};
}

Json pool_json(const PooledCoverage& pool) {
  return {{"label", pool.label},
          {"conditions", pool.conditions},
          {"coverage", list_json(pool.coverage, coverage_row_json)}};
}

Json keyword_json(const Keyword& keyword) {
  return {{"text", keyword.text}, {"x", keyword.x}, {"y", keyword.y}, {"counts", keyword.counts}};
}

}  // namespace

Json findings_json(const TreeCondition& condition) {
  return {{"first_difference", or_null(condition.first_difference)},
          {"matches", list_json(condition.matches, match_json)},
          {"coverage", list_json(condition.coverage, coverage_row_json)},
          {"keywords", list_json(condition.keywords, use_json)},
          {"sentiments", list_json(condition.sentiments, sentiment_json)}};
}

Json findings_json(const Document& document) {
  Json json{
      {"matched_entries", nullptr}, {"pools", nullptr}, {"keyword_map", nullptr}, {"sentiment", nullptr}};
  if (const auto& lists = document.list_findings) {
    json["matched_entries"] = list_json(lists->entries, entry_json);
    json["pools"] = list_json(lists->pools, pool_json);
  }
  if (const auto& map = document.keyword_map)
    json["keyword_map"] = {{"model", model_json(map->model)},
                           {"keywords", list_json(map->keywords, keyword_json)}};
  if (const auto& source = document.sentiment) {
    json["sentiment"] = {{"model", model_json(source->model)},
                         {"labels", source->labels},
                         {"sees_prompt", source->sees_prompt},
                         {"neutral_band", or_null(source->neutral_band)}};
  }
  return json;
}

}  // namespace otherwords
