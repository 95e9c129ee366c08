#include "score/operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>

#include "score/token_scores.h"
#include "score/word_differences.h"
#include "score/word_scores.h"
#include "formats/document_json.h"
#include "formats/score_json.h"
#include "request/document_memory.h"
#include "request/earlier.h"
#include "request/prompt_encoding.h"
#include "score/request.h"
#include "score/scorer.h"
#include "request/server_checks.h"
#include "score/suggestions.h"
#include "score/table_rows.h"

namespace otherwords {
namespace {

void read_given_ids(const Request& request, ScoreSettings& settings) {
  const std::vector<TokenId> ids = request.integers("prompt_token_ids");
  const bool has_text = !request.texts("text").empty();
  const std::optional<double> chosen = request.number_if_any("context_tokens");
  if (ids.empty() && !chosen) return;
  const auto read = static_cast<std::size_t>(chosen.value_or(has_text ? ids.size() : 1));
  if (ids.empty() || read > ids.size() || (has_text && read < ids.size())) {
    throw Error(ErrorCode::bad_request,
                "context_tokens does not fit prompt_token_ids; give at most their number, and no fewer if a "
                "text follows them.");
  }
  if (!request.text("context").empty() || !request.text("table").empty())
    throw Error(ErrorCode::bad_request,
                "There is a context or a table as well as prompt_token_ids; give only one of them.");
  settings.context_ids.emplace(ids.begin(), ids.begin() + read);
  settings.text_ids.assign(ids.begin() + read, ids.end());
}

ScoreSettings settings_of(const Request& request) {
  ScoreSettings settings{
      .start = request.text("start"),
      .specials = typed_specials(request),
      .window = request.integer("window"),
      .stride = request.integer("stride"),
      .pll = request.text("pll") == "word" ? ScoreMethod::pll_word : ScoreMethod::pll_token,
      .neighbours = request.integer("neighbours"),
      .words = request.text("words") == "whitespace" ? WordRule::whitespace : WordRule::unicode,
      .top = request.integer("top")};
  read_given_ids(request, settings);
  return settings;
}

// Each text with each model in turn, so a condition's model is its index modulo the number of models.
struct ScorePlan {
  std::vector<PlannedCondition> models;
  std::vector<ScoreCondition> conditions;
};

void choose_chat(std::span<PlannedCondition> models, const Request& request, RunContext& context) {
  if (!request.value("prompt_token_ids").empty()) return refuse_chat_with_ids(request);
  for (PlannedCondition& each : models) {
    // Advice on chat would mislead where neither form can be scored.
    const auto& server = each.model->info.reference.server;
    if (server && !server->text.scores && !server->chat.scores) check_server(each, View::text, context);
    each.condition.chat = uses_chat(*each.model, request, context);
  }
  warn_of_mixed_chat(models, context);
}

ScorePlan plan_texts(const Request& request, RunContext& context) {
  for (const char* field : {"column", "context_column", "region_column"}) {
    if (request.text(field).empty()) continue;
    throw Error(ErrorCode::bad_request,
                fmt::format("There is a {} but no table, or an empty one; give a table.", field));
  }
  std::vector<std::string> texts = request.texts("text");
  if (texts.empty() && !request.value("prompt_token_ids").empty()) texts.emplace_back();
  if (texts.empty())
    throw Error(ErrorCode::bad_request, "There is nothing to score; give a text, or a table with rows.");
  ScorePlan plan{.models = combine_conditions(texts, request, context)};
  choose_chat(plan.models, request, context);
  for (const PlannedCondition& each : plan.models)
    plan.conditions.push_back({each.condition, request.text("context")});
  plan.models.resize(request.texts("model").size());
  return plan;
}

ScorePlan plan_table(const Request& request, RunContext& context) {
  if (!request.texts("text").empty() || !request.placeholders("vary").empty()) {
    throw Error(ErrorCode::bad_request,
                "There is a table as well as a text or placeholder values; give only one of them.");
  }
  const std::vector<ScoreCondition> rows = read_table_rows(request, context);
  ScorePlan plan{.models = combine_conditions(std::vector<std::string>(1), request, context)};
  choose_chat(plan.models, request, context);
  require_document_memory(rows.size() * plan.models.size() * 2, "score fewer rows or models at a time");
  for (const ScoreCondition& row : rows) {
    for (const PlannedCondition& model : plan.models) {
      ScoreCondition& condition = plan.conditions.emplace_back(row);
      condition.model = model.condition.model;
      condition.chat = model.condition.chat;
      if (plan.models.size() > 1) condition.label += " · " + model.condition.label;
    }
  }
  return plan;
}

// Text is tokenized once and scored a window at a time, and a word may have some sixty edits tried.
std::int64_t estimate_requests(const ScoreCondition& condition, const Request& request) {
  const std::int64_t bytes = std::ssize(condition.prompt) + std::ssize(condition.context);
  const std::int64_t stride =
      request.integer("stride") > 0 ? request.integer("stride") : request.integer("window") / 2;
  const std::int64_t words = request.flag("suggest") ? bytes / 5 : std::ssize(request.integers("suggest_at"));
  return 2 + (bytes / (2 * (stride > 0 ? stride : 512))) + (120 * words);
}

// Puts the context into the chat's template, or a space after it.
void lead_in(ScoreCondition& condition, const ModelPlan& model, const Request& request, RunContext& context) {
  if (condition.chat) {
    condition.prompt_tokens =
        tokens_of(encode_as_chat(condition.context, model, request, context).ids, model);
  } else if (!request.flag("no_space") && lacks_space(condition.context, condition.prompt)) {
    condition.context += ' ';
  }
}

// Takes the texts that an earlier run finished, and says which they are. Another version may have scored them
// otherwise.
std::vector<bool> keep_earlier_scores(ScorePlan& plan, const Request& request, const RunContext& context) {
  std::vector<bool> kept(plan.conditions.size());
  if (!context.earlier || context.earlier->document.version != program_version()) return kept;
  require_same_request(*context.earlier, request, {});
  const auto& earlier = context.earlier->conditions<ScoreCondition>();
  for (std::size_t i = 0; i < std::min(earlier.size(), kept.size()); ++i) {
    if (!is_same_model(earlier[i].model, plan.conditions[i].model) ||
        earlier[i].prompt != plan.conditions[i].prompt)
      refuse_changed_condition(earlier[i]);
    kept[i] = earlier[i].summary.logprob && !earlier[i].tokens.empty() && earlier[i].tokens.back().logprob;
    if (kept[i]) plan.conditions[i] = earlier[i];
  }
  return kept;
}

void check_servers(const ScorePlan& plan, const std::vector<bool>& kept, const Request& request,
                   RunContext& context) {
  RequestBudget budget;
  for (const PlannedCondition& model : plan.models) {
    check_server(model, View::text, context);
    for (std::size_t i = &model - plan.models.data(); i < plan.conditions.size(); i += plan.models.size())
      budget.add(model, kept[i] ? 0 : estimate_requests(plan.conditions[i], request));
  }
  budget.check(request, context);
}

void score_all(ScorePlan& plan, const Request& request, RunContext& context) {
  const std::vector<bool> kept = keep_earlier_scores(plan, request, context);
  check_servers(plan, kept, request, context);
  // Every text is checked before any weights are downloaded.
  const ScoreSettings settings = settings_of(request);
  std::vector<std::unique_ptr<Scorer>> scorers;
  scorers.reserve(plan.models.size());
  for (const PlannedCondition& model : plan.models) scorers.push_back(make_scorer(model, settings, context));
  std::uint64_t total = 0;
  std::uint64_t checked = 0;
  for (std::size_t i = 0; i < plan.conditions.size(); ++i) {
    context.monitor.throw_if_stopped();
    if (kept[i]) continue;
    ScoreCondition& condition = plan.conditions[i];
    condition.omit_before = request.integer("omit_before");
    lead_in(condition, *plan.models[i % scorers.size()].model, request, context);
    scorers[i % scorers.size()]->add(condition);
    total += condition.tokens.size();
    if (total < checked + 10'000) continue;
    checked = total;
    require_document_memory(total * (request.integer("top") + 2),
                            "score less at a time, or ask for fewer alternatives");
  }

  std::uint64_t done = 0;
  const auto on_tokens = [&](const ScoreCondition& condition, int first, int end) {
    context.on_activity(fmt::format("Scored {} of {} tokens", done += end - first, total));
    first = std::max(first, first_reported_token(condition));
    if (!context.on_event || first >= end) return;
    context.on_event(
        {{"event", "tokens"},
         {"index", &condition - plan.conditions.data()},
         {"first_token", first},
         {"token_count", condition.tokens.size()},
         {"tokens", token_scores_json(std::span(condition.tokens).subspan(first, end - first))}});
  };
  try {
    for (const std::unique_ptr<Scorer>& scorer : scorers) scorer->run(on_tokens);
  } catch (const Error& error) {
    const bool is_stop = error.code() == ErrorCode::cancelled;
    const bool is_table = !request.text("table").empty();
    if (done == 0 || (is_stop && !is_table)) throw;
    context.keep_despite(error);
    if (is_stop) context.warn("The run was stopped, so some rows have no scores.");
    for (ScoreCondition& condition : plan.conditions) {
      if (!condition.words.empty()) continue;
      score_words(condition, settings.words, {});
      // The sum over part of a row would pass for the row's.
      if (!is_table) condition.summary = summarize_scores(condition.tokens);
    }
  }
}

void suggest_for_all(ScorePlan& plan, const Request& request, const RunContext& context) {
  const Marking marking = marking_of(request, plan.conditions);
  const ScoreSettings settings = settings_of(request);
  // A model at a time, in case they do not fit together.
  for (std::size_t model = 0; model < plan.models.size(); ++model) {
    for (std::size_t i = model; i < plan.conditions.size(); i += plan.models.size()) {
      ScoreCondition& condition = plan.conditions[i];
      std::vector<int> offsets = request.integers("suggest_at");
      for (const TokenScore& token : condition.tokens) {
        if (request.flag("suggest") && marking.level(marking.value(token)) > 0)
          offsets.push_back(token.end - 1);
      }
      condition.suggestions = suggest_edits(condition, offsets, plan.models[model], settings, context);
    }
  }
}

void compare_models(ScorePlan& plan, RunContext& context) {
  for (std::size_t i = 0; i < plan.conditions.size(); ++i) {
    const std::size_t first = i - (i % plan.models.size());
    if (i == first) continue;
    plan.conditions[i].comparison =
        compare_words(plan.conditions[i], plan.conditions[first], static_cast<int>(first));
    if (plan.conditions[i].method == plan.conditions[first].method) continue;
    context.warn(
        "A masked model reads both sides of a word and the other only the left, so expect its surprisals "
        "to be lower.");
  }
}

Document run_score(const Request& request, RunContext& context) {
  ScorePlan plan =
      request.text("table").empty() ? plan_texts(request, context) : plan_table(request, context);
  score_all(plan, request, context);
  const bool is_whole = !context.failure && !context.monitor.stop.stop_requested();
  if (is_whole && (request.flag("suggest") || !request.integers("suggest_at").empty()))
    suggest_for_all(plan, request, context);
  compare_models(plan, context);
  return {.conditions = std::move(plan.conditions)};
}

}  // namespace

Marking marking_of(const Request& request, std::span<const ScoreCondition> conditions) {
  static const std::map<std::string, Measure> measures{{"unexpectedness", Measure::unexpectedness},
                                                       {"surprisal", Measure::surprisal},
                                                       {"entropy", Measure::entropy},
                                                       {"rank", Measure::rank},
                                                       {"bands", Measure::bands}};
  const Measure measure = measures.at(request.text("measure"));
  const auto lacks_entropy = [](const ScoreCondition& condition) {
    return std::ranges::any_of(condition.tokens,
                               [](const TokenScore& token) { return token.logprob && !token.entropy_bits; });
  };
  if ((measure == Measure::unexpectedness || measure == Measure::entropy) &&
      std::ranges::any_of(conditions, lacks_entropy))
    return Marking::of(Measure::surprisal, 0);
  return Marking::of(measure, request.number("threshold"));
}

Operation score_operation() {
  return {.name = "score",
          .schema = "Score",
          .summary = "Show how expected each token and word of a text is.",
          .fields = with_earlier_fields(score_fields()),
          .run = run_score};
}

}  // namespace otherwords
