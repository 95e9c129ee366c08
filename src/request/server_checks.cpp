#include "request/server_checks.h"

#include <fmt/format.h>

#include <algorithm>

namespace otherwords {
namespace {

const ServerFacts* server_of(const PlannedCondition& planned) {
  return planned.model->info.reference.server.get();
}

const PromptAbilities& abilities_for(const PlannedCondition& planned) {
  return planned.condition.chat ? server_of(planned)->chat : server_of(planned)->text;
}

void warn_of_model(const PlannedCondition& planned, std::string_view text, RunContext& context) {
  context.warn(fmt::format("{} {}", planned.model->info.reference.id, text));
}

std::optional<std::string> find_own_obstacle(const PromptAbilities& can, View view, bool chat) {
  if (!can.accepted) return chat ? "has no chat template" : "takes only chat messages";
  if (view == View::samples) return std::nullopt;
  if (can.top_k == 0) return "gives no log-probabilities";
  if (view != View::tree) return can.scores ? std::nullopt : std::optional("cannot score a given text");
  if (can.continues) return std::nullopt;
  return chat ? "cannot continue a reply that has begun, as a branch must"
              : "cannot continue a text as it stands";
}

}  // namespace

std::optional<std::string> find_obstacle(const ServerFacts& server, View view, bool chat) {
  const auto obstacle = find_own_obstacle(chat ? server.chat : server.text, view, chat);
  if (!obstacle) return std::nullopt;
  const PromptAbilities& other = chat ? server.text : server.chat;
  const auto others_obstacle = find_own_obstacle(other, view, !chat);
  if (!others_obstacle) return fmt::format("{}; set chat to {}.", *obstacle, chat ? "off" : "on");
  const bool has_this_form = (chat ? server.chat : server.text).accepted;
  return fmt::format(
      "{}; draw samples from it, or use a local model or a server such as vLLM or llama-server.",
      has_this_form ? *obstacle : others_obstacle.value_or(*obstacle));
}

void check_server(const PlannedCondition& planned, View view, RunContext& context) {
  const ServerFacts* server = server_of(planned);
  if (server == nullptr) return;
  if (const auto obstacle = find_obstacle(*server, view, planned.condition.chat))
    throw Error(ErrorCode::unsupported, fmt::format("{} {}", planned.model->info.reference.id, *obstacle));
  if (view != View::samples && !abilities_for(planned).token_ids)
    warn_of_model(planned, "takes no token ids, so it may tokenize a branch or a text afresh.", context);
  if (planned.model->info.has_whole_distribution) return;
  if (view == View::text) {
    warn_of_model(planned,
                  "gives only its likeliest tokens, so entropy, unexpectedness and the word-boundary "
                  "correction are unknown.",
                  context);
  }
  if (view == View::answers) {
    warn_of_model(planned,
                  "gives only its likeliest tokens, so whether a word is over is estimated from those.",
                  context);
  }
}

void check_server_search(const PlannedCondition& planned, const Request& request, RunContext& context) {
  if (server_of(planned) == nullptr) return;
  check_server(planned, View::tree, context);
  const PromptAbilities& can = abilities_for(planned);
  const int beams = request.integer("beams");
  if (beams > can.top_k) {
    throw Error(ErrorCode::unsupported,
                fmt::format("{0} gives only its {1} likeliest tokens; ask for at most {1} beams.",
                            planned.model->info.reference.id, can.top_k));
  }
  const bool bans = request.integer("no_repeat_ngram") > 0;
  if (beams > 1 && 2 * beams > can.top_k) {
    warn_of_model(
        planned, fmt::format("gives only its {} likeliest tokens, so the search may miss a beam.", can.top_k),
        context);
  } else if (request.integer("top") > can.top_k) {
    warn_of_model(planned, fmt::format("gives only its {} likeliest tokens as alternatives.", can.top_k),
                  context);
  }
  if (bans && !can.token_ids)
    warn_of_model(planned, "may repeat an n-gram of the prompt, whose tokens are unknown.", context);
}

void check_server_sampler(const PlannedCondition& planned, const SamplerSettings& sampler,
                          RunContext& context) {
  const ServerFacts* server = server_of(planned);
  if (server == nullptr) return;
  check_server(planned, View::samples, context);
  const auto is_set = [&](const std::string& field) {
    return (field == "temperature" && sampler.temperature != 1) || (field == "top_k" && sampler.top_k > 0) ||
           (field == "top_p" && sampler.top_p < 1) || (field == "min_p" && sampler.min_p > 0);
  };
  if (const auto field = std::ranges::find_if(server->refused_fields, is_set);
      field != server->refused_fields.end()) {
    throw Error(ErrorCode::unsupported, fmt::format("{} does not take {}; leave it at its default.",
                                                    planned.model->info.reference.id, *field));
  }
  if (!server->refused_fields.empty()) {
    warn_of_model(planned,
                  fmt::format("does not take {}, so its own settings apply there.",
                              fmt::join(server->refused_fields, ", ")),
                  context);
  }
  if (!abilities_for(planned).continues && planned.condition.chat && planned.prefix.ids().size() > 1)
    warn_of_model(planned, "was not seen to continue a prefill, and may begin a new reply after it.",
                  context);
}

Field RequestBudget::field() {
  return {
      .name = "max_requests",
      .type = FieldType::integer,
      .default_json = "200",
      .minimum = 0,
      .maximum = 1e9,
      .help =
          "Refuse a run that needs more requests than this to hosted services, and say how many it needs."};
}

void RequestBudget::add(const PlannedCondition& planned, std::int64_t requests) {
  if (const ServerFacts* server = server_of(planned); server != nullptr && server->hosted)
    requests_ += requests;
}

void RequestBudget::check(const Request& request, const RunContext& context) const {
  if (requests_ == 0) return;
  if (requests_ <= request.integer("max_requests"))
    return context.announce(fmt::format("Sending up to {} requests to a hosted service", requests_));
  throw Error(
      ErrorCode::too_large,
      fmt::format("This run needs up to {0} requests to a hosted service, which may charge for each; to "
                  "allow that, give --max-requests {0}.",
                  requests_),
      {.field = "max_requests", .options = {{.value = std::to_string(requests_)}}});
}

}  // namespace otherwords
