#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include <limits>
#include <span>
#include "core/utf8.h"
#include "explore/continuation.h"
#include "explore/output.h"
#include "explore/sliding_windows.h"
#include "models/model_pool.h"
#include "request/labels.h"
#include "request/prompt_encoding.h"
#include "score/boundary_reader.h"
#include "score/document.h"
#include "score/scorer.h"
#include "score/scores.h"

namespace otherwords {
namespace {

// GPT-2 is all but certain that a line break is followed by another. Whatever word begins the next line is
// then a hundred deviations out, which says nothing about the word.
bool awaits_blank_line(const Token& before, const Prediction& prediction) {
  constexpr double nearly_certain = 0.9;
  return before.bytes.ends_with('\n') && !prediction.top.empty() &&
         prediction.top.front().token.bytes == "\n" &&
         prediction.top.front().logprob > std::log(nearly_certain);
}

// The text that the tokens spell, and their places in it.
std::string spell_out(std::vector<Token> tokens, std::vector<TokenScore>& placed) {
  OutputBuilder builder;
  Output output{.tokens = std::vector<OutputToken>(), .logprob = 0, .sampler_logprob = 0};
  std::string tail;
  for (Token& token : tokens) {
    // The pieces of one character share its offsets.
    const int start = placed.empty() ? 0 : placed.back().end - (tail.empty() ? 0 : 1);
    builder.add({token}, {.length = std::numeric_limits<int>::max()}, {}, output);
    tail += token.bytes;
    tail.erase(0, tail.size() - unfinished_tail_bytes(tail));
    placed.push_back({.token = std::move(token), .start = start, .end = output.tokens->back().end});
  }
  return output.text;
}

// Lays out a text that follows the settings' context ids, or in a chat the condition's prompt tokens. It is
// the settings' `text_ids` if there are any, and the condition then gets the text that those spell. Returns
// all the ids.
std::vector<TokenId> place_given_tokens(ScoreCondition& condition, const ScoreSettings& settings,
                                        const ModelPlan& model) {
  if (settings.context_ids) {
    require_token_ids(model);
    condition.prompt_tokens = tokens_of(*settings.context_ids, model);
    for (const Token& token : condition.prompt_tokens) condition.context += token.bytes;
    condition.context = decode_lossily(condition.context);
  }
  std::vector<TokenId> ids;
  std::ranges::transform(condition.prompt_tokens, std::back_inserter(ids), &Token::id);

  std::vector<TokenId> own = settings.text_ids;
  const bool is_typed = own.empty() && !condition.prompt.empty();
  if (is_typed)
    own = ContinuationEncoder(*model.tokenizer, ids, settings.specials).encode(condition.prompt).ids;
  const std::string spelled = spell_out(tokens_of(own, model), condition.tokens);
  if (!is_typed) {
    condition.prompt = spelled;
    if (condition.label == label_for("")) condition.label = label_for(spelled);
  } else if (spelled != condition.prompt) {
    // The tokenizer changes the text, and only it knows where its tokens then lie.
    const EncodedText encoded = model.tokenizer->encode_with_spans(condition.prompt, settings.specials);
    own = encoded.ids;
    condition.tokens =
        locate_tokens(encoded, 0, static_cast<int>(own.size()), 0, IndexedText(condition.prompt), model);
  }
  ids.insert(ids.end(), own.begin(), own.end());
  return ids;
}

WindowOptions choose_windows(const ScoreSettings& settings, const PlannedCondition& planned,
                             std::size_t start_tokens) {
  constexpr int usual_window = 1024;
  const ModelInfo& model = planned.model->info;
  WindowOptions options{.window = settings.window, .stride = settings.stride};
  // Given ids come from another view, where the model read them all at once.
  const auto given =
      static_cast<int>(settings.context_ids ? settings.context_ids->size() + settings.text_ids.size() : 0);
  // A reply depends on the whole of its question.
  if (options.window == 0 && planned.condition.chat) options.window = model.context_tokens;
  if (options.window == 0)
    options.window = std::min(model.context_tokens, ((given / usual_window) + 1) * usual_window);
  const int widest = widest_stride(options.window, start_tokens);
  if (options.window > model.context_tokens || widest < 1) {
    throw Error(ErrorCode::bad_request,
                fmt::format("A window of {} does not suit {}; give one from {} to {}.", options.window,
                            model.reference.id, options.window - widest + 1, model.context_tokens),
                "window");
  }
  if (options.stride == 0) options.stride = std::min(options.window / 2, widest);
  if (options.stride > widest) {
    throw Error(ErrorCode::bad_request,
                fmt::format("A stride of {} would skip tokens in a window of {}; give at most {}.",
                            options.stride, options.window, widest),
                "stride");
  }
  return options;
}

class CausalScorer final : public Scorer {
 public:
  CausalScorer(const PlannedCondition& model, const ScoreSettings& settings, RunContext& context)
      : planned_(&model),
        settings_(settings),
        context_(&context),
        start_(settings.context_ids ? std::vector<TokenId>() : start_ids(settings.start, *model.model)),
        windows_(choose_windows(settings, model, start_.size())) {}

