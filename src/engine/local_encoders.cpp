#include "engine/local_encoders.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "engine/checks.h"
#include "engine/kernels/logits.h"
#include "engine/module_reader.h"
#include "engine/prediction_cache.h"
#include "engine/text_encoder.h"
#include "engine/vocabulary_head.h"

namespace otherwords {
namespace {

using Texts = std::vector<std::span<const TokenId>>;

// The part that both heads start with: one token's state from each text, through a dense layer.
class DenseStage {
 public:
  DenseStage(const ModuleReader& modules, const HeadStage& stage, int width)
      : dense_(modules.linear(stage.dense, width, width)), activation_(stage.activation) {}

  // The rows last until the next call.
  Rows run(TextEncoder& encoder, const Texts& texts, std::span<const int> positions, const Monitor& monitor) {
    const int count = static_cast<int>(texts.size());
    const Rows picked = picked_.rows(count, dense_.weights->inputs());
    encoder.encode(texts, monitor, [&](std::size_t text, const Rows& states) {
      std::ranges::copy(states[positions[text]], picked[static_cast<int>(text)].begin());
    });
    const Rows results = results_.rows(count, dense_.weights->outputs());
    apply_linear(dense_, picked, results, {.activation = activation_});
    return results;
  }

 private:
  Linear dense_;
  Activation activation_;
  RowBuffer picked_;
  RowBuffer results_;
};

class LocalMaskedModel final : public MaskedModel {
 public:
  LocalMaskedModel(const ModelPlan& plan, TransformerWeights weights, WeightReader& reader)
      : stage_({plan.architecture, reader}, plan.architecture.encoder->masked_stage, plan.architecture.width),
        norm_(ModuleReader(plan.architecture, reader)
                  .norm(plan.architecture.encoder->masked_norm, plan.architecture.width)),
        head_(plan.info.reference.id, read_output_layer(plan.architecture, weights, reader), plan.tokenizer),
        encoder_(plan, std::move(weights)) {}

  [[nodiscard]] const ModelInfo& info() const override { return encoder_.info(); }

  [[nodiscard]] std::vector<Prediction> fill(std::span<const MaskedText> texts,
                                             const PredictionOptions& options,
                                             const Monitor& monitor) override {
    const auto key_of = [](const MaskedText& text) {
      PredictionCache::Key key = text.ids;
      key.insert(key.end(), {text.position, text.given.value_or(-1)});
      return key;
    };
    const auto compute_each = [&](std::span<const MaskedText> unknown) {
      std::vector<std::vector<Prediction>> answers;
      for (Prediction& each : compute(unknown, options, monitor)) answers.push_back({std::move(each)});
      return answers;
    };
    std::vector<Prediction> predictions;
    for (auto& answer : predictions_.answer(texts, options, key_of, compute_each))
      predictions.push_back(std::move(answer.front()));
    return predictions;
  }

 private:
  std::vector<Prediction> compute(std::span<const MaskedText> texts, const PredictionOptions& options,
                                  const Monitor& monitor) {
    Texts ids;
    std::vector<int> positions;
    // Several words for one gap share its pass.
    std::map<std::pair<std::vector<TokenId>, int>, int> rows;
    std::vector<int> row_of;
    for (const MaskedText& text : texts) {
      if (text.position < 0 || text.position >= std::ssize(text.ids)) {
        throw Error(ErrorCode::bad_request,
                    fmt::format("A text of {} tokens has no position {}; choose one within it.",
                                text.ids.size(), text.position));
      }
      if (text.given) check_readable({&*text.given, 1}, info());
      const auto [row, is_new] = rows.try_emplace({text.ids, text.position}, ids.size());
      row_of.push_back(row->second);
      if (!is_new) continue;
      ids.emplace_back(text.ids);
      positions.push_back(text.position);
    }
    const Rows results = stage_.run(encoder_, ids, positions, monitor);
    for (int row = 0; row < results.count; ++row) normalize(norm_, results[row], results[row]);
    std::vector<HeadInput> states;
    states.reserve(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) states.push_back({results[row_of[i]], texts[i].given});
    return head_.predict(states, options, monitor);
  }

