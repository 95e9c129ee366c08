#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "core/language_model.h"

namespace otherwords {

struct WindowOptions {
  int window = 0;  // Tokens in a window, counting the start tokens.
  int stride = 0;  // From 1 to `widest_stride`.
};

// Any wider, and some token would have nothing before it in its window.
[[nodiscard]] int widest_stride(int window, std::size_t start_tokens);

// Indices into a text's tokens. It reads from `begin` and scores from `first_scored`, both up to `end`.
struct Window {
  int begin = 0;
  int first_scored = 0;
  int end = 0;

  bool operator==(const Window&) const = default;
};

struct WindowedText {
  std::vector<TokenId> start;  // Begins every window.
  std::vector<TokenId> ids;
  int first_scored = 0;        // Those before it are only read. At least 1 if there is no start token.
  bool predict_after = false;  // Whether the last window also predicts what follows the text.
};

// Windows begin at multiples of the stride, so that adding to a text leaves its earlier scores as they are.
// Each token is scored in the first window that has it.
[[nodiscard]] std::vector<Window> plan_windows(const WindowedText& text, const WindowOptions& options);

struct ScoredWindow {
  std::size_t text = 0;
  int first = 0;                  // The index in that text of the token that the first prediction is for.
  std::span<const TokenId> read;  // The window, with its start tokens.
  int first_in_read = 0;
  std::span<const Prediction> predictions;
};

// Gets the windows that were scored together.
using WindowListener = std::function<void(std::span<const ScoredWindow>)>;

// Predicts each token from `first_scored` on, in each text's order. Short texts share forward passes. The
// `given` of a prediction after the text means nothing.
void score_in_windows(LanguageModel& model, std::span<const WindowedText> texts, const WindowOptions& windows,
                      const PredictionOptions& options, const Monitor& monitor,
                      const WindowListener& on_windows);

}  // namespace otherwords
