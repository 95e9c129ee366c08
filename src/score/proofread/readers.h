#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/model_plan.h"
#include "request/run_context.h"

// How much likelier a model finds edited copies of a text than the text itself, in bits.
namespace otherwords {

// Left to right. Only the tokens from the first that differs are computed.
class CausalReader {
 public:
  struct Copy {
    std::vector<TokenId> ids;
    std::size_t first = 0;  // The tokens that differ.
    std::size_t end = 0;
  };

  CausalReader(std::string model, const std::string& start, RunContext& context);

  [[nodiscard]] bool can_read(const std::string& text) const;
  void read(const std::string& text);

  // Nothing if the tokens are the same, or too many.
  [[nodiscard]] std::optional<Copy> copy_of(const std::string& edited) const;

  // Of the first token that differs, which costs no forward pass: its log₂ probability, and that of the
  // text's own.
  [[nodiscard]] std::vector<std::pair<double, double>> first_tokens(
      std::span<const Copy* const> copies) const;

  // Over the tokens that differ, and so many after them.
  [[nodiscard]] std::vector<double> gains(std::span<const Copy* const> copies, std::size_t following) const;

 private:
  [[nodiscard]] std::vector<TokenId> encode(const std::string& text) const;
  [[nodiscard]] std::vector<std::vector<Prediction>> score(std::span<const Passage> passages) const;

  std::string name_;
  RunContext* context_;
  std::shared_ptr<const ModelPlan> plan_;
  std::vector<TokenId> start_;
  std::vector<TokenId> ids_;
  std::vector<double> totals_;  // The log₂ probability of the first so many.
};

// From both sides, by the pseudo-log-likelihood of the words that differ. Where a word is added or removed,
// the next one counts too, since nothing else could be set against it.
class MaskedReader {
 public:
  MaskedReader(std::string model, RunContext& context);

  [[nodiscard]] const ModelReference& model() const { return plan_->info.reference; }
  [[nodiscard]] bool can_read(const std::string& text) const;
  [[nodiscard]] std::vector<double> gains(const std::string& text, std::span<const std::string> copies) const;

 private:
  std::string name_;
  RunContext* context_;
  std::shared_ptr<const ModelPlan> plan_;
};

}  // namespace otherwords
