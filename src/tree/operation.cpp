#include "tree/operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "explore/beam_search.h"
#include "models/model_pool.h"
#include "record/schema.h"
#include "request/conditions.h"
#include "request/earlier.h"
#include "request/limits.h"
#include "request/server_checks.h"
#include "request/word_embeddings.h"
#include "request/word_lists.h"
#include "tree/branches.h"
#include "tree/coverage.h"
#include "tree/edits.h"
#include "tree/keywords.h"
#include "tree/searches.h"
#include "tree/sentiment.h"

namespace otherwords {
namespace {

void check_searches(const TreeRequest& request, std::span<const PlannedCondition> planned,
                    std::span<const TreeStart> starts, RunContext& context) {
  RequestBudget budget;
  std::vector<BeamOptions> searches;
  for (const PlannedCondition& each : planned) {
    const BeamOptions& search = searches.emplace_back(beam_options(request, each));
    require_room(each, search.length);
    check_server_search(each, search, context);
    const std::size_t index = &each - planned.data();
    const TreeStart& start = starts[index];
    const int done = start.tree ? start.tree->nodes.back().depth : 0;
    if (start.searches)
      budget.add(
          each, done == 0 ? 1 + (search.beams * (search.length - 1)) : search.beams * (search.length - done));
    budget.add(each, edit_requests(request, index, start.edits, search));
  }
  require_tree_memory(searches);
  budget.check(request, context);
}

struct TreeStartEvent {
  std::size_t index = 0;
  std::size_t count = 0;
  TreeCondition condition;

  void visit_fields(FieldVisitor& field) {
    field.record("TreeStartEvent",
                 "A condition's search begins; it has only its root. Conditions on one model grow together, "
                 "and models run in turn.");
    field.constant("event", "tree");
    field("index", index);
    field("count", count, "Conditions in the run.");
    field("condition", condition);
  }
};

struct TreeStepEvent {
  struct Change {
    TreeNode node;

    void visit_fields(FieldVisitor& field) {
      field.record("TreeNodeChange", "The fields of a node that a later step settles.");
      field("id", node.id, "The node's index in `nodes`. A parent comes before its children.");
      node.visit_fate(field);
    }
  };

