#include "tree/edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "explore/continuation.h"
#include "explore/known_value.h"
#include "explore/run_searches.h"
#include "tree/editor.h"
#include "request/limits.h"
#include "models/model_pool.h"
#include "request/prompt_encoding.h"
#include "tree/searches.h"

namespace otherwords {
namespace {

std::vector<Field> edit_members() {
  return {
      {.name = "action",
       .type = FieldType::choice,
       .default_json = R"("grow")",
       .choices = {"grow", "force", "remove", "restart"},
       .help = "Search on from the node; add given tokens after it; remove it with all that follows; or keep "
               "only the path to it and search on."},
      {.name = "condition",
       .type = FieldType::integer,
       .default_json = "0",
       .minimum = 0,
       .maximum = limits::conditions - 1,
       .help = "The tree's index."},
      {.name = "path",
       .type = FieldType::token_ids,
       .default_json = "[]",
       .help = "The tokens from the root to the node."},
      {.name = "path_texts",
       .repeated = true,
       .default_json = "[]",
       .help = "Their texts, in place of a path, where a server gives no ids."},
      {.name = "text", .default_json = R"("")", .help = "To force: the text, with any space before it."},
      {.name = "token_ids",
       .type = FieldType::token_ids,
       .default_json = "[]",
       .help = "To force: tokens, in place of a text."},
      {.name = "length",
       .type = FieldType::integer,
       .default_json = "null",
       .minimum = 0,
       .maximum = limits::new_tokens,
       .help =
           "How many tokens to search on for. Unless you choose, the tree's length, or none after forcing."},
      {.name = "beams",
       .type = FieldType::integer,
       .default_json = "null",
       .minimum = 1,
       .maximum = limits::beams,
       .help = "That search's width. Unless you choose, the tree's."}};
}

std::vector<Request> edits_of(const Request& request) {
  const std::vector<Field> members = edit_members();
  std::vector<Request> edits;
  for (const Json& edit : request.value("edit")) edits.emplace_back(members, edit);
  return edits;
}

BeamOptions search_after(const Request& edit, BeamOptions options) {
  options.beams = static_cast<int>(edit.number_if_any("beams").value_or(options.beams));
  options.length = static_cast<int>(
      edit.number_if_any("length").value_or(edit.text("action") == "force" ? 0 : options.length));
  return options;
}

[[noreturn]] void refuse_edit(std::size_t number, std::string_view problem) {
  throw Error(ErrorCode::bad_request, fmt::format("Edit {} {}.", number + 1, problem));
}

class EditRun {
 public:
  EditRun(Tree tree, const PlannedCondition& planned, const Request& request, RunContext& context)
      : planned_(&planned),
        options_(beam_options(request, planned)),
        specials_(typed_specials(request)),
        context_(&context),
        editor_(std::move(tree), options_.length_penalty) {}

  void apply(const Request& edit, int number) {
    const std::vector<std::string> texts = edit.texts("path_texts");
    const std::vector<TokenId> path =
        texts.empty() ? edit.integers("path") : editor_.path_of(texts).value_or(std::vector<TokenId>{-1});
    const std::optional<int> found = editor_.find(path);
    if (!found)
      refuse_edit(number,
                  "has a path that is not in its tree; use the settings that the tree had, or drop the edit");
    const std::string action = edit.text("action");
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
  int force(int node, const Request& edit, PlannedCondition& at, int number) {
    std::vector<TokenId> ids = edit.integers("token_ids");
    if (ids.empty()) {
      refuse_hopeless(edit.text("text"), at.model->info);
      ids =
          ContinuationEncoder(*at.model->tokenizer, at.prefix.ids(), specials_).encode(edit.text("text")).ids;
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
    const auto recent = context_->models->memory<RecentSearches>(planned_->model_name, context_->monitor);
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

Field edit_field() {
  return {
      .name = "edit",
      .type = FieldType::overrides,
      .repeated = true,
      .default_json = "[]",
      .members = edit_members,
      .help =
          R"(A change to the finished tree, as a JSON object such as {"action": "force", "text": " swim", "length": 5}. Edits apply in order.)"};
}

void check_edits(const Request& request, std::size_t condition_count) {
  if (request.value("edit").size() > limits::edits) {
    throw Error(ErrorCode::too_large,
                fmt::format("There are more edits than the limit of {}; begin a new tree from a branch.",
                            limits::edits));
  }
  for (std::size_t number = 0; const Request& edit : edits_of(request)) {
    const int given = (edit.text("text").empty() ? 0 : 1) + (edit.integers("token_ids").empty() ? 0 : 1);
    if (std::cmp_greater_equal(edit.integer("condition"), condition_count)) {
      refuse_edit(number, fmt::format("is for a condition that the run lacks; give one from 0 to {}",
                                      condition_count - 1));
    }
    if (given != (edit.text("action") == "force" ? 1 : 0))
      refuse_edit(number, "is unclear; give a text or token_ids with force, and only with force");
    if (edit.text("action") == "remove" && edit.integers("path").empty() && edit.texts("path_texts").empty())
      refuse_edit(number, "would remove the root; give the path to a node");
    ++number;
  }
}

std::int64_t edit_requests(const Request& request, std::size_t index, int first, const BeamOptions& search) {
  std::int64_t requests = 0;
  const std::vector<Request> edits = edits_of(request);
  for (const Request& edit : std::span(edits).subspan(first)) {
    if (std::cmp_not_equal(edit.integer("condition"), index) || edit.text("action") == "remove") continue;
    const BeamOptions own = search_after(edit, search);
    requests += 1 + (own.beams * own.length);
  }
  return requests;
}

Tree apply_edits(Tree tree, const PlannedCondition& planned, std::size_t index, int first,
                 const Request& request, RunContext& context) {
  const std::vector<Request> edits = edits_of(request);
  // Each edit gets a finished tree, so that the result is the same when they come one run at a time.
  for (int number = first; number < std::ssize(edits); ++number) {
    if (std::cmp_not_equal(edits[number].integer("condition"), index)) continue;
    EditRun run(std::move(tree), planned, request, context);
    run.apply(edits[number], number);
    tree = std::move(run).finish();
  }
  return tree;
}

}  // namespace otherwords
