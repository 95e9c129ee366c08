#include "tree/searches.h"

#include <algorithm>
#include <map>
#include <utility>

#include "models/model_pool.h"
#include "request/document.h"
#include "request/earlier.h"

namespace otherwords {

BeamOptions beam_options(const TreeRequest& request, const PlannedCondition& planned) {
  const std::string& early_stopping = request.early_stopping;
  BeamOptions options{.beams = request.beams,
                      .length = request.length[planned.setting],
                      .length_penalty = request.length_penalty,
                      .no_repeat_ngram = request.no_repeat_ngram,
                      .alternatives = request.top,
                      .end_of_text = planned.model->info.end_of_text};
  if (const auto& source = planned.model->info.source)
    options.source_tokens = source->decoder_start(planned.prefix.ids());
  if (early_stopping == "true") options.early_stopping = EarlyStopping::at_once;
  if (early_stopping == "never") options.early_stopping = EarlyStopping::when_unable_to_improve;
  return options;
}

void require_tree_memory(std::span<const BeamOptions> searches) {
  std::uint64_t recorded_tokens = 0;
  for (const BeamOptions& each : searches)
    recorded_tokens += std::uint64_t{1} * each.beams * each.length * ((2 * each.alternatives) + 3);
  require_document_memory(recorded_tokens, "ask for fewer beams, tokens, conditions or alternatives");
}

std::optional<Tree> RecentSearches::find(const Prefix& prefix, const BeamOptions& options) {
  current_.insert(earlier_.extract({prefix, options}));
  const auto found = current_.find({prefix, options});
  return found == current_.end() ? std::nullopt : std::optional(found->second);
}

void RecentSearches::keep(const Prefix& prefix, const BeamOptions& options, const Tree& tree) {
  if (tree.ended != SearchEnd::stopped) current_[{prefix, options}] = tree;
}

namespace {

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

std::vector<TreeStart> tree_starts(std::span<const PlannedCondition> planned, TreeRequest& request,
                                   const TreeDocument& document, RunContext& context) {
  std::vector<TreeStart> starts(planned.size());
  if (document.conditions.empty()) return starts;
  auto asked = recorded_request<TreeRequest>(document.request);
  keep_start_rule(document, asked);
  require_same_fields(asked.search_fields(), request.search_fields());
  const std::vector<JsonText>& applied = asked.edit;
  const std::vector<JsonText>& edits = request.edit;
  if (applied.size() > edits.size() || !std::equal(applied.begin(), applied.end(), edits.begin()))
    throw Error(ErrorCode::bad_request,
                "The earlier document has other edits; give its edits first, or run without that document.",
                "edit");

  for (const TreeCondition& earlier : document.conditions) {
    std::size_t i = 0;
    while (i < planned.size() && (starts[i].tree || !is_same_condition(earlier, planned[i].condition))) ++i;
    if (i == planned.size()) refuse_changed_condition(earlier);
    starts[i] = {.tree = earlier.tree,
                 .searches = request.resume && earlier.tree.ended == SearchEnd::stopped,
                 .edits = static_cast<int>(applied.size())};
    restore_stand_ins(*starts[i].tree, planned[i], context);
  }
  // An edited tree no longer shows where its search stood, so it is searched and edited anew.
  for (const TreeEdit& edit : asked.edits()) {
    if (edit.condition < std::ssize(starts) && starts[edit.condition].searches) starts[edit.condition] = {};
  }
  return starts;
}

}  // namespace otherwords
