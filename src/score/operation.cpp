#include "score/operation.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <memory>

#include "record/schema.h"
#include "request/conversation.h"
#include "request/document.h"
#include "request/earlier.h"
#include "request/pace.h"
#include "request/placeholders.h"
#include "request/prompt_encoding.h"
#include "request/server_checks.h"
#include "score/proofread/proofreader.h"
#include "score/regions.h"
#include "score/scorer.h"
#include "score/scores.h"
#include "score/study.h"
#include "score/suggestions.h"
#include "score/table.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

void read_given_ids(const ScoreRequest& request, ScoreSettings& settings) {
  const std::vector<TokenId>& ids = request.prompt_token_ids;
  const bool has_text = !request.text.empty();
  const std::optional<int> chosen = request.context_tokens;
  if (ids.empty() && !chosen) return;
  const auto read = static_cast<std::size_t>(chosen.value_or(has_text ? ids.size() : 1));
  if (ids.empty() || read > ids.size() || (has_text && read < ids.size())) {
    throw Error(ErrorCode::bad_request,
                "context_tokens does not fit prompt_token_ids; give at most their number, and no fewer if a "
                "text follows them.",
                "context_tokens");
  }
  if (!request.context.empty() || !request.table.empty())
    throw Error(ErrorCode::bad_request,
                "There is a context or a table as well as prompt_token_ids; give only one of them.",
                "prompt_token_ids");
  settings.context_ids.emplace(ids.begin(), ids.begin() + read);
  settings.text_ids.assign(ids.begin() + read, ids.end());
}

ScoreSettings settings_of(const ScoreRequest& request) {
  ScoreSettings settings{
      .start = request.start,
      .specials = request.typed_specials(),
      .window = request.window,
      .stride = request.stride,
      .pll = request.pll == "word" ? ScoreMethod::pll_word : ScoreMethod::pll_token,
      .neighbours = request.neighbours,
      .words = request.words == "whitespace" ? WordRule::whitespace : WordRule::unicode,
      .has_boundaries = request.boundaries == "on" || (request.boundaries == "auto" && request.good.empty()),
      .top = request.top};
  read_given_ids(request, settings);
  return settings;
}

// Each text with each model in each chat's frame in turn, so a condition's model is its index modulo the size
// of `models`.
struct ScorePlan {
  std::vector<PlannedCondition> models;
  std::vector<ScoreCondition> conditions;
};

void choose_chat(std::span<PlannedCondition> models, const ScoreRequest& request, RunContext& context) {
  if (!request.prompt_token_ids.empty()) return refuse_chat_with_ids(request);
  for (PlannedCondition& each : models) {
    // Advice on chat would mislead where neither form can be scored.
    const auto& server = each.model->info.reference.server;
    if (server && !server->text.scores && !server->chat.scores) check_server(each, View::text, context);
    each.condition.chat = uses_chat(*each.model, request, context);
  }
  warn_of_mixed_chat(models, context);
}

ScorePlan plan_texts(const ScoreRequest& request, RunContext& context) {
  for (const auto& [field, name] : {std::pair("column", fmt::to_string(fmt::join(request.column, ""))),
                                    {"join_by", fmt::to_string(fmt::join(request.join_by, ""))},
                                    {"good", request.good},
                                    {"bad", request.bad},
                                    {"context_column", request.context_column},
                                    {"region_column", request.region_column}}) {
    if (name.empty()) continue;
    throw Error(ErrorCode::bad_request,
                fmt::format("There is a {} but no table, or an empty one; give a table.", field), field);
  }
  std::vector<std::string> texts = request.text;
  if (texts.empty() && !request.prompt_token_ids.empty()) texts.emplace_back();
  if (texts.empty())
    throw Error(ErrorCode::bad_request, "There is nothing to score; give a text, or a table with rows.",
                "text");
  ScorePlan plan{.models = combine_conditions(texts, request, {.context = request.context}, context)};
  choose_chat(plan.models, request, context);
  for (PlannedCondition& each : plan.models) {
    plan.conditions.push_back({each.condition, with_values(request.context, each.condition.values)});
    part_at_marks(plan.conditions.back(), request.region_mark.value_or(""));
  }
  plan.models.resize(request.model.size() * std::max<std::size_t>(request.system.size(), 1) *
                     std::max<std::size_t>(request.messages.size(), 1));
  return plan;
}

