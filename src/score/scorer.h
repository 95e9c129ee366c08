#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/encoders.h"
#include "request/conditions.h"
#include "score/document.h"
#include "text/indexed_text.h"
#include "text/segments.h"

namespace otherwords {

// The request's fields of the same names.
struct ScoreSettings {
  std::string start;
  TypedSpecials specials = TypedSpecials::as_text;
  int window = 0;
  int stride = 0;
  ScoreMethod pll = ScoreMethod::pll_word;
  int neighbours = 0;
  WordRule words = WordRule::unicode;
  bool has_boundaries = true;
  int top = 0;
  // In place of the start token and a context, and then perhaps of the text.
  std::optional<std::vector<TokenId>> context_ids;
  std::vector<TokenId> text_ids;
};

// Scores texts with one model.
class Scorer {
 public:
  // Gets a condition's tokens from `first` up to `end`, in order, as soon as they have their numbers.
  using Listener = std::function<void(const ScoreCondition& condition, int first, int end)>;

  virtual ~Scorer() = default;

  // Tokenizes the condition's text, without the weights. The condition must stay where it is until `run`.
  virtual void add(ScoreCondition& condition) = 0;
  // Fills in the tokens, the words, the region and the summary of every condition that was added.
  virtual void run(const Listener& on_tokens) = 0;
};

// Each keeps references to `model` and `context`. The first chooses by the model's task.
[[nodiscard]] std::unique_ptr<Scorer> make_scorer(const PlannedCondition& model,
                                                  const ScoreSettings& settings, RunContext& context);
[[nodiscard]] std::unique_ptr<Scorer> make_causal_scorer(const PlannedCondition& model,
                                                         const ScoreSettings& settings, RunContext& context);
[[nodiscard]] std::unique_ptr<Scorer> make_masked_scorer(const PlannedCondition& model,
                                                         const ScoreSettings& settings, RunContext& context);

// Tokens of `encoded` from `first` up to `end`, with their places in `text`. `shift_bytes` takes a place in
// what was encoded to a place in the text.
[[nodiscard]] std::vector<TokenScore> locate_tokens(const EncodedText& encoded, int first, int end,
                                                    std::ptrdiff_t shift_bytes, const IndexedText& text,
                                                    const ModelPlan& model);

// The text with the token at `index` masked, and under `pll_word` the later pieces of its word too. Of a text
// that is too long for the model, it has the tokens nearest to that one.
[[nodiscard]] MaskedText mask_token(const EncodedText& text, int index, const ModelPlan& model,
                                    ScoreMethod method);

// How many tokens end within the first `bytes`.
[[nodiscard]] int tokens_within(const EncodedText& encoded, std::size_t bytes);

// Warns if the context and the text run together, in one token or in one word.
void check_seam(const ScoreCondition& condition, const EncodedText& joined, RunContext& context);

}  // namespace otherwords
