#include "tree/edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "explore/beam_search.h"
#include "explore/continuation.h"
#include "models/model_pool.h"
#include "request/limits.h"
#include "request/prompt_encoding.h"
#include "tree/editor.h"
#include "tree/searches.h"

namespace otherwords {
namespace {

BeamOptions search_after(const TreeEdit& edit, BeamOptions options) {
  options.beams = edit.beams.value_or(options.beams);
  options.length = edit.length.value_or(edit.action == "force" ? 0 : options.length);
  return options;
}

[[noreturn]] void refuse_edit(std::size_t number, std::string_view problem) {
  throw Error(ErrorCode::bad_request, fmt::format("Edit {} {}.", number + 1, problem), "edit");
}

class EditRun {
 public:
  EditRun(Tree tree, const PlannedCondition& planned, const TreeRequest& request, RunContext& context)
      : planned_(&planned),
        options_(beam_options(request, planned)),
        specials_(request.typed_specials()),
        context_(&context),
        editor_(std::move(tree), options_.length_penalty) {}

  void apply(const TreeEdit& edit, int number) {
    const std::vector<std::string>& texts = edit.path_texts;
    const std::vector<TokenId> path =
        texts.empty() ? edit.path : editor_.path_of(texts).value_or(std::vector<TokenId>{-1});
    const std::optional<int> found = editor_.find(path);
    if (!found)
      refuse_edit(number,
                  "has a path that is not in its tree; use the settings that the tree had, or drop the edit");
    const std::string& action = edit.action;
    if (action == "remove") return editor_.remove(*found);
    if (editor_.node(*found).status == NodeStatus::eos)
      refuse_edit(number, "goes on after the end of the text; choose an earlier node");

    PlannedCondition at = *planned_;
    for (const TokenId id : path) at.prefix = at.prefix.then(id);
    if (action == "restart") editor_.keep_only(*found);
    const int node = action == "force" ? force(*found, edit, at, number) : *editor_.find(path);
    const BeamOptions options = search_after(edit, options_);
    if (options.length == 0 || editor_.node(node).status == NodeStatus::eos) return;
    require_room(at, options.length);
    require_tree_memory({&options, 1});
    editor_.graft(node, search(at.prefix, options), number);
  }

  Tree finish() && { return std::move(editor_).finish(); }

 private:
  LanguageModel& model() { return context_->models->language_model(planned_->model_name, context_->monitor); }

  // Moves `at` to the last forced token, and returns its node.
  int force(int node, const TreeEdit& edit, PlannedCondition& at, int number) {
    std::vector<TokenId> ids = edit.token_ids;
    if (ids.empty()) {
      refuse_overlong(edit.text, at.model->info);
      ids = ContinuationEncoder(*at.model->tokenizer, at.prefix.ids(), specials_).encode(edit.text).ids;
    }
    if (ids.empty()) refuse_edit(number, "has a text that the tokenizer drops; type another");
    const std::vector<Token> tokens = tokens_of(ids, *at.model);
    require_room(at, static_cast<int>(ids.size()));
    const auto first = static_cast<int>(at.prefix.ids().size());
    for (const TokenId id : ids) at.prefix = at.prefix.then(id);
    const Passage passage{{at.prefix.ids().begin(), at.prefix.ids().end()}, first};
    const std::vector<Prediction> predictions =
        model().score({&passage, 1}, {.top_k = options_.alternatives}, context_->monitor).front();
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const bool ends_text = std::ranges::count(options_.end_of_text, tokens[i].id) > 0;
      if (ends_text && i + 1 < tokens.size())
        refuse_edit(number, "goes on after the end of the text; put that token last");
      std::ignore = known_value(predictions[i], at.model->info);
      node = editor_.force(node, tokens[i], predictions[i], ends_text, number);
    }
    return node;
  }

  Tree search(const Prefix& prefix, const BeamOptions& options) {
    const auto recent = context_->models->cached<RecentSearches>(planned_->model_name, context_->monitor);
    if (std::optional<Tree> known = recent->find(prefix, options)) return *std::move(known);
    BeamSearch search(prefix, options);
    run_searches(model(), {&search, 1}, context_->monitor, [&](std::size_t, const BeamStep& step) {
      context_->announce(fmt::format("Growing: step {} of {}", step.number, options.length));
    });
    context_->monitor.throw_if_stopped();
    recent->keep(prefix, options, search.tree());
    return search.tree();
  }

  const PlannedCondition* planned_;
  BeamOptions options_;
  TypedSpecials specials_;
  RunContext* context_;
  TreeEditor editor_;
};

}  // namespace

std::vector<TreeEdit> TreeRequest::edits() const {
  std::vector<TreeEdit> all(edit.size());
  for (std::size_t i = 0; i < all.size(); ++i) apply_overrides(all[i].fields(), edit[i]);
  return all;
}

void check_edits(const TreeRequest& request, std::size_t condition_count) {
  if (request.edit.size() > limits::edits) {
    throw Error(ErrorCode::too_large,
                fmt::format("There are more edits than the limit of {}; begin a new tree from a branch.",
                            limits::edits),
                "edit");
  }
  for (std::size_t number = 0; const TreeEdit& edit : request.edits()) {
    const int given = (edit.text.empty() ? 0 : 1) + (edit.token_ids.empty() ? 0 : 1);
    if (std::cmp_greater_equal(edit.condition, condition_count)) {
      refuse_edit(number, fmt::format("is for a condition that the run lacks; give one from 0 to {}",
                                      condition_count - 1));
    }
    if (given != (edit.action == "force" ? 1 : 0))
      refuse_edit(number, "is unclear; give a text or token_ids with force, and only with force");
    if (edit.action == "remove" && edit.path.empty() && edit.path_texts.empty())
      refuse_edit(number, "would remove the root; give the path to a node");
    ++number;
  }
}

std::int64_t edit_requests(const TreeRequest& request, std::size_t index, int first,
                           const BeamOptions& search) {
  std::int64_t requests = 0;
  const std::vector<TreeEdit> edits = request.edits();
  for (const TreeEdit& edit : std::span(edits).subspan(first)) {
    if (std::cmp_not_equal(edit.condition, index) || edit.action == "remove") continue;
    const BeamOptions own = search_after(edit, search);
    requests += 1 + (own.beams * own.length);
  }
  return requests;
}

Tree apply_edits(Tree tree, const PlannedCondition& planned, std::size_t index, int first,
                 const TreeRequest& request, RunContext& context) {
  const std::vector<TreeEdit> edits = request.edits();
  // Each edit gets a finished tree, so that the result is the same when they come one run at a time.
  for (int number = first; number < std::ssize(edits); ++number) {
    if (std::cmp_not_equal(edits[number].condition, index)) continue;
    EditRun run(std::move(tree), planned, request, context);
    run.apply(edits[number], number);
    tree = std::move(run).finish();
  }
  return tree;
}

}  // namespace otherwords
