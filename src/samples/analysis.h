#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "request/run_context.h"
#include "request/word_embeddings.h"
#include "samples/document.h"
#include "samples/graph/similarity.h"
#include "samples/operation.h"
#include "samples/statistics/describe_outputs.h"

// What `sample` and `graph` both make of outputs.
namespace otherwords {

[[nodiscard]] english::WordSet requested_stop_words(const AnalysisOptions& request);

// The word graph that the options ask for.
class GraphMaker {
 public:
  // Checks them, so that no sampling is wasted on a bad one.
  GraphMaker(const AnalysisOptions& request, RunContext& context);

  [[nodiscard]] Split split() const { return split_; }
  [[nodiscard]] WordGraph make(std::span<const SampleCondition> conditions, std::uint64_t seed);
  // For a run that has been stopped: merges equal words only, and cannot be stopped again.
  [[nodiscard]] WordGraph make_quickly(std::span<const SampleCondition> conditions, std::uint64_t seed);

 private:
  [[nodiscard]] WordGraph make_with(std::span<const SampleCondition> conditions, std::uint64_t seed,
                                    const Monitor& monitor);

  RunContext* context_;
  Split split_;
  bool has_outline_;  // If the outputs are long.
  MergeOptions merge_;
  std::optional<WordEmbeddings> embeddings_;
};

// These need the document's graph, whose embedder they use too. Each does nothing where it does not apply.
void add_outline(SamplesDocument& document, const AnalysisOptions& request, std::uint64_t seed,
                 RunContext& context);
void add_forks(SamplesDocument& document, const AnalysisOptions& request, std::uint64_t seed,
               RunContext& context);

// One of the request's own phrases, patterns and lists.
struct PhraseMeasure {
  std::string text;
  PhraseKind kind;
  std::function<bool(std::string_view)> holds;
};

[[nodiscard]] std::vector<PhraseMeasure> phrase_measures(const AnalysisOptions& request);

[[nodiscard]] AnalysisOptions analysis_of(const SamplesDocument& document);

// The statistics that the options ask for.
class StatisticsMaker {
 public:
  // Checks them, so that no sampling is wasted on a bad pattern or list.
  // A study counts them too.
  StatisticsMaker(const AnalysisOptions& request, bool has_study, RunContext& context);

  // From words alone unless the graph had an embedder.
  void add_to(SamplesDocument& document, std::uint64_t seed, PairTests pairs = PairTests::all) const;

 private:
  const AnalysisOptions* request_;
  RunContext* context_;
  std::vector<PhraseMeasure> measures_;
};

}  // namespace otherwords