  PredictionCache predictions_;
  DenseStage stage_;
  Norm norm_;
  VocabularyHead head_;
  TextEncoder encoder_;
};

class LocalClassifier final : public Classifier {
 public:
  LocalClassifier(const ModelPlan& plan, WeightReader& reader)
      : labels_(plan.labels),
        stage_({plan.architecture, reader}, plan.architecture.encoder->classifier_stage,
               plan.architecture.width),
        output_(ModuleReader(plan.architecture, reader)
                    .linear(plan.architecture.encoder->classifier, static_cast<int>(labels_.size()),
                            plan.architecture.width)),
        encoder_(plan, read_transformer_weights(plan.architecture, reader)) {}

  [[nodiscard]] const ModelInfo& info() const override { return encoder_.info(); }
  [[nodiscard]] const std::vector<std::string>& labels() const override { return labels_; }

  [[nodiscard]] std::vector<std::vector<double>> classify(std::span<const std::vector<TokenId>> texts,
                                                          const Monitor& monitor) override {
    const std::vector<int> first_tokens(texts.size(), 0);
    const Rows pooled = stage_.run(encoder_, {texts.begin(), texts.end()}, first_tokens, monitor);
    const Rows logits = logits_.rows(pooled.count, output_.weights->outputs());
    apply_linear(output_, pooled, logits);
    std::vector<std::vector<double>> logprobs(texts.size());
    std::vector<float> weights;
    for (int row = 0; row < logits.count; ++row) {
      const double normalizer =
          checked_result(softmax(logits[row], 1, weights).normalizer(), info().reference.id);
      for (const float logit : logits[row]) logprobs[row].push_back(logit - normalizer);
    }
    return logprobs;
  }

 private:
  std::vector<std::string> labels_;
  DenseStage stage_;
  Linear output_;
  TextEncoder encoder_;
  RowBuffer logits_;
};

class LocalEmbedder final : public Embedder {
 public:
  LocalEmbedder(const ModelPlan& plan, WeightReader& reader)
      : pooling_(plan.pooling), encoder_(plan, read_transformer_weights(plan.architecture, reader)) {}

  [[nodiscard]] const ModelInfo& info() const override { return encoder_.info(); }

  [[nodiscard]] std::vector<std::vector<float>> embed(std::span<const std::vector<TokenId>> texts,
                                                      const Monitor& monitor) override {
    std::vector<std::vector<float>> embeddings(texts.size());
    encoder_.encode(Texts(texts.begin(), texts.end()), monitor, [&](std::size_t text, const Rows& states) {
      embeddings[text] = pool(pooling_, states);
      // The last norm spreads a NaN over a whole row.
      checked_result(embeddings[text].front(), info().reference.id);
    });
    return embeddings;
  }

 private:
  Pooling pooling_;
  TextEncoder encoder_;
};

}  // namespace

std::unique_ptr<MaskedModel> load_masked_model(ModelFiles& files, const ModelPlan& plan,
                                               const Monitor& monitor) {
  WeightReader reader = open_weights(files, plan, Task::masked, monitor);
  return std::make_unique<LocalMaskedModel>(plan, read_transformer_weights(plan.architecture, reader),
                                            reader);
}

std::unique_ptr<Classifier> load_classifier(ModelFiles& files, const ModelPlan& plan,
                                            const Monitor& monitor) {
  WeightReader reader = open_weights(files, plan, Task::classification, monitor);
  return std::make_unique<LocalClassifier>(plan, reader);
}

std::unique_ptr<Embedder> load_embedder(ModelFiles& files, const ModelPlan& plan, const Monitor& monitor) {
  WeightReader reader = open_weights(files, plan, Task::embedding, monitor);
  return std::make_unique<LocalEmbedder>(plan, reader);
}

}  // namespace otherwords
