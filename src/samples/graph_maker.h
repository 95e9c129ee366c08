#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "samples/graph/similarity.h"
#include "request/document.h"
#include "request/field.h"
#include "request/request.h"
#include "request/run_context.h"
#include "request/word_embeddings.h"

namespace otherwords {

[[nodiscard]] std::vector<Field> graph_fields();

[[nodiscard]] english::WordSet requested_stop_words(const Request& request);

// The word graph that a request's `graph_fields` ask for.
class GraphMaker {
 public:
  // Checks them, so that no sampling is wasted on a bad one.
  GraphMaker(const Request& request, RunContext& context);

  [[nodiscard]] Split split() const { return split_; }
  [[nodiscard]] WordGraph make(std::span<const SampleCondition> conditions, std::uint64_t seed);
  // For a run that has been stopped: merges equal words only, and cannot be stopped again.
  [[nodiscard]] WordGraph make_quickly(std::span<const SampleCondition> conditions, std::uint64_t seed);

 private:
  [[nodiscard]] WordGraph make_with(std::span<const SampleCondition> conditions, std::uint64_t seed,
                                    const Monitor& monitor);

  RunContext* context_;
  Split split_;
  MergeOptions merge_;
  std::optional<WordEmbeddings> embeddings_;
};

}  // namespace otherwords
