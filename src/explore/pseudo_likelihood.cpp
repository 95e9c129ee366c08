#include "explore/pseudo_likelihood.h"

#include <algorithm>
#include <iterator>

namespace otherwords {
namespace {

MaskedText mask_token(const EncodedText& text, int index, int room, const SpecialTokens& specials,
                      ScoreMethod method) {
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

}  // namespace

int passage_room(const ModelInfo& model, const SpecialTokens& specials) {
  return std::max(
      model.context_tokens - static_cast<int>(specials.before_text.size() + specials.after_text.size()), 1);
}

std::vector<Prediction> score_by_masking(MaskedModel& model, const SpecialTokens& specials,
                                         const MaskedPassage& passage, ScoreMethod method,
                                         const PredictionOptions& options, const Monitor& monitor) {
  constexpr int batch_texts = 96;
  const int room = passage_room(model.info(), specials);
  std::vector<Prediction> predictions;
  for (int first = passage.first_scored; first < passage.end_scored; first += batch_texts) {
    std::vector<MaskedText> batch;
    for (int index = first; index < std::min(first + batch_texts, passage.end_scored); ++index) {
      batch.push_back(mask_token(passage.text, index, room, specials, method));
    }
    std::ranges::move(model.fill(batch, options, monitor), std::back_inserter(predictions));
  }
  return predictions;
}

}  // namespace otherwords
