#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "score/operation.h"
#include "score/proofread/edits.h"
#include "score/proofread/readers.h"

namespace otherwords {

// Marks a mistake only where a real correction makes its sentence clearly likelier. docs/proofreading.md has
// the method.
class Proofreader {
 public:
  // Checks the models, without their weights. The request and the context must outlive it.
  Proofreader(const ScoreRequest& request, const std::string& model, RunContext& context);

  [[nodiscard]] std::optional<ModelReference> masked_model() const;

  // Gives the condition its corrections. `on_passage` gets how many
  // bytes are done.
  void check(ScoreCondition& condition, const std::function<void(std::size_t)>& on_passage);

 private:
  struct Judged : Edit {
    double causal_bits = 0;
    std::optional<double> masked_bits;
    double gain_bits = 0;
    double lead_bits = 0;  // Over its margin.
  };

  struct Findings {
    std::vector<Judged> accepted;
    std::vector<Judged> declined;
  };

  // By the settings and the passage, so that an edited text costs only its changed sentences.
  struct Cache {
    std::map<std::string, Findings> findings;
  };

  [[nodiscard]] std::vector<ProofPassage> readable_passages(const std::string& text) const;
  [[nodiscard]] const Findings& findings_in(const ProofPassage& passage);
  [[nodiscard]] std::optional<Judged> partner_of(const ProofPassage& passage,
                                                 std::span<const Judged> accepted, const Judged& first,
                                                 std::span<const Judged> others);
  void correct_repeated_misspellings(const ProofPassage& passage, Findings& findings);
  void choose(const ProofPassage& passage, std::vector<Edit> edits, Findings& findings);
  [[nodiscard]] std::vector<Judged> judge(const ProofPassage& passage, std::span<const Judged> accepted,
                                          std::vector<Edit> edits);

  const ScoreRequest* request_;
  RunContext* context_;
  Dictionary dictionary_;
  CausalReader causal_;
  std::optional<MaskedReader> masked_;
  std::string settings_key_;
  std::shared_ptr<Cache> cache_;
};

}  // namespace otherwords
