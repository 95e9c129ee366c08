#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/language_model.h"
#include "explore/tree.h"

namespace otherwords {

// When the search may end before the length limit, once it has as many finished beams as its width.
enum class EarlyStopping : std::uint8_t {
  when_unlikely_to_improve,  // "false" in `transformers`
  at_once,                   // "true"
  when_unable_to_improve,    // "never"
};

struct BeamOptions {
  int beams = 0;
  int length = 0;
  double length_penalty = 1;
  EarlyStopping early_stopping = EarlyStopping::when_unlikely_to_improve;
  int no_repeat_ngram = 0;
  int alternatives = 0;  // How many of the likeliest next tokens each node keeps.
  std::vector<TokenId> end_of_text;
  std::size_t source_tokens = 0;  // Of an encoder-decoder, which may repeat them.

  auto operator<=>(const BeamOptions&) const = default;
};

// What one step did to the tree.
struct BeamStep {
  int number = 0;
  int first_new_node = 0;
  std::vector<int> expanded_nodes;  // The beams before the step, each now extended or dropped.
  int best_node = 0;
};

// Beam search that chooses as `transformers` does, and keeps every hypothesis that was ever in the beam.
// It asks no model itself, so that several searches can share each forward pass.
class BeamSearch {
 public:
  struct Live {
    int node = 0;
    Prefix prefix;
  };

  BeamSearch(Prefix prompt, BeamOptions options);

  // Goes on where such a search was stopped. Its tree has not been edited.
  BeamSearch(const Prefix& prompt, BeamOptions options, Tree stopped);

  [[nodiscard]] const Tree& tree() const { return tree_; }
  [[nodiscard]] bool has_ended() const { return tree_.ended.has_value(); }

  // The next step needs a prediction for each of these, with at least `tokens_needed()` top tokens.
  [[nodiscard]] std::span<const Live> live() const { return live_; }
  [[nodiscard]] int tokens_needed() const;
  BeamStep advance(std::span<const Prediction* const> predictions);

  // Ends it where it stands. Live hypotheses then compete with finished ones.
  void stop();

 private:
  struct Candidate;

  [[nodiscard]] int candidates_per_step() const;
  [[nodiscard]] std::vector<TokenId> banned_after(const Prefix& prefix) const;
  [[nodiscard]] std::vector<Candidate> best_candidates(std::span<const Prediction* const> predictions) const;
  Live add_node(const Candidate& candidate, NodeStatus status);
  void settle_parent(int node, const Prediction& prediction, int first_new_node);
  [[nodiscard]] double score(int node) const;
  [[nodiscard]] std::vector<int> best_of(std::vector<int> nodes) const;
  [[nodiscard]] std::vector<int> leaders() const;
  [[nodiscard]] bool is_settled() const;

  void end(SearchEnd reason, const std::vector<int>& results);

  BeamOptions options_;
  Tree tree_;
  std::vector<Live> live_;     // Likeliest first.
  std::vector<int> finished_;  // Best score first.
  int step_ = 0;
};

using StepListener = std::function<void(std::size_t search, const BeamStep& step)>;

// Runs the searches to their ends, side by side: each step is one call to the model for all of them.
// If the monitor stops it, every search ends with what it has.
void run_searches(LanguageModel& model, std::span<BeamSearch> searches, const Monitor& monitor,
                  const StepListener& on_step);

}  // namespace otherwords
