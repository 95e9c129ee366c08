#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "core/sampler.h"
#include "core/servers.h"
#include "explore/beam_search.h"
#include "models/server_catalog.h"
#include "request/conditions.h"

// What an operation checks before it asks a server for anything. All do nothing for a local model.
namespace otherwords {

// Refuses the view, or warns of what the server cannot give it.
void check_server(const PlannedCondition& planned, View view, RunContext& context);
void check_server_search(const PlannedCondition& planned, const BeamOptions& search, RunContext& context);
void check_server_sampler(const PlannedCondition& planned, const SamplerSettings& sampler,
                          RunContext& context);

// Counts the requests that a run will send to hosted services, which charge for them.
class RequestBudget {
 public:
  void add(const PlannedCondition& planned, std::int64_t requests);
  // Refuses more than the request allows, and says how many there are.
  void check(const PromptOptions& request, const RunContext& context) const;

 private:
  std::int64_t requests_ = 0;
};

}  // namespace otherwords
