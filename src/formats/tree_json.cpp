#include "formats/tree_json.h"

#include <nlohmann/json.hpp>

#include "formats/common_json.h"
#include "formats/findings_json.h"

namespace otherwords {
namespace {

Json end_json(std::optional<SearchEnd> end) {
  if (!end) return nullptr;
  if (end == SearchEnd::length) return "length";
  return end == SearchEnd::settled ? "settled" : "stopped";
}

Json beam_json(const Tree& tree, const Beam& beam) {
  const NodeStatus status = tree.nodes[beam.node].status;
  return {{"text", beam.text},
          {"token_ids", ids_json(beam.token_ids)},
          {"logprob", beam.logprob},
          {"score", beam.score},
          {"finish", status == NodeStatus::open ? Json() : Json(status_name(status))},
          {"node", beam.node}};
}

}  // namespace

std::string_view status_name(NodeStatus status) {
  switch (status) {
    case NodeStatus::extended:
      return "extended";
    case NodeStatus::dropped:
      return "dropped";
    case NodeStatus::eos:
      return "eos";
    case NodeStatus::length:
      return "length";
    case NodeStatus::open:
      break;
  }
  return "open";
}

Json node_change_json(const Tree& tree, int id) {
  const TreeNode& node = tree.nodes[id];
  return {{"id", id},
          {"status", status_name(node.status)},
          {"end_step", or_null(node.end_step)},
          {"left_out_probability", or_null(node.left_out_probability)},
          {"next", node.status == NodeStatus::dropped ? scored_tokens_json(node.next) : Json::array()}};
}

Json node_json(const Tree& tree, int id) {
  const TreeNode& node = tree.nodes[id];
  Json json{{"id", id}, {"parent", or_null(node.parent)}};
  json.update(token_json(node.token ? node.token->token : Token()));
  if (!node.token) json["token_id"] = nullptr;
  json["logprob"] = node.token ? Json(node.token->logprob) : Json();
  json["added_text"] = node.added_text;
  json["rank"] = or_null(node.rank);
  json["rank_above"] = or_null(node.rank_above);
  json["path_logprob"] = node.path_logprob;
  json["depth"] = node.depth;
  json["branch_rank"] = or_null(node.branch_rank);
  json["edit"] = or_null(node.edit);
  json["forced"] = node.forced;
  json["loop_period"] = or_null(node.loop_period);
  json["top"] = node.parent ? scored_tokens_json(tree.nodes[*node.parent].next) : Json::array();
  json.update(node_change_json(tree, id));
  return json;
}

void append_condition(std::string& text, const TreeCondition& condition) {
  const Tree& tree = condition.tree;
  Json json = condition_json(condition);
  json["pattern"] = condition.pattern;
  json["length"] = condition.length;
  json["ended"] = end_json(tree.ended);
  json["beams_logprob"] = or_null(tree.beams_logprob);
  json["beams"] = Json::array();
  for (const Beam& beam : tree.beams) json["beams"].push_back(beam_json(tree, beam));
  json.update(findings_json(condition));
  append_with_list(text, json, "nodes", tree.nodes.size(),
                   [&](std::size_t id) { text += write_json(node_json(tree, static_cast<int>(id))); });
}

}  // namespace otherwords
