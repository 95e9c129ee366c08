#include "samples/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>

#include "request/document_memory.h"
#include "request/earlier.h"
#include "samples/graph_maker.h"
#include "request/limits.h"
#include "samples/statistics_maker.h"
#include "request/placeholders.h"
#include "request/server_checks.h"
#include "text/utf8.h"
#include "text/visible.h"

namespace otherwords {
namespace {

constexpr int usual_length = 40;
constexpr int usual_chat_length = 256;

// Those in which one condition may differ from another.
std::vector<Field> sampling_fields() {
  std::vector<Field> fields = condition_fields();
  std::ranges::find(fields, "chat", &Field::name)->default_json = R"("auto")";
  std::erase_if(fields, [](const Field& field) { return field.name == RequestBudget::field().name; });
  fields.insert(
      fields.end(),
      {{.name = "count",
        .letter = 'c',
        .type = FieldType::integer,
        .default_json = "30",
        .minimum = 1,
        .maximum = limits::samples,
        .help = "How many outputs each condition has. With the same seed, a larger count only adds to them."},
       {.name = "length",
        .letter = 'n',
        .type = FieldType::integer,
        .default_json = "null",
        .minimum = 1,
        .maximum = limits::new_tokens,
        .help = "The most new tokens. Unless you choose, 40, or 256 for chat."},
       {.name = "temperature",
        .type = FieldType::number,
        .repeated = true,
        .default_json = "[1.0]",
        .minimum = 0,
        .maximum = 100,
        .help = "Divides the logits: 1 samples the model's own distribution, and 0 takes the likeliest "
                "token. Give "
                "several to compare them."},
       {.name = "top_k",
        .type = FieldType::integer,
        .default_json = "0",
        .minimum = 0,
        .maximum = 1'000'000,
        .help = "Draw only from this many likeliest tokens. 0 keeps all."},
       {.name = "top_p",
        .type = FieldType::number,
        .default_json = "1.0",
        .minimum = 0,
        .maximum = 1,
        .help = "Then draw only from the fewest tokens that hold this share of the probability."},
       {.name = "min_p",
        .type = FieldType::number,
        .default_json = "0.0",
        .minimum = 0,
        .maximum = 1,
        .help = "Then draw only from tokens at least this many times as likely as the likeliest."},
       {.name = "stop",
        .repeated = true,
        .default_json = "[]",
        .help = "End an output where it first has this text, which is left out of it."}});
  return fields;
}

SampleSettings read_settings(const Request& request, const PlannedCondition& planned) {
  const auto length =
      request.number_if_any("length").value_or(planned.condition.chat ? usual_chat_length : usual_length);
  SampleSettings settings{.sampler = {.temperature = request.numbers("temperature")[planned.setting],
                                      .top_k = request.integer("top_k"),
                                      .top_p = request.number("top_p"),
                                      .min_p = request.number("min_p")},
                          .length = static_cast<int>(length),
                          .stop = request.texts("stop")};
  if (std::ranges::count(settings.stop, "") > 0) {
    throw Error(ErrorCode::bad_request, "A stop string is empty; give it some text, or leave it out.");
  }
  require_room(planned, settings.length);
  return settings;
}

// Everything but the prompt and the model that may set a condition apart, in words.
std::vector<std::string> describe_settings(const Request& request, const SampleSettings& settings) {
  const auto quoted = [](std::string_view name, const std::string& text) {
    return text.empty() ? fmt::format("no {}", name)
                        : fmt::format("{} \"{}\"", name, make_edges_visible(shortened(text, 40)));
  };
  const SamplerSettings& sampler = settings.sampler;
  const std::optional<double> length = request.number_if_any("length");
  return {fmt::format("temperature {}", sampler.temperature),
          sampler.top_k > 0 ? fmt::format("top-k {}", sampler.top_k) : "no top-k",
          fmt::format("top-p {}", sampler.top_p),
          fmt::format("min-p {}", sampler.min_p),
          length ? fmt::format("{} tokens", *length) : "usual length",
          quoted("stop", fmt::to_string(fmt::join(settings.stop, "\", \""))),
          fmt::format("chat {}", request.text("chat")),
          fmt::format("start {}", request.text("start")),
          fmt::format("reasoning {}", request.text("reasoning")),
          quoted("system", request.text("system")),
          quoted("prefill", request.text("prefill"))};
}

void check_totals(const SamplePlan& plan) {
  if (const int total = std::reduce(plan.counts.begin(), plan.counts.end()); total > limits::samples) {
    throw Error(ErrorCode::too_large,
                fmt::format("That is {} samples in all, and the limit is {}; lower the count.", total,
                            limits::samples));
  }
  const auto tokens = std::transform_reduce(
      plan.counts.begin(), plan.counts.end(), plan.settings.begin(), std::uint64_t{0}, std::plus(),
      [](std::uint64_t count, const SampleSettings& each) { return count * each.length; });
  require_document_memory(3 * tokens, "ask for fewer or shorter outputs");
}

}  // namespace

std::vector<Field> sample_fields() {
  std::vector<Field> fields = sampling_fields();
  fields.push_back(
      {.name = "condition",
       .type = FieldType::overrides,
       .repeated = true,
       .default_json = "[]",
       .members = sampling_fields,
       .help =
           R"(One of the conditions to compare, as a JSON object with the options above that are its own, )"
           R"(such as {"prompt": "Hi", "top_p": 0.9}.)"});
  fields.push_back(
      {.name = "seed",
       .type = FieldType::integer,
       .default_json = "null",
       .minimum = 0,
       .maximum = limits::largest_seed,
       .help = "The same seed gives the same outputs. Unless you choose, one is chosen and recorded."});
  fields.push_back(RequestBudget::field());
  std::ranges::copy(graph_fields(), std::back_inserter(fields));
  std::ranges::copy(statistics_fields(), std::back_inserter(fields));
  fields = with_earlier_fields(std::move(fields));
  fields.push_back(
      {.name = "more",
       .type = FieldType::integer,
       .recorded = false,
       .default_json = "0",
       .minimum = 0,
       .maximum = limits::samples,
       .help = "Raise each condition's count by this, and keep all of the earlier document's outputs."});
  return fields;
}

SamplePlan plan_samples(const Request& request, RunContext& context) {
  const std::vector<Request> variants = request.overridden_by("condition");
  check_condition_count(variants.size());
  SamplePlan plan;
  std::vector<std::vector<std::string>> descriptions;
  for (const Request& each : variants.empty() ? std::vector{request} : variants) {
    const std::vector<std::string> temperatures(each.numbers("temperature").size());
    for (PlannedCondition& planned : plan_conditions(each, temperatures, context)) {
      descriptions.push_back(
          describe_settings(each, plan.settings.emplace_back(read_settings(each, planned))));
      check_server_sampler(planned, plan.settings.back().sampler, context);
      plan.counts.push_back(each.integer("count"));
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
