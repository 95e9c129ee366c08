#include "ops/tree_operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "analysis/branch_rank.h"
#include "explore/run_searches.h"
#include "formats/tree_json.h"
#include "ops/conditions.h"
#include "ops/limits.h"
#include "ops/model_pool.h"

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
        .help = "How many alternatives to record for each token."}});
  return fields;
}

BeamOptions beam_options(const Request& request, const PlannedCondition& planned) {
  const std::string early_stopping = request.text("early_stopping");
  BeamOptions options{.beams = request.integer("beams"),
                      .length = request.integers("length")[planned.setting],
                      .length_penalty = request.number("length_penalty"),
                      .no_repeat_ngram = request.integer("no_repeat_ngram"),
                      .alternatives = request.integer("top"),
                      .end_of_text = planned.model->info.end_of_text};
  if (early_stopping == "true") options.early_stopping = EarlyStopping::at_once;
  if (early_stopping == "never") options.early_stopping = EarlyStopping::when_unable_to_improve;
  return options;
}

void check_sizes(const Request& request, std::span<const PlannedCondition> planned) {
  std::uint64_t recorded_tokens = 0;
  for (const PlannedCondition& each : planned) {
    const BeamOptions options = beam_options(request, each);
    require_room(each, options.length);
    recorded_tokens += std::uint64_t{1} * options.beams * options.length * ((2 * options.alternatives) + 3);
  }
  require_document_memory(recorded_tokens, "ask for fewer beams, tokens, conditions or alternatives");
}

Json step_event(std::size_t index, const Tree& tree, const BeamStep& step) {
  Json event{{"event", "step"},        {"index", index},           {"step", step.number},
             {"nodes", Json::array()}, {"changes", Json::array()}, {"best", step.best_node}};
  for (int id = step.first_new_node; id < std::ssize(tree.nodes); ++id)
    event["nodes"].push_back(node_json(tree, id));
  for (const int id : step.expanded_nodes) event["changes"].push_back(node_change_json(tree, id));
  return event;
}

// Grows the trees of one model's conditions.
void grow_trees(const Request& request, std::span<const PlannedCondition> planned,
                std::span<const std::size_t> group, RunContext& context,
                std::span<TreeCondition> conditions) {
  LanguageModel& model = context.models->language_model(planned[group.front()].model_name, context.monitor);
  std::vector<BeamSearch> searches;
  int longest = 0;
  for (const std::size_t index : group) {
    const BeamOptions options = beam_options(request, planned[index]);
    longest = std::max(longest, options.length);
    conditions[index] = {planned[index].condition, options.length,
                         searches.emplace_back(planned[index].prefix, options).tree()};
    if (!context.on_event) continue;
    std::string sapling;
    append_condition(sapling, conditions[index]);
    context.on_event({{"event", "tree"},
                      {"index", index},
                      {"count", planned.size()},
                      {"condition", Json::parse(sapling)}});
  }
  run_searches(model, searches, context.monitor, [&](std::size_t search, const BeamStep& step) {
    context.on_activity(fmt::format("{}: step {} of {}", model.info().reference.id, step.number, longest));
    if (context.on_event) context.on_event(step_event(group[search], searches[search].tree(), step));
  });
  for (std::size_t search = 0; search < group.size(); ++search) {
    assign_branch_ranks(conditions[group[search]].tree = searches[search].tree());
  }
}

Document run_tree(const Request& request, RunContext& context) {
  std::vector<std::string> lengths;
  for (const int length : request.integers("length")) lengths.push_back(fmt::format("{} tokens", length));
  const std::vector<PlannedCondition> planned = plan_conditions(request, lengths, context);
  check_sizes(request, planned);

  std::vector<TreeCondition> conditions(planned.size());
  try {
    for (const std::vector<std::size_t>& group : group_by_model(planned)) {
      context.monitor.throw_if_stopped();
      grow_trees(request, planned, group, context, conditions);
    }
  } catch (const Error& error) {
    if (error.code() != ErrorCode::cancelled || !conditions.front().tree.ended) throw;
  }
  const auto never_begun =
      std::erase_if(conditions, [](const TreeCondition& each) { return !each.tree.ended; });
  if (std::ranges::any_of(conditions,
                          [](const TreeCondition& each) { return each.tree.ended == SearchEnd::stopped; })) {
    context.warn("The run was stopped, so its beams are only the best so far.");
  }
  if (never_begun > 0) {
    context.warn(fmt::format("The run was stopped before {} of its {} conditions began.", never_begun,
                             planned.size()));
  }
  return {.conditions = std::move(conditions)};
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
