#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include <vector>
#include "core/encoders.h"
#include "core/tokenizer.h"
#include "models/model_pool.h"
#include "score/document.h"
#include "score/scorer.h"
#include "score/scores.h"

namespace otherwords {
namespace {

// Tokens of which those from `first_scored` up to `end_scored` are scored, and the rest only read.
struct MaskedPassage {
  EncodedText text;
  int first_scored = 0;
  int end_scored = 0;
};

// How many of a passage's tokens the model sees at once. In a longer passage, these are the nearest to the
// token that is scored.
int passage_room(const ModelInfo& model, const SpecialTokens& specials) {
  return std::max(
      model.context_tokens - static_cast<int>(specials.before_text.size() + specials.after_text.size()), 1);
}

// Predicts each token with it masked (Salazar et al. 2020), and under `pll_word` the later pieces of its
// word too (Kauf and Ivanova 2023), since they would give it away.
std::vector<Prediction> score_by_masking(MaskedModel& model, const ModelPlan& plan,
                                         const MaskedPassage& passage, ScoreMethod method,
                                         const PredictionOptions& options, const Monitor& monitor) {
  constexpr int batch_texts = 96;
  std::vector<Prediction> predictions;
  for (int first = passage.first_scored; first < passage.end_scored; first += batch_texts) {
    std::vector<MaskedText> batch;
    for (int index = first; index < std::min(first + batch_texts, passage.end_scored); ++index) {
      batch.push_back(mask_token(passage.text, index, plan, method));
    }
    std::ranges::move(model.fill(batch, options, monitor), std::back_inserter(predictions));
  }
  return predictions;
}

class MaskedScorer final : public Scorer {
 public:
  MaskedScorer(const PlannedCondition& model, const ScoreSettings& settings, RunContext& context)
      : planned_(&model), settings_(settings), context_(&context) {
    const std::string& id = model.model->info.reference.id;
    concerning("model", [&] { require_mask_token(*model.model); });
    if (settings.start != "auto" || settings.window != 0 || settings.stride != 0) {
      context.warn(
          WarningCode::unused_option, "start",
          fmt::format("{} is a masked model and reads whole sentences, so start, window and stride do not "
                      "apply to it.",
                      id));
    }
  }

  void add(ScoreCondition& condition) override {
    condition.method = settings_.pll;
    const std::vector<ByteRange> sentences = find_sentences(condition.prompt);
    const IndexedText text(condition.prompt);
    Job& job = jobs_.emplace_back(Job{.condition = &condition});
    for (int i = 0; i < std::ssize(sentences); ++i)
      job.passages.push_back(add_sentence(condition, sentences, i, text));
  }

  void run(const Listener& on_tokens) override {
    MaskedModel& model = context_->models->masked_model(planned_->model_name, context_->monitor);
    const PredictionOptions options{.top_k = settings_.top, .spread = true};
    for (const auto& [condition, passages] : jobs_) {
      int index = 0;
      for (const MaskedPassage& passage : passages) {
        const int first = index;
        for (const Prediction& prediction :
             score_by_masking(model, *planned_->model, passage, settings_.pll, options, context_->monitor)) {
          apply_prediction(prediction, condition->tokens[index++]);
        }
        on_tokens(*condition, first, index);
      }
      score_words(*condition, settings_.words, {});
      condition->summary = summarize_scores(condition->tokens);
    }
  }

 private:
  struct Job {
    ScoreCondition* condition;
    std::vector<MaskedPassage> passages;
  };

  // The sentence with its neighbours, and with the context if they reach back to the text's start.
  MaskedPassage add_sentence(ScoreCondition& condition, std::span<const ByteRange> sentences, int index,
                             const IndexedText& text) const {
    const ModelPlan& model = *planned_->model;
    const int neighbours = settings_.neighbours;
    const bool has_context = index <= neighbours && !condition.context.empty();
    const std::size_t begin = has_context ? 0 : sentences[std::max(index - neighbours, 0)].begin;
    const std::size_t end = sentences[std::min<std::size_t>(index + neighbours, sentences.size() - 1)].end;
    const std::string before = has_context ? condition.context : "";
    const std::ptrdiff_t shift_bytes = static_cast<std::ptrdiff_t>(begin) - std::ssize(before);

    MaskedPassage passage{.text = model.tokenizer->encode_with_spans(
                              before + condition.prompt.substr(begin, end - begin), settings_.specials)};
    if (has_context && index == 0) check_seam(condition, passage.text, *context_);
    passage.first_scored = tokens_within(passage.text, sentences[index].begin - shift_bytes);
    passage.end_scored = tokens_within(passage.text, sentences[index].end - shift_bytes);
    std::ranges::move(
        locate_tokens(passage.text, passage.first_scored, passage.end_scored, shift_bytes, text, model),
        std::back_inserter(condition.tokens));
    if (const int room = passage_room(model.info, model.tokenizer->specials());
        std::ssize(passage.text.ids) > room) {
      context_->warn(
          WarningCode::window, "text",
          fmt::format("{} cannot read all of a sentence at once, so each token there is scored with the {} "
                      "nearest to it.",
                      model.info.reference.id, room));
    }
    return passage;
  }

  const PlannedCondition* planned_;
  ScoreSettings settings_;
  RunContext* context_;
  std::vector<Job> jobs_;
};

}  // namespace

MaskedText mask_token(const EncodedText& text, int index, const ModelPlan& model, ScoreMethod method) {
  const SpecialTokens& specials = model.tokenizer->specials();
  const int room = passage_room(model.info, specials);
  const int size = static_cast<int>(text.ids.size());
  const int begin = std::clamp(index - (room / 2), 0, std::max(size - room, 0));
  MaskedText masked{.ids = specials.before_text,
                    .position = static_cast<int>(specials.before_text.size()) + index - begin,
                    .given = text.ids[index]};
  for (int i = begin; i < std::min(begin + room, size); ++i) {
    const bool later_piece = i > index && text.word_indices[i] == text.word_indices[index];
    const bool hidden = i == index || (later_piece && method == ScoreMethod::pll_word);
    masked.ids.push_back(hidden ? *specials.mask : text.ids[i]);
  }
  masked.ids.insert(masked.ids.end(), specials.after_text.begin(), specials.after_text.end());
  return masked;
}

std::unique_ptr<Scorer> make_masked_scorer(const PlannedCondition& model, const ScoreSettings& settings,
                                           RunContext& context) {
  return std::make_unique<MaskedScorer>(model, settings, context);
}

}  // namespace otherwords
