#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "request/document.h"
#include "request/field.h"
#include "request/request.h"
#include "request/run_context.h"

namespace otherwords {

[[nodiscard]] std::vector<Field> statistics_fields();

// The statistics that a request's `statistics_fields` and `graph_fields` ask for.
class StatisticsMaker {
 public:
  // Checks them, so that no sampling is wasted on a bad pattern or list.
  StatisticsMaker(const Request& request, RunContext& context);

  // From words alone unless the graph had an embedder.
  [[nodiscard]] std::optional<Statistics> make(std::span<const SampleCondition> conditions,
                                               const WordGraph& graph, std::uint64_t seed) const;

 private:
  struct Measure {
    std::string text;
    Phrase::Kind kind;
    std::function<bool(std::string_view)> holds;
  };

  const Request* request_;
  RunContext* context_;
  std::vector<Measure> measures_;
};

}  // namespace otherwords
