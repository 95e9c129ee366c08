#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "hub/names.h"
#include "remote/openai_dialect.h"

namespace otherwords::remote {
namespace {

std::vector<const char*> sampler_fields() {
  std::vector fields{"temperature",       "top_k", "seed", "frequency_penalty", "presence_penalty",
                     "repetition_penalty"};
  for (const Truncation& each : truncations) fields.push_back(each.name);
  return fields;
}

bool supports(const Wire& provider, const char* field) {
  const Wire& fields = member(provider, "supported_parameters");
  return std::ranges::find(fields, Wire(field)) != fields.end();
}

// Lower is better: one that is up, with log-probabilities, the most settings, and the most exact weights.
auto rank_of(const Wire& provider) {
  constexpr std::array<std::string_view, 6> precisions{"fp32", "bf16", "fp16", "unknown", "fp8", "int8"};
  return std::tuple(member(provider, "status").is_number() && provider["status"] < 0,
                    !supports(provider, "top_logprobs"),
                    std::ranges::count_if(
                        sampler_fields(), [&](const char* field) { return !supports(provider, field); }),
                    std::ranges::find(precisions, text_member(provider, "quantization")) - precisions.begin(),
                    text_member(provider, "tag"));
}

// Left to itself, OpenRouter sends each request to any provider, and drops the fields which that one lacks.
class OpenRouterDialect final : public OpenAiDialect {
 public:
  OpenRouterDialect(Endpoint endpoint, std::string wanted)
      : OpenAiDialect(std::move(endpoint)), wanted_(std::move(wanted)) {}

  Declared introduce() override {
    const std::string& model = endpoint().model.name;
    const std::size_t slash = model.find('/');
    const Wire reply = connection().get(fmt::format("{}/models/{}/{}/endpoints", endpoint().api,
                                                    hub::percent_encode(model.substr(0, slash)),
                                                    hub::percent_encode(model.substr(slash + 1))));
    std::vector<Wire> providers = reply.at("data").at("endpoints");
    std::ranges::sort(providers, {}, rank_of);
    std::vector<std::string> tags;
    tags.reserve(providers.size());
    for (const Wire& provider : providers) tags.push_back(text_member(provider, "tag"));
    const auto tag = wanted_.empty() ? tags.begin() : std::ranges::find(tags, wanted_);
    if (tag == tags.end()) {
      throw Error(ErrorCode::not_found,
                  tags.empty() ? fmt::format("{} has no provider for {}; choose another model.",
                                             connection().title(), model)
                               : fmt::format("{} has no provider {}; after the @, give one of {:.300}.",
                                             model, wanted_, fmt::to_string(fmt::join(tags, ", "))));
    }
    const Wire& provider = providers[tag - tags.begin()];
    routing_ = {{"only", {*tag}}, {"allow_fallbacks", false}, {"require_parameters", true}};
    if (const std::string precision = text_member(provider, "quantization");
        !precision.empty() && precision != "unknown")
      routing_["quantizations"] = {precision};
    for (const char* field : sampler_fields()) {
      if (!supports(provider, field)) leave_out(field);
    }
    return {.provider = *tag};
  }

 private:
  [[nodiscard]] Wire own_fields() const override { return {{"provider", routing_}}; }

  std::string wanted_;
  Wire routing_;
};

}  // namespace

std::unique_ptr<Dialect> make_openrouter_dialect(Endpoint endpoint) {
  std::string& name = endpoint.model.name;
  const std::size_t at = std::min(name.find('@'), name.size());
  std::string wanted = name.substr(std::min(at + 1, name.size()));
  name.resize(at);
  return std::make_unique<OpenRouterDialect>(std::move(endpoint), std::move(wanted));
}

}  // namespace otherwords::remote
