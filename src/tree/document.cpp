#include "formats/tree_csv.h"

#include <algorithm>
#include <map>

#include "formats/common_json.h"
#include "record/csv.h"
#include "formats/tree_json.h"
#include "text/utf8.h"

namespace otherwords {

CsvWriter tree_csv(std::span<const TreeCondition> conditions) {
  CsvWriter csv;
  csv.texts({"condition",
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
             "sentiment_score"});
  csv.end_row();
  for (int index = 0; index < std::ssize(conditions); ++index) {
    const TreeCondition& condition = conditions[index];
    const Tree& tree = condition.tree;
    std::map<int, BranchSentiment> verdicts;
    for (const BranchSentiment& branch : condition.sentiments.value_or(std::vector<BranchSentiment>()))
      verdicts[branch.node] = branch;
    for (int id = 1; id < std::ssize(tree.nodes); ++id) {
      const TreeNode& node = tree.nodes[id];
      const auto beam = std::ranges::find(tree.beams, id, &Beam::node);
      csv.number(index).texts({condition.label, condition.prompt, condition.model.id});
      csv.number(id).number(node.parent).number(node.depth);
      csv.number(public_id(node.token->token.id)).text(decode_lossily(node.token->token.bytes));
      csv.number(node.token->logprob)
          .number(node.path_logprob)
          .number(node.rank)
          .number(node.rank_above)
          .number(node.branch_rank);
      csv.text(status_name(node.status)).number(node.end_step).number(node.left_out_probability);
      csv.number(beam == tree.beams.end() ? std::nullopt : std::optional(beam - tree.beams.begin()));
      const auto verdict = verdicts.find(id);
      const bool judged = verdict != verdicts.end();
      csv.number(node.edit).number(node.loop_period).text(judged ? verdict->second.label : "");
      csv.number(judged ? std::optional(verdict->second.score) : std::nullopt);
      csv.end_row();
    }
  }
  return csv;
}

CsvWriter matches_csv(std::span<const TreeCondition> conditions) {
  CsvWriter csv;
  csv.texts({"condition", "label", "prompt", "model", "length", "list", "entry", "text", "node", "depth",
             "branch_rank", "path_logprob"})
      .end_row();
  for (int index = 0; index < std::ssize(conditions); ++index) {
    const TreeCondition& condition = conditions[index];
    for (const ListMatch& match : *condition.matches) {
      const TreeNode& node = condition.tree.nodes[match.node];
      csv.number(index)
          .texts({condition.label, condition.prompt, condition.model.id})
          .number(condition.length);
      csv.texts({match.list, match.entry, match.text})
          .number(match.node)
          .number(node.depth)
          .number(node.branch_rank)
          .number(node.path_logprob)
          .end_row();
    }
  }
  return csv;
}

CsvWriter coverage_csv(std::span<const TreeCondition> conditions, std::span<const PooledCoverage> pools) {
  CsvWriter csv;
  csv.texts({"condition", "label", "prompt", "model", "length", "branch_rank", "count", "distinct",
             "mean_normalized_probability"})
      .end_row();
  const auto write = [&](std::optional<int> index, const TreeCondition& like,
                         std::span<const CoverageRow> rows) {
    for (const auto& [rank, count, distinct, probability] : rows) {
      csv.number(index)
          .texts({index ? like.label : "pooled", index ? like.prompt : like.pattern, like.model.id})
          .number(like.length);
      csv.number(rank).number(count).number(distinct).number(probability).end_row();
    }
  };
  for (int index = 0; index < std::ssize(conditions); ++index)
    write(index, conditions[index], *conditions[index].coverage);
  for (const PooledCoverage& pool : pools)
    write(std::nullopt, conditions[pool.conditions.front()], pool.coverage);
  return csv;
}

}  // namespace otherwords