ScorePlan plan_table(ScoreRequest& request, RunContext& context) {
  if (!request.text.empty() || !request.vary.empty() || !request.vary_table.empty()) {
    throw Error(ErrorCode::bad_request,
                "There is a table as well as a text or placeholder values; give only one of them.", "table");
  }
  std::vector<ScoreCondition> rows = read_table_rows(request, context);
  ScorePlan plan{.models = plan_readers(request, context)};
  choose_chat(plan.models, request, context);
  require_document_memory(rows.size() * plan.models.size() * 2, "score fewer rows or models at a time");
  for (const PlannedCondition& model : plan.models)
    warn_of_unfilled(request.context + "\n" + model.frame_pattern->contents(),
                     values_of_cells(rows.front().values), context);
  GrowingDocument size("score fewer rows at a time, or shorten the context");
  plan.conditions.reserve(rows.size() * plan.models.size());
  for (ScoreCondition& row : rows) {
    const PlaceholderValues values = values_of_cells(row.values);
    for (const PlannedCondition& model : plan.models) {
      const bool is_last = &model == &plan.models.back();
      // NOLINTNEXTLINE(bugprone-use-after-move): only the last turn moves it.
      ScoreCondition& condition = plan.conditions.emplace_back(is_last ? std::move(row) : row);
      condition.model = model.condition.model;
      condition.chat = model.condition.chat;
      condition.levels = model.condition.levels;
      condition.frame = filled_frame(*model.frame_pattern, values);
      size.add_bytes(condition.frame.contents().size() + condition.context.size());
      if (plan.models.size() > 1) condition.label += " · " + model.condition.label;
    }
  }
  return plan;
}

// Text is tokenized once and scored a window at a time, and a word may have some sixty edits tried.
std::int64_t estimate_requests(const ScoreCondition& condition, const ScoreRequest& request) {
  const std::int64_t bytes = std::ssize(condition.prompt) + std::ssize(condition.context);
  const std::int64_t stride = request.stride > 0 ? request.stride : request.window / 2;
  const std::int64_t words = request.suggest ? bytes / 5 : std::ssize(request.suggest_at);
  return 2 + (bytes / (2 * (stride > 0 ? stride : 512))) + (120 * words);
}

// Puts the context into the chat's template, or a space after it.
void lead_in(ScoreCondition& condition, const ModelPlan& model, const ScoreRequest& request,
             RunContext& context) {
  if (!condition.chat) {
    condition.frame = {};
    if (!request.no_space && lacks_space(condition.context, condition.prompt)) condition.context += ' ';
    return;
  }
  if (model.info.source && condition.context.empty() && request.prompt_token_ids.empty())
    throw Error(
        ErrorCode::bad_request,
        fmt::format("{} scores a text given its source; give that as the context.", model.info.reference.id),
        "context");
  if (request.context.empty() && request.context_column.empty() && !condition.frame.messages.empty())
    condition.context = take_last_prompt(condition.frame);
  condition.prompt_tokens =
      tokens_of(encode_as_chat(condition.context, condition.frame, model, request, context).ids, model);
}

// Takes the texts that an earlier run finished, and says which they are. Another version may have scored them
// otherwise.
std::vector<bool> keep_earlier_scores(ScorePlan& plan, ScoreRequest& request, const ScoreDocument& document) {
  std::vector<bool> kept(plan.conditions.size());
  if (document.conditions.empty() || document.version != program_version()) return kept;
  require_same_fields(recorded_request<ScoreRequest>(document.request).fields(), request.fields());
  const std::vector<ScoreCondition>& earlier = document.conditions;
  for (std::size_t i = 0; i < std::min(earlier.size(), kept.size()); ++i) {
    if (!is_same_model(earlier[i].model, plan.conditions[i].model) ||
        earlier[i].prompt != plan.conditions[i].prompt)
      refuse_changed_condition(earlier[i]);
    kept[i] = earlier[i].summary.logprob && !earlier[i].tokens.empty() && earlier[i].tokens.back().logprob;
    if (kept[i]) plan.conditions[i] = earlier[i];
  }
  return kept;
}

void check_servers(const ScorePlan& plan, const std::vector<bool>& kept, const ScoreRequest& request,
                   RunContext& context) {
  RequestBudget budget;
  for (const PlannedCondition& model : plan.models) {
    check_server(model, View::text, context);
    for (std::size_t i = &model - plan.models.data(); i < plan.conditions.size(); i += plan.models.size())
      budget.add(model, kept[i] ? 0 : estimate_requests(plan.conditions[i], request));
  }
  budget.check(request, context);
}

struct TokensEvent {
  std::ptrdiff_t index = 0;
  int first_token = 0;
  std::size_t token_count = 0;
  std::span<const TokenScore> tokens;

  void visit_fields(FieldVisitor& field) {
    field.record("ScoreTokensEvent", "The next tokens of a text have been scored.");
    field.constant("event", "tokens");
    field("index", index, "The condition.");
    field("first_token", first_token, "The index of the first of them among all the text's tokens.");
    field("token_count", token_count, "How many the whole text has.");
    field.derived("tokens", tokens);
  }
};

