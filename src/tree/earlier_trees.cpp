#include "tree/earlier_trees.h"

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "request/earlier.h"
#include "models/model_pool.h"

namespace otherwords {
namespace {

constexpr std::array<std::string_view, 9> applied_after_search{"edit",
                                                               "list",
                                                               "keywords",
                                                               "embedder",
                                                               "sentiment",
                                                               "sentiment_model",
                                                               "sentiment_prompt",
                                                               "sentiment_words",
                                                               "neutral_band"};

// A document has no ids where its server gives none.
void restore_stand_ins(Tree& tree, const PlannedCondition& planned, RunContext& context) {
  std::map<std::pair<int, std::string>, int> occurrences;
  for (TreeNode& node : tree.nodes) {
    if (!node.token || !is_stand_in(node.token->token.id)) continue;
    Token& token = node.token->token;
    token.id = context.models->language_model(planned.model_name, context.monitor)
                   .stand_in(token.bytes, occurrences[{*node.parent, token.bytes}]++);
  }
}

}  // namespace

std::vector<TreeStart> tree_starts(std::span<const PlannedCondition> planned, const Request& request,
                                   RunContext& context) {
  std::vector<TreeStart> starts(planned.size());
  if (!context.earlier) return starts;
  require_same_request(*context.earlier, request, applied_after_search);
  const Json& applied = context.earlier->request.value("edit");
  const Json& edits = request.value("edit");
  if (applied.size() > edits.size() || !std::equal(applied.begin(), applied.end(), edits.begin()))
    throw Error(ErrorCode::bad_request,
                "The earlier document has other edits; give its edits first, or run without that document.");

  for (const TreeCondition& earlier : context.earlier->conditions<TreeCondition>()) {
    std::size_t i = 0;
    while (i < planned.size() && (starts[i].tree || earlier.label != planned[i].condition.label ||
                                  !is_read_alike(earlier, planned[i].condition)))
      ++i;
    if (i == planned.size()) refuse_changed_condition(earlier);
    starts[i] = {.tree = earlier.tree,
                 .searches = request.flag("resume") && earlier.tree.ended == SearchEnd::stopped,
                 .edits = static_cast<int>(applied.size())};
    restore_stand_ins(*starts[i].tree, planned[i], context);
  }
  for (std::size_t i = 0; i < starts.size(); ++i) {
    // An edited tree no longer shows where its search stood, so it is searched and edited anew.
    const auto is_own = [&](const Json& edit) { return std::cmp_equal(edit.value("condition", 0), i); };
    if (starts[i].searches && std::ranges::any_of(applied, is_own)) starts[i] = {};
  }
  return starts;
}

}  // namespace otherwords
