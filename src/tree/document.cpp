#include "tree/document.h"

#include <algorithm>
#include <map>

namespace otherwords {
namespace {

void check_tree(Tree& tree) {
  constexpr std::size_t most_branch_ranks = 1'000'000;
  if (tree.nodes.empty()) refuse_damaged("a tree has no root");
  for (int id = 0; const TreeNode& node : tree.nodes) {
    if (node.id != id || node.parent.has_value() != (id > 0) || node.token.has_value() != (id > 0))
      refuse_damaged("a tree's nodes are out of order");
    if (node.parent) require_index(*node.parent, id);
    if (node.depth != (node.parent ? tree.nodes[*node.parent].depth + 1 : 0))
      refuse_damaged("a node has the wrong depth");
    require_index(node.branch_rank.value_or(0), most_branch_ranks);
    ++id;
  }
  for (Beam& beam : tree.beams) {
    require_index(beam.node, tree.nodes.size());
    if (beam.node == 0 || !tree.beams_logprob) refuse_damaged("a beam is empty");
    settle_ids(beam.token_ids, tree.nodes[beam.node].depth);
  }
}

// Each condition has the findings that the document has, and no others.
template <typename Item>
std::span<const Item> findings_of(std::optional<std::vector<Item>>& items, bool are_expected) {
  if (!are_expected) items.reset();
  if (are_expected && !items) refuse_damaged("a tree lacks its findings");
  return items ? std::span<const Item>(*items) : std::span<const Item>();
}

void check_findings(TreeCondition& condition, const TreeDocument& document) {
  const auto check_span = [&](const NodeSpan& span) {
    for (const int node : {span.first_node, span.node}) require_index(node, condition.tree.nodes.size());
  };
  std::ranges::for_each(findings_of(condition.matches, document.list_findings.has_value()), check_span);
  findings_of(condition.coverage, document.list_findings.has_value());
  for (const KeywordUse& use : findings_of(condition.keywords, document.keyword_map.has_value())) {
    check_span(use);
    require_index(use.keyword, document.keyword_map->keywords.size());
  }
  for (const BranchSentiment& branch : findings_of(condition.sentiments, document.sentiment.has_value())) {
    require_index(branch.node, condition.tree.nodes.size());
    require_size(branch.probabilities.size(), document.sentiment->labels.size());
  }
}

CsvTable node_table(std::span<const TreeCondition> conditions) {
  CsvTable csv({"condition",
                "label",
                "prompt",
                "model",
                "id",
                "parent",
                "depth",
                "token_id",
                "text",
                "logprob",
                "path_logprob",
                "rank",
                "rank_above",
                "branch_rank",
                "status",
                "end_step",
                "left_out_probability",
                "beam",
                "edit",
                "loop_period",
                "sentiment",
                "sentiment_score"},
               TreeNode());
  lead_with_cells(csv, conditions);
  for (const TreeCondition& condition : conditions) {
    const Tree& tree = condition.tree;
    std::map<int, BranchSentiment> verdicts;
    for (const BranchSentiment& branch : condition.sentiments.value_or(std::vector<BranchSentiment>()))
      verdicts[branch.node] = branch;
    for (const TreeNode& node : std::span(tree.nodes).subspan(1)) {
      begin_row(csv, &condition - conditions.data(), condition).set_fields(node);
      if (const auto beam = std::ranges::find(tree.beams, node.id, &Beam::node); beam != tree.beams.end())
        csv.set("beam", beam - tree.beams.begin());
      if (const auto verdict = verdicts.find(node.id); verdict != verdicts.end())
        csv.set("sentiment", verdict->second.label).set("sentiment_score", verdict->second.score);
      csv.set("sentiment", std::string()).end_row();
    }
  }
  return csv;
}

CsvTable match_table(std::span<const TreeCondition> conditions) {
  CsvTable csv({"condition", "label", "prompt", "model", "length", "list", "entry", "text", "node", "depth",
                "branch_rank", "path_logprob"},
               ListMatch());
  lead_with_cells(csv, conditions);
  for (const TreeCondition& condition : conditions) {
    for (const ListMatch& match : *condition.matches) {
      begin_row(csv, &condition - conditions.data(), condition).set("length", condition.length);
      csv.set_fields(match).set_fields(condition.tree.nodes[match.node]).end_row();
    }
  }
  return csv;
}

CsvTable coverage_table(std::span<const TreeCondition> conditions, std::span<const PooledCoverage> pools) {
  CsvTable csv({"condition", "label", "prompt", "model", "length", "branch_rank", "count", "distinct",
                "mean_normalized_probability"},
               CoverageRow());
  lead_with_cells(csv, conditions);
  for (const TreeCondition& condition : conditions) {
    for (const CoverageRow& row : *condition.coverage)
      begin_row(csv, &condition - conditions.data(), condition)
          .set("length", condition.length)
          .set_fields(row)
          .end_row();
  }
  for (const PooledCoverage& pool : pools) {
    const TreeCondition& like = conditions[pool.conditions.front()];
    const Condition pooled{.label = "pooled", .prompt = like.pattern, .model = like.model};
    for (const CoverageRow& row : pool.coverage)
      begin_row(csv, std::nullopt, pooled).set("length", like.length).set_fields(row).end_row();
  }
  return csv;
}

}  // namespace

void TreeDocument::check() {
  for (TreeCondition& condition : conditions) {
    check_tree(condition.tree);
    check_findings(condition, *this);
  }
  if (keyword_map) {
    for (const Keyword& keyword : keyword_map->keywords)
      require_size(keyword.counts.size(), conditions.size());
  }
  if (!list_findings) return;
  for (const MatchedEntry& entry : list_findings->entries)
    require_size(entry.counts.size(), conditions.size());
  for (const PooledCoverage& pool : list_findings->pools) {
    if (pool.conditions.empty()) refuse_damaged("a pool is empty");
    for (const int index : pool.conditions) require_index(index, conditions.size());
  }
}

std::vector<ModelReference*> TreeDocument::helper_models() {
  std::vector<ModelReference*> models;
  if (keyword_map) models.push_back(&keyword_map->model);
  if (sentiment) models.push_back(&sentiment->model);
  return models;
}

CsvTable TreeDocument::table(std::string_view unit) const {
  if (unit == "rank") return coverage_table(conditions, list_findings->pools);
  return unit == "match" ? match_table(conditions) : node_table(conditions);
}

void TreeDocument::trim(std::span<const std::string> /*kept_columns*/, const ShortenPaths& shorten) {
  if (!list_findings) return;
  for (PooledCoverage& pool : list_findings->pools) shorten(pool.label);
}

}  // namespace otherwords