void score_all(ScorePlan& plan, const std::vector<bool>& kept, const ScoreRequest& request,
               RunContext& context) {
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
    condition.omit_before = request.omit_before;
    lead_in(condition, *plan.models[i % scorers.size()].model, request, context);
    scorers[i % scorers.size()]->add(condition);
    total += condition.tokens.size();
    if (total < checked + 10'000) continue;
    checked = total;
    require_document_memory(total * (request.top + 2) / (request.is_written_in_pieces ? 10 : 1),
                            "score less at a time, or ask for fewer alternatives");
  }

  const bool is_table = request.has_rows();
  Pace pace;
  std::uint64_t done = 0;
  const auto on_tokens = [&](const ScoreCondition& condition, int first, int end) {
    done += end - first;
    if (pace.is_due()) {
      const std::string activity = fmt::format("Scored {} of {} tokens{}", fmt::group_digits(done),
                                               fmt::group_digits(total), pace.time_left(done, total));
      context.on_activity(activity);
      if (is_table) context.send(ActivityEvent{activity});
    }
    first = std::max(first, count_before(condition.tokens, condition.omit_before));
    if (first < end)
      context.send(TokensEvent{&condition - plan.conditions.data(), first, condition.tokens.size(),
                               std::span(condition.tokens).subspan(first, end - first)});
  };
  using enum RunContext::Ending;
  const auto ending = context.attempt(
      [&] {
        for (const std::unique_ptr<Scorer>& scorer : scorers) scorer->run(on_tokens);
      },
      [&](RunContext::Ending cut) { return done > 0 && (cut == failed || is_table); });
  if (ending == whole) return;
  if (ending == stopped)
    context.warn(WarningCode::stopped, "", "The run was stopped, so some rows have no scores.");
  for (ScoreCondition& condition : plan.conditions) {
    if (!condition.words.empty()) continue;
    score_words(condition, settings.words, {});
    // The sum over part of a row would pass for the row's.
    if (!is_table) condition.summary = summarize_scores(condition.tokens);
  }
}

void suggest_for_all(ScorePlan& plan, const ScoreRequest& request, const RunContext& context) {
  const Marking marking = request.marking(plan.conditions);
  const ScoreSettings settings = settings_of(request);
  const Dictionary dictionary({&request.dictionary, 1});
  // A model at a time, in case they do not fit together.
  for (std::size_t model = 0; model < plan.models.size(); ++model) {
    for (std::size_t i = model; i < plan.conditions.size(); i += plan.models.size()) {
      ScoreCondition& condition = plan.conditions[i];
      std::vector<int> offsets = request.suggest_at;
      for (const TokenScore& token : condition.tokens) {
        if (request.suggest && marking.level(marking.value(token)) > 0) offsets.push_back(token.end - 1);
      }
      if (request.suggest)
        std::ranges::copy(misspelled_offsets(condition.prompt, dictionary), std::back_inserter(offsets));
      condition.suggestions =
          suggest_edits(condition, offsets, plan.models[model], settings, dictionary, context);
    }
  }
}

void proofread_all(ScorePlan& plan, std::deque<Proofreader>& readers, RunContext& context) {
  std::size_t total = 0;
  for (const ScoreCondition& each : plan.conditions) total += each.corrections ? 0 : each.prompt.size();
  std::size_t done = 0;
  Pace pace;
  const auto check_all = [&] {
    for (std::size_t i = 0; i < plan.conditions.size(); ++i) {
      ScoreCondition& condition = plan.conditions[i];
      if (condition.corrections) continue;
      readers[i % readers.size()].check(condition, [&](std::size_t bytes) {
        if (pace.is_due())
          context.announce(fmt::format("Proofreading: {}% done{}", 100 * (done + bytes) / total,
                                       pace.time_left(done + bytes, total)));
      });
      done += condition.prompt.size();
    }
  };
  if (context.attempt(check_all, [&](RunContext::Ending) { return done > 0; }) == RunContext::Ending::stopped)
    context.warn(WarningCode::stopped, "", "The run was stopped, so some texts were not proofread.");
  const auto foreign = std::ranges::find_if(
      plan.conditions, [](const ScoreCondition& each) { return !each.unchecked.empty(); });
  if (foreign == plan.conditions.end()) return;
  const TextRange& first = foreign->unchecked.front();
  context.warn(WarningCode::language, "dictionary",
               fmt::format("Text that seems to be in a language other than English, such as {}, was not "
                           "proofread; for another "
                           "language, give a dictionary and models that know it.",
                           cells::shown(IndexedText(foreign->prompt).slice(first.start, first.end))));
}

