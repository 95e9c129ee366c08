#pragma once

#include <span>
#include <string>
#include <vector>

#include "samples/analysis.h"
#include "samples/study/outcomes.h"
#include "samples/study/output_rows.h"

namespace otherwords {

// The studies of a run's outputs, one for each measure that the request asks for.
class OutputStudies {
 public:
  // Checks the options and the design, so that no sampling is wasted: the document will have so many
  // `outputs`. The request must outlive it, and the conditions stay where they are.
  OutputStudies(const AnalysisOptions& request, DesignChoices choices, std::string outcome_column,
                SamplesDocument& document, std::size_t outputs);

  [[nodiscard]] bool has_items() const { return !design_.item.empty(); }

  void add_to(SamplesDocument& document, RunContext& context) const;

 private:
  struct Source {
    std::size_t row = 0;
    Member member;
    const Output* output = nullptr;
  };

  [[nodiscard]] Design design_with(std::span<const std::string> outcomes) const;
  [[nodiscard]] std::vector<Source> whole_outputs(const SamplesDocument& document) const;
  [[nodiscard]] Summary summarize_each(std::span<const Source> sources, StudyMeasure measure,
                                       const std::function<void(const Output&, Observation&)>& observe) const;
  [[nodiscard]] Summary summarize_verdicts(std::span<const Source> sources) const;
  [[nodiscard]] Summary summarize_outcomes(std::span<const Source> sources) const;
  [[nodiscard]] Summary summarize_diversity(std::span<const Source> sources) const;

  const AnalysisOptions* request_;
  DesignChoices choices_;
  Judge judge_;
  std::vector<PhraseMeasure> phrases_;
  std::vector<Member> rows_;  // One for each sampled condition, or for each imported output.
  std::vector<std::string> notes_on_imports_;
  DescribeRow describe_;
  Design design_;
};

}  // namespace otherwords
