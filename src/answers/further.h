#pragma once

#include <functional>
#include <optional>
#include <span>

#include "answers/operation.h"
#include "request/conditions.h"

// What is found once a condition's answers have their probabilities. After a stop, which throws, the
// condition has what was found so far.
namespace otherwords {

// Is told whenever a condition has more.
using GrowthListener = std::function<void()>;

// Drops what an earlier run left unfinished, or found with other settings.
void forget_outdated(std::span<AnswersCondition> conditions, AnswersRequest& earlier,
                     AnswersRequest& request);

// Adds what the request asks for, and the conditions do not have yet. Their measures must have been derived.
void add_further(std::span<AnswersCondition> conditions, std::optional<std::size_t> versus,
                 std::span<const PlannedCondition> planned, const AnswersRequest& request,
                 RunContext& context, const GrowthListener& on_growth);

// Before any weights are loaded. Each gives the number of requests that a server will get.
std::int64_t check_within(const PlannedCondition& planned, std::size_t candidates,
                          const AnswersRequest& request, RunContext& context);
std::int64_t check_why(const PlannedCondition& planned, std::size_t candidates, const AnswersRequest& request,
                       RunContext& context);

void add_within(AnswersCondition& condition, WithinSearch search, const PlannedCondition& planned,
                const AnswersRequest& request, RunContext& context, const GrowthListener& on_growth);
void add_influences(AnswersCondition& condition, std::optional<std::size_t> versus,
                    const PlannedCondition& planned, const AnswersRequest& request, RunContext& context,
                    const GrowthListener& on_growth);

}  // namespace otherwords
