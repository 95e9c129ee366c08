#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/token.h"

// A beam search and all that it threw away.
namespace otherwords {

NAMED_ENUM(NodeStatus, extended, dropped, eos, length, open)

struct TreeNode {
  int id = 0;
  std::optional<int> parent;
  std::optional<ScoredToken> token;
  std::optional<int> rank;
  std::optional<int> rank_above;
  std::string added_text;
  double path_logprob = 0;
  int depth = 0;
  NodeStatus status = NodeStatus::open;
  std::optional<int> end_step;
  std::optional<int> branch_rank;
  std::vector<ScoredToken> top;
  std::vector<ScoredToken> next;
  std::optional<double> left_out_probability;
  std::optional<int> edit;
  bool forced = false;
  std::optional<int> loop_period;

  void visit_fields(FieldVisitor& field) {
    field.record("TreeNode",
                 "One hypothesis that was in the beam. Node 0 is the root: it stands for the prompt and has "
                 "no token.");
    Token own = token ? token->token : Token{.id = first_stand_in};
    std::optional<double> logprob = token ? std::optional(token->logprob) : std::nullopt;
    field("id", id, "The node's index in `nodes`. A parent comes before its children.");
    field("parent", parent);
    own.visit_fields(field, "");
    field("logprob", logprob, "Natural log of the token's probability after its parent.");
    if (field.is_reading() && logprob) token = {std::move(own), *logprob};
    field("added_text", added_text,
          "The whole characters that this token adds to its branch. A character split over tokens belongs to "
          "its last piece, so earlier pieces may add nothing.");
    field("rank", rank, "1 plus the number of strictly likelier tokens at this position.");
    field("rank_above", rank_above,
          "Where a server shows only its k likeliest tokens and this is not among them, that k. `rank` is "
          "then null.");
    field("path_logprob", path_logprob, "The sum of `logprob` from the root to here.");
    field("depth", depth, "New tokens up to and including this one.");
    field("branch_rank", branch_rank,
          "0 on the branch with the deepest leaf, then the likeliest; at a fork each later child is one "
          "higher. Null only while streaming.");
    field("edit", edit, "The index, in the request's `edit`, of the edit that added it.");
    field("forced", forced, "Whether the user chose it, not a search.");
    field("loop_period", loop_period, "If it is in a repetition loop, how many tokens a round has.");
    field("top", top, "The likeliest tokens in this token's place, best first.");
    visit_fate(field);
  }

  // The fields that a later step of the search changes.
  void visit_fate(FieldVisitor& field) {
    field("status", status,
          "What became of this hypothesis: it was `extended`; `dropped`, as no continuation of it stayed in "
          "the beam; finished by an end-of-text token (`eos`) or by the length limit (`length`); or still "
          "`open` in the beam when the search ended.");
    field("end_step", end_step, "The step, from 1, at which it was dropped or finished.");
    field("left_out_probability", left_out_probability,
          "Given this node, the probability of the next tokens that are not its children. Null where the "
          "model was not asked.");
    field("next", next,
          "For a dropped node, the likeliest tokens after it. Otherwise empty: an extended node's are its "
          "children's `top`.");
  }
};

NAMED_ENUM(BeamFinish, eos, length)

struct Beam {
  int node = 0;
  std::string text;
  std::vector<TokenId> token_ids;
  double logprob = 0;
  double score = 0;
  std::optional<BeamFinish> finish;

  void visit_fields(FieldVisitor& field) {
    field.record("Beam", "One result of the search, without the prompt.");
    field("text", text, "Its text, without an end-of-text token.");
    visit_ids(field, "token_ids", token_ids,
              "Its tokens, with an end-of-text token if it has one. Null where a server gives no ids.");
    field("logprob", logprob, "The sum over its tokens.");
    field("score", score, "`logprob` over its length to the power of the length penalty.");
    field("finish", finish, "Null if the run was stopped before it finished.");
    field("node", node, "Its last node.");
  }
};

NAMED_ENUM(SearchEnd, length, settled, stopped)

struct Tree {
  std::vector<TreeNode> nodes;  // In order of id. The root is first, and a parent comes before its children.
  std::vector<Beam> beams;
  std::optional<double> beams_logprob;
  std::optional<SearchEnd> ended;
};

// What a beam search and an edit both do to a tree.

// Adds a child with its text, depth and path's log-probability, and returns its id.
int add_child(Tree& tree, int parent, const ScoredToken& token, std::optional<int> rank, NodeStatus status);

// From the root.
[[nodiscard]] std::vector<TokenId> tokens_to(const Tree& tree, int node);

[[nodiscard]] double beam_score(const TreeNode& node, double length_penalty);

// Makes these nodes the beams, in this order. None may be an ancestor of another.
void set_beams(Tree& tree, const std::vector<int>& nodes, double length_penalty);

}  // namespace otherwords
