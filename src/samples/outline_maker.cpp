#include "samples/analysis.h"

#include <fmt/format.h>

#include "request/limits.h"
#include "samples/forks/find_forks.h"
#include "study/wording.h"

namespace otherwords {
namespace {

std::optional<WordEmbeddings> embeddings_of(const WordGraph& graph, const AnalysisOptions& request,
                                            RunContext& context) {
  return graph.embedder ? std::optional(WordEmbeddings(request.embedder, context)) : std::nullopt;
}

}  // namespace

void add_outline(SamplesDocument& document, const AnalysisOptions& request, std::uint64_t seed,
                 RunContext& context) {
  if (request.outline == "off" || (request.outline == "auto" && !are_long(document.conditions))) return;
  std::optional<WordEmbeddings> embeddings = embeddings_of(document.graph, request, context);
  context.announce("Finding the passages that recur");
  document.outline = make_outline(document.conditions,
                                  {requested_stop_words(request), seed, embeddings ? &*embeddings : nullptr},
                                  context.monitor);
  std::size_t outputs = 0;
  for (const SampleCondition& each : document.conditions) outputs += each.outputs.size();
  if (document.outline->outputs.size() < outputs) {
    context.warn(WarningCode::graph_sample, "outline",
                 fmt::format("The outline has a random sample of {}, drawn with seed {}.",
                             counted(document.outline->outputs.size(), "output"), seed));
  }
}

void add_forks(SamplesDocument& document, const AnalysisOptions& request, std::uint64_t seed,
               RunContext& context) {
  if (document.conditions.size() > limits::conditions) return;
  document.outcomes = group_by_outcome(document.conditions);
  if (document.outcomes.empty()) return;
  std::optional<WordEmbeddings> embeddings = embeddings_of(document.graph, request, context);
  context.announce("Looking for forks");
  document.forks = find_forks(
      document, {requested_stop_words(request), seed, embeddings ? &*embeddings : nullptr}, context.monitor);
}

}  // namespace otherwords