  void add(ScoreCondition& condition) override {
    const ModelPlan& model = *planned_->model;
    const bool follows_ids = settings_.context_ids || condition.chat;
    std::vector<TokenId> start = follows_ids ? std::vector<TokenId>() : start_;
    if (!follows_ids && settings_.specials == TypedSpecials::as_tokens)
      start = start_ids_before(condition.context + condition.prompt, settings_.start, model);
    const std::vector<TokenId> ids =
        follows_ids ? place_given_tokens(condition, settings_, model) : tokenize(condition, start);
    if (condition.chat && std::ssize(ids) > windows_.window) {
      if (settings_.window == 0) {
        throw Error(ErrorCode::too_large,
                    fmt::format("A chat has {} tokens and {} can read only {}; shorten it, or give a window "
                                "to score its end without its beginning.",
                                ids.size(), model.info.reference.id, windows_.window),
                    "text");
      }
      context_->warn(
          WarningCode::window, "window",
          fmt::format(
              "A chat is longer than the window of {} tokens, so its end is scored without its beginning.",
              windows_.window));
    }
    const auto first = static_cast<int>(ids.size() - condition.tokens.size());
    condition.window = windows_.window;
    condition.stride = windows_.stride;

    if (condition.tokens.empty()) return score_words(condition, settings_.words, {});
    const bool predicts_after = model.info.has_whole_distribution && settings_.has_boundaries;
    if (!predicts_after && start.empty() && ids.size() == 1)
      return score_words(condition, settings_.words, {});
    // The prediction after the text says whether the last word was over.
    texts_.push_back({.start = start,
                      .ids = ids,
                      .first_scored = std::max(first, start.empty() ? 1 : 0),
                      .predict_after = predicts_after});
    conditions_.push_back(&condition);
  }

  void run(const Listener& on_tokens) override {
    const std::string& name = planned_->model_name;
    const std::shared_ptr<WordEndSets> sets =
        settings_.has_boundaries ? context_->models->word_end_sets(name, context_->monitor) : nullptr;
    LanguageModel& model = context_->models->language_model(name, context_->monitor);
    BoundaryReader boundaries(model, sets.get(), settings_.words, conditions_);
    PredictionOptions options = boundaries.options();
    // `awaits_blank_line` needs the likeliest token.
    options.top_k =
        std::max({options.top_k, settings_.top, planned_->model->info.has_whole_distribution ? 1 : 0});
    options.spread = true;

    const auto on_windows = [&](std::span<const ScoredWindow> windows) {
      std::vector<std::size_t> finished;
      for (const ScoredWindow& window : windows) {
        ScoreCondition& condition = *conditions_[window.text];
        const WindowedText& text = texts_[window.text];
        const int count = static_cast<int>(condition.tokens.size());
        const int first = window.first - (static_cast<int>(text.ids.size()) - count);  // Less the context's.
        const int end = first + static_cast<int>(window.predictions.size());
        for (int index = first; index < std::min(end, count); ++index) {
          Prediction prediction = window.predictions[index - first];
          const bool is_layout =
              index > 0 && awaits_blank_line(condition.tokens[index - 1].token, prediction);
          if (std::ssize(prediction.top) > settings_.top) prediction.top.resize(settings_.top);
          apply_prediction(prediction, condition.tokens[index]);
          if (is_layout && !condition.tokens[index].token.bytes.starts_with('\n'))
            condition.tokens[index].unexpectedness.reset();
        }
        boundaries.read(window, first);
        // A first token that has no score is reported with those after it.
        on_tokens(condition, window.first == text.first_scored ? 0 : first, std::min(end, count));
        if (end < count + (text.predict_after ? 1 : 0)) continue;
        condition.summary = summarize_scores(condition.tokens);
        finished.push_back(window.text);
      }
      boundaries.look_ahead(context_->monitor);
      for (const std::size_t text : finished)
        score_words(*conditions_[text], settings_.words, boundaries.take(text));
    };
    score_in_windows(model, texts_, windows_, options, context_->monitor, on_windows);
  }

 private:
  std::vector<TokenId> tokenize(ScoreCondition& condition, std::span<const TokenId> start) const {
    const ModelPlan& model = *planned_->model;
    const EncodedText joined =
        model.tokenizer->encode_with_spans(condition.context + condition.prompt, settings_.specials);
    check_seam(condition, joined, *context_);
    const int first = tokens_within(joined, condition.context.size());
    condition.tokens = locate_tokens(joined, first, static_cast<int>(joined.ids.size()),
                                     -std::ssize(condition.context), IndexedText(condition.prompt), model);
    condition.start_tokens = static_cast<int>(start.size());
    condition.prompt_tokens = tokens_of(start, model);
    std::ranges::move(tokens_of(std::span(joined.ids).first(first), model),
                      std::back_inserter(condition.prompt_tokens));
    return joined.ids;
  }

  const PlannedCondition* planned_;
  ScoreSettings settings_;
  RunContext* context_;
  std::vector<TokenId> start_;
  WindowOptions windows_;
  std::vector<WindowedText> texts_;
  std::vector<ScoreCondition*> conditions_;
};

}  // namespace

std::unique_ptr<Scorer> make_causal_scorer(const PlannedCondition& model, const ScoreSettings& settings,
                                           RunContext& context) {
  return std::make_unique<CausalScorer>(model, settings, context);
}

}  // namespace otherwords