void compare_models(ScorePlan& plan, RunContext& context) {
  for (std::size_t i = 0; i < plan.conditions.size(); ++i) {
    const std::size_t first = i - (i % plan.models.size());
    if (i == first) continue;
    plan.conditions[i].comparison =
        compare_words(plan.conditions[i], plan.conditions[first], static_cast<int>(first));
    if (plan.conditions[i].method == plan.conditions[first].method) continue;
    context.warn(
        WarningCode::mixed_methods, "model",
        "A masked model reads both sides of a word and the other only the left, so expect its surprisals "
        "to be lower.");
  }
}

}  // namespace

std::unique_ptr<Document> ScoreRequest::run(RunContext& run_context) {
  ScoreDocument begun;
  if (take_earlier(begun, ScoreDocument::kind)) may_ask = false;
  ScorePlan plan = table.empty() ? plan_texts(*this, run_context) : plan_table(*this, run_context);
  std::optional<ScoreStudy> summary;
  if (wants_study(!by.empty() || !good.empty(), false, table.empty() ? plan.conditions.size() : 0))
    summary.emplace(*this, plan.conditions, plan.models.size());
  std::deque<Proofreader> readers;
  for (const PlannedCondition& each : proofread ? std::span(plan.models) : std::span<PlannedCondition>())
    readers.emplace_back(*this, each.model_name, run_context);
  score_all(plan, keep_earlier_scores(plan, *this, begun), *this, run_context);
  if (!run_context.was_cut_short() && (suggest || !suggest_at.empty()))
    suggest_for_all(plan, *this, run_context);
  if (proofread && !run_context.was_cut_short()) proofread_all(plan, readers, run_context);
  compare_models(plan, run_context);
  auto document = std::make_unique<ScoreDocument>();
  document->conditions = std::move(plan.conditions);
  if (proofread) document->masked_model = readers.front().masked_model();
  if (summary) summary->add_to(*document, run_context);
  return document;
}

void ScoreRequest::prepare(const ViewOptions& view, Destination destination,
                           std::span<const FieldMember> given) {
  if (view.per == "region" && region_column.empty() && join_by.empty() && !region_mark) {
    throw Error(ErrorCode::bad_request,
                "There are no regions; give --region-column, --join-by or --region-mark.", "region_column");
  }
  prepare_study(view);
  is_written_in_pieces = destination == Destination::table || destination == Destination::json;
  if (earlier) return;  // It goes on as it began.
  const bool lists_words =
      view.per == "word" || view.per == "region" || (view.per.empty() && destination == Destination::table);
  if (lists_words && !good.empty() && boundaries == "auto") boundaries = "on";
  // No CSV of scores has the alternatives, which would take most of the memory.
  const bool gives_csv = destination == Destination::table ||
                         (destination == Destination::terminal && !(table.empty() && view.per.empty()));
  if (gives_csv && !suggest && suggest_at.empty() && std::ranges::count(given, FieldMember(&top)) == 0)
    top = 0;
  // Only words and regions have the correction at their ends, which takes further passes.
  if (gives_csv && !view.per.empty() && !lists_words && boundaries == "auto") boundaries = "off";
}

Lane ScoreRequest::lane() const {
  constexpr std::size_t short_bytes = 6000;
  if (has_rows() || suggest) return Lane::runs;
  std::size_t bytes = 4 * prompt_token_ids.size();
  for (const std::string& each : text) bytes += each.size();
  return bytes <= short_bytes ? Lane::short_texts : Lane::long_texts;
}

Marking ScoreRequest::marking(std::span<const ScoreCondition> conditions) const {
  const auto asked = named<Measure>(measure);
  const auto lacks_entropy = [](const ScoreCondition& condition) {
    return std::ranges::any_of(condition.tokens,
                               [](const TokenScore& token) { return token.logprob && !token.entropy_bits; });
  };
  if ((asked == Measure::unexpectedness || asked == Measure::entropy) &&
      std::ranges::any_of(conditions, lacks_entropy))
    return Marking::of(Measure::surprisal, 0);
  return Marking::of(asked, threshold);
}

Operation proofread_operation() {
  Operation operation = score_operation();
  operation.name = "proofread";
  operation.schema = "Proofread";
  operation.summary = "Find the mistakes in a text, each with its correction.";
  operation.file_hint = "";
  operation.new_request = make<Request, ProofreadRequest>;
  return operation;
}

Operation score_operation() {
  return {.name = "score",
          .schema = "Score",
          .summary = "Show how expected each token and word of a text is.",
          .kind = ScoreDocument::kind,
          .file_hint = " or --table",
          .file_option = "file",
          .new_request = make<Request, ScoreRequest>,
          .new_document = make<Document, ScoreDocument>,
          .events = {visit_blank<TokensEvent>, visit_blank<ActivityEvent>}};
}

}  // namespace otherwords
