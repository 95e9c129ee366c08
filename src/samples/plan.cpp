#include "samples/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/utf8.h"
#include "request/document.h"
#include "request/earlier.h"
#include "request/limits.h"
#include "request/placeholders.h"
#include "request/server_checks.h"
#include "text/visible.h"

namespace otherwords {
namespace {

constexpr int usual_length = 40;
constexpr int usual_chat_length = 256;

SampleSettings read_settings(const SamplingOptions& request, const PlannedCondition& planned) {
  SampleSettings settings{request.sampler,
                          request.length.value_or(planned.condition.chat ? usual_chat_length : usual_length),
                          request.stop};
  settings.sampler.temperature = request.temperature[planned.setting];
  if (std::ranges::count(settings.stop, "") > 0) {
    throw Error(ErrorCode::bad_request, "A stop string is empty; give it some text, or leave it out.",
                "stop");
  }
  require_room(planned, settings.length);
  return settings;
}

// Everything but the prompt and the model that may set a condition apart, in words.
std::vector<std::string> describe_settings(const SamplingOptions& request, const SampleSettings& settings) {
  const auto quoted = [](std::string_view name, const std::string& text) {
    return text.empty() ? fmt::format("no {}", name)
                        : fmt::format("{} \"{}\"", name, make_edges_visible(shortened(text, 40)));
  };
  const SamplerSettings& sampler = settings.sampler;
  const std::optional<int> length = request.length;
  std::vector<std::string> parts{fmt::format("temperature {}", sampler.temperature),
                                 sampler.top_k > 0 ? fmt::format("top-k {}", sampler.top_k) : "no top-k"};
  for (const Truncation& each : truncations)
    parts.push_back(fmt::format("{} {}", each.label, sampler.*each.value));
  parts.insert(parts.end(), {length ? fmt::format("{} tokens", *length) : "usual length",
                             quoted("stop", fmt::to_string(fmt::join(settings.stop, "\", \""))),
                             fmt::format("chat {}", request.chat), fmt::format("start {}", request.start),
                             fmt::format("reasoning {}", request.reasoning), quoted("system", request.system),
                             quoted("prefill", request.prefill)});
  return parts;
}

void check_totals(const SamplePlan& plan) {
  if (const int total = std::reduce(plan.counts.begin(), plan.counts.end()); total > limits::samples) {
    throw Error(ErrorCode::too_large,
                fmt::format("That is {} samples in all, and the limit is {}; lower the count.", total,
                            limits::samples),
                "count");
  }
  const auto tokens = std::transform_reduce(
      plan.counts.begin(), plan.counts.end(), plan.settings.begin(), std::uint64_t{0}, std::plus(),
      [](std::uint64_t count, const SampleSettings& each) { return count * each.length; });
  require_document_memory(3 * tokens, "ask for fewer or shorter outputs");
}

}  // namespace

SamplingOptions SampleRequest::overridden_by(const JsonText& own) const {
  SamplingOptions options = static_cast<const SamplingOptions&>(*this);
  apply_overrides(options.fields(), own);
  return options;
}

SamplePlan plan_samples(const SampleRequest& request, RunContext& context) {
  check_condition_count(request.condition.size());
  SamplePlan plan;
  std::vector<std::vector<std::string>> descriptions;
  for (const JsonText& own : request.condition.empty() ? std::vector<JsonText>{{"{}"}} : request.condition) {
    const SamplingOptions each = request.overridden_by(own);
    const std::vector<std::string> temperatures(each.temperature.size());
    for (PlannedCondition& planned : plan_conditions(each, temperatures, context)) {
      descriptions.push_back(
          describe_settings(each, plan.settings.emplace_back(read_settings(each, planned))));
      check_server_sampler(planned, plan.settings.back().sampler, context);
      plan.counts.push_back(each.count);
      plan.conditions.push_back(std::move(planned));
    }
    check_condition_count(plan.conditions.size());
  }
  label_conditions(plan.conditions, descriptions);
  warn_of_mixed_chat(plan.conditions, context);
  check_totals(plan);
  return plan;
}

}  // namespace otherwords
