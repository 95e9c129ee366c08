#include "formats/read/reading.h"

namespace otherwords::reading {
namespace {

void read_node(const Json& json, Tree& tree) {
  constexpr std::size_t most_branch_ranks = 1'000'000;
  const std::size_t id = tree.nodes.size();
  if (json.at("id") != id || has(json, "parent") != (id > 0))
    refuse_damaged("a tree's nodes are out of order");
  TreeNode node{.rank = optional_at<int>(json, "rank"),
                .rank_above = optional_at<int>(json, "rank_above"),
                .added_text = json.at("added_text"),
                .path_logprob = json.at("path_logprob"),
                .depth = integer_at(json, "depth"),
                .status = static_cast<NodeStatus>(
                    place_of(json.at("status"), {"open", "extended", "dropped", "eos", "length"})),
                .end_step = optional_at<int>(json, "end_step"),
                .next = list_at(json, "next", read_scored_token),
                .left_out_probability = optional_at<double>(json, "left_out_probability"),
                .edit = optional_at<int>(json, "edit"),
                .forced = json.at("forced"),
                .loop_period = optional_at<int>(json, "loop_period")};
  if (has(json, "branch_rank")) node.branch_rank = index_at(json, "branch_rank", most_branch_ranks);
  if (id > 0) {
    node.parent = index_at(json, "parent", id);
    node.token = read_scored_token(json);
    tree.nodes[*node.parent].next = list_at(json, "top", read_scored_token);
  }
  if (node.depth != (id > 0 ? tree.nodes[*node.parent].depth + 1 : 0))
    refuse_damaged("a node has the wrong depth");
  tree.nodes.push_back(std::move(node));
}

Tree read_tree(const Json& json) {
  Tree tree{.beams_logprob = optional_at<double>(json, "beams_logprob")};
  for (const Json& node : json.at("nodes")) read_node(node, tree);
  if (tree.nodes.empty()) refuse_damaged("a tree has no root");
  tree.beams = list_at(json, "beams", [&](const Json& beam) {
    const int node = index_at(beam, "node", tree.nodes.size());
    if (node == 0 || !tree.beams_logprob) refuse_damaged("a beam is empty");
    return Beam{node, beam.at("text"), read_token_ids(beam, tree.nodes[node].depth), beam.at("logprob"),
                beam.at("score")};
  });
  if (has(json, "ended"))
    tree.ended = static_cast<SearchEnd>(place_of(json["ended"], {"length", "settled", "stopped"}));
  return tree;
}

CoverageRow read_coverage_row(const Json& json) {
  return {integer_at(json, "branch_rank"), integer_at(json, "count"), integer_at(json, "distinct"),
          optional_at<double>(json, "mean_normalized_probability")};
}

TreeCondition read_tree_condition(const Json& json, const Document& document) {
  TreeCondition condition{read_condition(json), integer_at(json, "length"), read_tree(json),
                          optional_at<int>(json, "first_difference")};
  condition.pattern = json.at("pattern");
  const std::size_t nodes = condition.tree.nodes.size();
  const auto read_span = [&](const Json& span) {
    return NodeSpan{index_at(span, "first_node", nodes), index_at(span, "node", nodes),
                    span.value("text", "")};
  };
  if (document.list_findings) {
    condition.matches = list_at(json, "matches", [&](const Json& match) {
      return ListMatch{read_span(match), match.at("list"), match.at("entry")};
    });
    condition.coverage = list_at(json, "coverage", read_coverage_row);
  }
  if (document.keyword_map) {
    condition.keywords = list_at(json, "keywords", [&](const Json& use) {
      return KeywordUse{read_span(use), index_at(use, "keyword", document.keyword_map->keywords.size())};
    });
  }
  if (document.sentiment) {
    condition.sentiments = list_at(json, "sentiments", [&](const Json& branch) {
      require_size(branch.at("probabilities").size(), document.sentiment->labels.size());
      return BranchSentiment{index_at(branch, "node", nodes), branch.at("label"), branch.at("score"),
                             branch["probabilities"]};
    });
  }
  return condition;
}

void read_findings(const Json& json, Document& document) {
  const std::size_t conditions = json.at("conditions").size();
  const auto counts_of = [&](const Json& item) {
    require_size(item.at("counts").size(), conditions);
    return list_at(item, "counts", value_of<int>);
  };
  const auto read_entry = [&](const Json& entry) {
    return MatchedEntry{entry.at("list"), entry.at("entry"), counts_of(entry)};
  };
  const auto read_pool = [&](const Json& pool) {
    if (pool.at("conditions").empty()) refuse_damaged("a pool is empty");
    return PooledCoverage{
        pool.at("label"),
        list_at(pool, "conditions", [&](const Json& index) { return index_of(index, conditions); }),
        list_at(pool, "coverage", read_coverage_row)};
  };
  if (has(json, "matched_entries"))
    document.list_findings =
        ListFindings{list_at(json, "matched_entries", read_entry), list_at(json, "pools", read_pool)};
  if (has(json, "keyword_map")) {
    const Json& map = json["keyword_map"];
    document.keyword_map =
        KeywordMap{read_model(map.at("model")), list_at(map, "keywords", [&](const Json& word) {
                     return Keyword{word.at("text"), word.at("x"), word.at("y"), counts_of(word)};
                   })};
  }
  if (has(json, "sentiment")) {
    const Json& source = json["sentiment"];
    document.sentiment =
        SentimentSource{read_model(source.at("model")), source.at("labels"), source.at("sees_prompt"),
                        optional_at<double>(source, "neutral_band")};
  }
}

}  // namespace

void read_trees(const Json& json, Document& document) {
  read_findings(json, document);
  document.conditions =
      list_at(json, "conditions", [&](const Json& each) { return read_tree_condition(each, document); });
}

}  // namespace otherwords::reading
