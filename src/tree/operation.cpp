#include "tree/operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>

#include "tree/branch_rank.h"
#include "tree/coverage.h"
#include "tree/patterns.h"
#include "explore/run_searches.h"
#include "formats/tree_json.h"
#include "request/conditions.h"
#include "request/earlier.h"
#include "tree/earlier_trees.h"
#include "request/limits.h"
#include "models/model_pool.h"
#include "request/server_checks.h"
#include "tree/edits.h"
#include "tree/keyword_map.h"
#include "tree/searches.h"
#include "tree/sentiment.h"
#include "request/word_embeddings.h"
#include "request/word_lists.h"

namespace otherwords {
namespace {

std::vector<Field> tree_fields() {
  std::vector<Field> fields = condition_fields();
  fields.insert(
      fields.end(),
      {{.name = "beams",
        .letter = 'k',
        .type = FieldType::integer,
        .default_json = "3",
        .minimum = 1,
        .maximum = limits::beams,
        .help = "How many hypotheses the search keeps at each step. One is greedy search."},
       {.name = "length",
        .letter = 'n',
        .type = FieldType::integer,
        .repeated = true,
        .default_json = "[20]",
        .minimum = 1,
        .maximum = limits::new_tokens,
        .help = "The most new tokens; give several to compare them."},
       {.name = "length_penalty",
        .type = FieldType::number,
        .default_json = "1.0",
        .minimum = -10,
        .maximum = 10,
        .help =
            "A finished beam scores its log-probability over its new tokens to this power. 0 is neutral, and "
            "more favours longer beams."},
       {.name = "early_stopping",
        .type = FieldType::choice,
        .default_json = R"("false")",
        .choices = {"false", "true", "never"},
        .help = "Once enough beams have finished, the search ends: when a better one is unlikely (false), at "
                "once "
                "(true), or when a better one is impossible (never)."},
       {.name = "no_repeat_ngram",
        .type = FieldType::integer,
        .default_json = "0",
        .minimum = 0,
        .maximum = limits::new_tokens,
        .help = "Forbid any run of this many tokens to occur twice, counting the prompt. 0 allows repeats."},
       {.name = "top",
        .type = FieldType::integer,
        .default_json = "10",
        .minimum = 0,
        .maximum = 100,
        .help = "How many alternatives to record for each token."},
       list_field("Find the entries of this word list in the branches, and give their coverage: a built-in "
                  "list's name, or a file."),
       edit_field(),
       {.name = "keywords",
        .type = FieldType::flag,
        .default_json = "false",
        .help =
            "Record where each content word lies on a plane of meanings, which the page turns into colours."},
       {.name = "embedder",
        .default_json = default_embedder_json,
        .help = "The sentence-transformers model that places keywords when the trees' models differ."}});
  std::ranges::copy(sentiment_fields(), std::back_inserter(fields));
  return with_earlier_fields(std::move(fields));
}

void check_searches(const Request& request, std::span<const PlannedCondition> planned,
                    std::span<const TreeStart> starts, RunContext& context) {
  RequestBudget budget;
  std::vector<BeamOptions> searches;
  for (const PlannedCondition& each : planned) {
    const BeamOptions& search = searches.emplace_back(beam_options(request, each));
    require_room(each, search.length);
    check_server_search(each, request, context);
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

Json step_event(std::size_t index, const Tree& tree, const BeamStep& step) {
  Json event{{"event", "step"},        {"index", index},           {"step", step.number},
             {"nodes", Json::array()}, {"changes", Json::array()}, {"best", step.best_node}};
  for (int id = step.first_new_node; id < std::ssize(tree.nodes); ++id)
    event["nodes"].push_back(node_json(tree, id));
  for (const int id : step.expanded_nodes) event["changes"].push_back(node_change_json(tree, id));
  return event;
}

// Each search goes on from its condition's stopped tree.
void search_trees(const Request& request, std::span<const PlannedCondition> planned,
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
    if (!context.on_event) continue;
    std::string sapling;
    append_condition(sapling, conditions[index]);
    context.on_event({{"event", "tree"},
                      {"index", index},
                      {"count", planned.size()},
                      {"condition", Json::parse(sapling)}});
  }
  const auto on_step = [&](std::size_t search, const BeamStep& step) {
    context.on_activity(fmt::format("{}: step {} of {}", model.info().reference.id, step.number, longest));
    if (context.on_event) context.on_event(step_event(group[search], searches[search].tree(), step));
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
void grow_trees(const Request& request, std::span<const PlannedCondition> planned,
                std::span<const TreeStart> starts, std::span<const std::size_t> group, RunContext& context,
                std::span<TreeCondition> conditions) {
  const auto recent =
      context.models->memory<RecentSearches>(planned[group.front()].model_name, context.monitor);
  recent->begin_run();
  // A plain run is watched as it grows, and these are made of a tree that has been seen.
  const bool revisits = !request.value("edit").empty() || !request.value("list").empty() ||
                        request.flag("keywords") || request.flag("sentiment") || !context.on_event;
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
    if (!request.value("edit").empty()) context.monitor.throw_if_stopped();
    conditions[index].tree = apply_edits(std::move(conditions[index].tree), planned[index], index,
                                         starts[index].edits, request, context);
  }
}

Document analyse_trees(std::vector<TreeCondition> conditions, std::span<const PlannedCondition> planned,
                       std::span<const WordList> lists, const Request& request, RunContext& context) {
  for (TreeCondition& condition : conditions) {
    assign_branch_ranks(condition.tree);
    mark_loops(condition.tree);
  }
  mark_first_differences(conditions);
  Document document;
  if (!lists.empty()) document.list_findings = match_lists(conditions, lists, request.integer("beams"));
  if (!context.monitor.stop.stop_requested()) {
    if (request.flag("keywords")) document.keyword_map = map_keywords(conditions, planned, request, context);
    if (request.flag("sentiment")) {
      const Request chosen = with_available_classifier(request, context);
      document.sentiment = judge_branches(conditions, chosen, context);
      document.request_json = chosen.json_text();
    }
  }
  document.conditions = std::move(conditions);
  return document;
}

Document run_tree(const Request& request, RunContext& context) {
  std::vector<std::string> lengths;
  for (const int length : request.integers("length")) lengths.push_back(fmt::format("{} tokens", length));
  const std::vector<PlannedCondition> planned = plan_conditions(request, lengths, context);
  check_edits(request, planned.size());
  const std::vector<TreeStart> starts = tree_starts(planned, request, context);
  check_searches(request, planned, starts, context);
  const std::vector<WordList> lists = requested_lists(request);

  // One that never begins stays a bare root, so that edits find the others at their indices.
  const Tree bare{.nodes = std::vector<TreeNode>(1), .ended = SearchEnd::stopped};
  std::vector<TreeCondition> conditions;
  conditions.reserve(planned.size());
  for (std::size_t i = 0; i < planned.size(); ++i)
    conditions.push_back(
        {planned[i].condition, beam_options(request, planned[i]).length, starts[i].tree.value_or(bare)});
  const auto is_stopped = [](const TreeCondition& each) { return each.tree.ended == SearchEnd::stopped; };
  const auto never_began = [&](const TreeCondition& each) {
    return is_stopped(each) && each.tree.nodes.size() == 1;
  };
  try {
    for (const std::vector<std::size_t>& group : group_by_model(planned)) {
      context.monitor.throw_if_stopped();
      grow_trees(request, planned, starts, group, context, conditions);
    }
  } catch (const Error& error) {
    // A tree with only some of its edits would pass for the whole.
    if (!request.value("edit").empty() || std::ranges::all_of(conditions, never_began)) throw;
    context.keep_despite(error);
  }

  const std::string_view fate = context.failure ? "failed" : "was stopped";
  const auto stopped = std::ranges::count_if(conditions, is_stopped);
  const auto never_begun = std::ranges::count_if(conditions, never_began);
  if (stopped > never_begun)
    context.warn(fmt::format("The run {}, so its beams are only the best so far.", fate));
  if (never_begun > 0) {
    context.warn(
        fmt::format("The run {} before {} of its {} conditions began.", fate, never_begun, planned.size()));
  }
  Document document = analyse_trees(std::move(conditions), planned, lists, request, context);
  document.complete = stopped == 0;
  return document;
}

}  // namespace

Operation tree_operation() {
  return {.name = "tree",
          .schema = "Tree",
          .summary = "Draw the continuations that beam search weighed, kept and dropped.",
          .fields = tree_fields(),
          .run = run_tree};
}

}  // namespace otherwords