  std::size_t index = 0;
  int step = 0;
  std::span<const TreeNode> nodes;
  std::vector<Change> changes;
  int best = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("TreeStepEvent", "What one step added to a tree.");
    field.constant("event", "step");
    field("index", index, "The condition.");
    field("step", step);
    field.derived("nodes", nodes, "New nodes, in order of id.");
    field("changes", changes);
    field("best", best, "The last node of the hypothesis that leads so far.");
  }
};

TreeStepEvent step_event(std::size_t index, const Tree& tree, const BeamStep& step) {
  TreeStepEvent event{
      index, step.number, std::span(tree.nodes).subspan(step.first_new_node), {}, step.best_node};
  for (const int id : step.expanded_nodes) event.changes.push_back({tree.nodes[id]});
  return event;
}

// Each search goes on from its condition's stopped tree.
void search_trees(const TreeRequest& request, std::span<const PlannedCondition> planned,
                  std::span<const std::size_t> group, RunContext& context,
                  std::span<TreeCondition> conditions) {
  LanguageModel& model = context.models->language_model(planned[group.front()].model_name, context.monitor);
  std::vector<BeamSearch> searches;
  int longest = 0;
  for (const std::size_t index : group) {
    const BeamOptions options = beam_options(request, planned[index]);
    longest = std::max(longest, options.length);
    conditions[index].tree =
        searches.emplace_back(planned[index].prefix, options, std::move(conditions[index].tree)).tree();
    context.send(TreeStartEvent{index, planned.size(), conditions[index]});
  }
  const auto on_step = [&](std::size_t search, const BeamStep& step) {
    context.on_activity(fmt::format("{}: step {} of {}", model.info().reference.id, step.number, longest));
    if (context.on_event) context.send(step_event(group[search], searches[search].tree(), step));
  };
  std::exception_ptr failure;
  try {
    run_searches(model, searches, context.monitor, on_step);
  } catch (const Error&) {
    failure = std::current_exception();
  }
  for (std::size_t search = 0; search < group.size(); ++search)
    conditions[group[search]].tree = searches[search].tree();
  if (failure) std::rethrow_exception(failure);
}

// Grows and edits the trees of one model's conditions.
void grow_trees(const TreeRequest& request, std::span<const PlannedCondition> planned,
                std::span<const TreeStart> starts, std::span<const std::size_t> group, RunContext& context,
                std::span<TreeCondition> conditions) {
  const auto recent =
      context.models->cached<RecentSearches>(planned[group.front()].model_name, context.monitor);
  recent->begin_run();
  // A plain run is watched as it grows, and these are made of a tree that has been seen.
  const bool revisits = !request.edit.empty() || !request.list.empty() || request.keywords ||
                        request.sentiment || !context.on_event;
  std::vector<std::size_t> unknown;
  for (const std::size_t index : group) {
    if (!starts[index].searches) continue;
    std::optional<Tree> known =
        revisits && !starts[index].tree
            ? recent->find(planned[index].prefix, beam_options(request, planned[index]))
            : std::nullopt;
    if (known) {
      conditions[index].tree = *std::move(known);
    } else {
      unknown.push_back(index);
    }
  }
  if (!unknown.empty()) search_trees(request, planned, unknown, context, conditions);
  for (const std::size_t index : unknown)
    recent->keep(planned[index].prefix, beam_options(request, planned[index]), conditions[index].tree);
  for (const std::size_t index : group) {
    if (!request.edit.empty()) context.monitor.throw_if_stopped();
    conditions[index].tree = apply_edits(std::move(conditions[index].tree), planned[index], index,
                                         starts[index].edits, request, context);
  }
}

void analyse_trees(TreeDocument& document, std::span<const PlannedCondition> planned,
                   std::span<const WordList> lists, TreeRequest& request, RunContext& context) {
  std::vector<TreeCondition>& conditions = document.conditions;
  for (TreeCondition& condition : conditions) {
    assign_branch_ranks(condition.tree);
    mark_loops(condition.tree);
  }
  mark_first_differences(conditions);
  if (!lists.empty()) document.list_findings = match_lists(conditions, lists, request.beams);
  if (context.monitor.stop.stop_requested()) return;
  if (request.keywords) document.keyword_map = map_keywords(conditions, planned, request, context);
  if (!request.sentiment) return;
  request.sentiment_model = available_classifier(request.sentiment_model, context);
  document.sentiment =
      concerning("sentiment_model", [&] { return judge_branches(conditions, request, context); });
}

TreeDocument run_tree(TreeRequest& request, RunContext& context) {
  TreeDocument earlier;
  if (request.take_earlier(earlier, TreeDocument::kind)) keep_start_rule(earlier, request);
  std::vector<std::string> lengths;
  lengths.reserve(request.length.size());
  for (const int length : request.length) lengths.push_back(fmt::format("{} tokens", length));
  const std::vector<PlannedCondition> planned = plan_conditions(
      request, {.settings = lengths, .most_conditions = limits::conditions, .writes_forced = true}, context);
  check_edits(request, planned.size());
  const std::vector<TreeStart> starts = tree_starts(planned, request, earlier, context);
  check_searches(request, planned, starts, context);
  const std::vector<WordList> lists = read_lists(request.list);

  // One that never begins stays a bare root, so that edits find the others at their indices.
  const Tree bare{.nodes = std::vector<TreeNode>(1), .ended = SearchEnd::stopped};
  TreeDocument document;
  std::vector<TreeCondition>& conditions = document.conditions;
  for (std::size_t i = 0; i < planned.size(); ++i)
    conditions.push_back(
        {planned[i].condition, beam_options(request, planned[i]).length, starts[i].tree.value_or(bare)});
  const auto is_stopped = [](const TreeCondition& each) { return each.tree.ended == SearchEnd::stopped; };
  const auto never_began = [&](const TreeCondition& each) {
    return is_stopped(each) && each.tree.nodes.size() == 1;
  };
  const auto grow_all = [&] {
    for (const std::vector<std::size_t>& group : group_by_model(planned)) {
      context.monitor.throw_if_stopped();
      grow_trees(request, planned, starts, group, context, conditions);
    }
  };
  // A tree with only some of its edits would pass for the whole.
  context.attempt(grow_all, [&](RunContext::Ending) {
    return request.edit.empty() && !std::ranges::all_of(conditions, never_began);
  });
  const WarningCode code = context.failure ? WarningCode::failed : WarningCode::stopped;
  const std::string_view fate = context.failure ? "failed" : "was stopped";
  const auto stopped = std::ranges::count_if(conditions, is_stopped);
  const auto never_begun = std::ranges::count_if(conditions, never_began);
  if (stopped > never_begun)
    context.warn(code, "", fmt::format("The run {}, so its beams are only the best so far.", fate));
  if (never_begun > 0) {
    context.warn(
        code, "",
        fmt::format("The run {} before {} of its {} conditions began.", fate, never_begun, planned.size()));
  }
  analyse_trees(document, planned, lists, request, context);
  document.complete = stopped == 0;
  return document;
}

}  // namespace

std::unique_ptr<Document> TreeRequest::run(RunContext& context) {
  return std::make_unique<TreeDocument>(run_tree(*this, context));
}

void TreeRequest::prepare(const ViewOptions& view, Destination /*destination*/,
                          std::span<const FieldMember> /*given*/) {
  if ((view.per == "match" || view.per == "rank") && list.empty())
    throw Error(ErrorCode::bad_request, "There are no matches to count; name a word list with --list.",
                "list");
}

Operation tree_operation() {
  return {.name = "tree",
          .schema = "Tree",
          .summary = "Draw the continuations that beam search weighed, kept and dropped.",
          .kind = TreeDocument::kind,
          .file_option = "prompt_file",
          .new_request = make<Request, TreeRequest>,
          .new_document = make<Document, TreeDocument>,
          .events = {visit_blank<TreeStartEvent>, visit_blank<TreeStepEvent>, visit_blank<ActivityEvent>}};
}

}  // namespace otherwords
