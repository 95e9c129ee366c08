#include "formats/tree_csv.h"

#include <algorithm>

#include "formats/csv_writer.h"
#include "formats/tree_json.h"
#include "text/utf8.h"

namespace otherwords {

std::string tree_csv(std::span<const TreeCondition> conditions) {
  CsvWriter csv;
  csv.texts({"condition", "label", "prompt", "model", "id", "parent", "depth", "token_id", "text", "logprob",
             "path_logprob", "rank", "branch_rank", "status", "end_step", "left_out_probability", "beam"});
  csv.end_row();
  for (int index = 0; index < std::ssize(conditions); ++index) {
    const TreeCondition& condition = conditions[index];
    const Tree& tree = condition.tree;
    for (int id = 1; id < std::ssize(tree.nodes); ++id) {
      const TreeNode& node = tree.nodes[id];
      const auto beam = std::ranges::find(tree.beams, id, &Beam::node);
      csv.number(index).texts({condition.label, condition.prompt, condition.model.id});
      csv.number(id).number(node.parent).number(node.depth);
      csv.number(node.token->token.id).text(decode_lossily(node.token->token.bytes));
      csv.number(node.token->logprob).number(node.path_logprob).number(node.rank).number(node.branch_rank);
      csv.text(status_name(node.status)).number(node.end_step).number(node.left_out_probability);
      csv.number(beam == tree.beams.end() ? std::nullopt : std::optional(beam - tree.beams.begin()));
      csv.end_row();
    }
  }
  return csv.content();
}

}  // namespace otherwords
