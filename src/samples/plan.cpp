#include "samples/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/utf8.h"
#include "request/document.h"
#include "request/earlier.h"
#include "request/labels.h"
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

// All that may set a condition apart but its prompt, its model, and the chat before the prompt.
std::vector<Setting> describe_settings(const SamplingOptions& request, const SampleSettings& settings) {
  const auto plain = [](const std::string& name, const auto& value) {
    return Setting{fmt::format("{} {}", name, value), name, fmt::to_string(value)};
  };
  const auto quoted = [](const std::string& name, const std::string& text) {
    return Setting{quoted_setting(name, text), name, text};
  };
  const SamplerSettings& sampler = settings.sampler;
  const std::optional<int> length = request.length;
  std::vector<Setting> parts{plain("temperature", sampler.temperature),
                             {sampler.top_k > 0 ? fmt::format("top-k {}", sampler.top_k) : "no top-k",
                              "top_k", fmt::to_string(sampler.top_k)}};
  for (const Truncation& each : truncations)
    parts.push_back({fmt::format("{} {}", each.label, sampler.*each.value), std::string(each.name),
                     fmt::to_string(sampler.*each.value)});
  parts.insert(parts.end(), {{length ? fmt::format("{} tokens", *length) : "usual length", "length",
                              length ? fmt::to_string(*length) : "usual"},
                             quoted("stop", fmt::to_string(fmt::join(settings.stop, "\", \""))),
                             plain("chat", request.chat),
                             plain("start", request.start),
                             plain("reasoning", request.reasoning),
                             quoted("prefill", request.prefill)});
  return parts;
}

void check_totals(const SamplePlan& plan) {
  const int most = plan.conditions.size() > limits::conditions ? limits::study_samples : limits::samples;
  if (const std::int64_t total = plan.total_count(); total > most) {
    throw Error(ErrorCode::too_large,
                fmt::format("That is {} samples in all, and the limit is {}; lower the count.", total, most),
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
  check_condition_count(request.condition.size(), limits::conditions);
  SamplePlan plan;
  std::vector<std::vector<Setting>> descriptions;
  std::vector<std::size_t> described_by;
  for (const JsonText& own : request.condition.empty() ? std::vector<JsonText>{{"{}"}} : request.condition) {
    const SamplingOptions each = request.overridden_by(own);
    const std::size_t first = descriptions.size();
    descriptions.resize(first + each.temperature.size());
    for (PlannedCondition& planned :
         plan_conditions(each, {.settings = std::vector<std::string>(each.temperature.size())}, context)) {
      const SampleSettings& settings = plan.settings.emplace_back(
          concerning_line(planned.condition.row_line, [&] { return read_settings(each, planned); }));
      std::vector<Setting>& description = descriptions[described_by.emplace_back(first + planned.setting)];
      if (description.empty()) description = describe_settings(each, settings);
      check_server_sampler(planned, settings.sampler, context);
      plan.counts.push_back(each.count);
      plan.conditions.push_back(std::move(planned));
    }
    check_condition_count(plan.conditions.size(), limits::study_conditions);
  }
  label_conditions(plan.conditions, [&](std::size_t i) { return descriptions[described_by[i]]; });
  warn_of_mixed_chat(plan.conditions, context);
  check_totals(plan);
  return plan;
}

}  // namespace otherwords
