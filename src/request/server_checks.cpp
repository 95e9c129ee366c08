#include "request/server_checks.h"
#include "request/prompt_encoding.h"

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
  context.warn(WarningCode::server_limit, "model",
               fmt::format("{} {}", planned.model->info.reference.id, text));
}

}  // namespace

void check_server(const PlannedCondition& planned, View view, RunContext& context) {
  const ServerFacts* server = server_of(planned);
  if (server == nullptr) return;
  if (const auto obstacle = find_obstacle(*server, view, planned.condition.chat)) {
    const std::string& id = planned.model->info.reference.id;
    const std::string message = fmt::format("{} {}", id, *obstacle);
    if (find_obstacle(*server, view, !planned.condition.chat))
      throw Error(ErrorCode::unsupported, message, "model");
    throw chat_switch_error(ErrorCode::unsupported, message, id, !planned.condition.chat);
  }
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

void check_server_search(const PlannedCondition& planned, const BeamOptions& search, RunContext& context) {
  if (server_of(planned) == nullptr) return;
  check_server(planned, View::tree, context);
  const PromptAbilities& can = abilities_for(planned);
  const int beams = search.beams;
  if (beams > can.top_k) {
    throw Error(ErrorCode::unsupported,
                fmt::format("{0} gives only its {1} likeliest tokens; ask for at most {1} beams.",
                            planned.model->info.reference.id, can.top_k),
                "beams");
  }
  const bool bans = search.no_repeat_ngram > 0;
  if (beams > 1 && 2 * beams > can.top_k) {
    warn_of_model(
        planned, fmt::format("gives only its {} likeliest tokens, so the search may miss a beam.", can.top_k),
        context);
  } else if (search.alternatives > can.top_k) {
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
  const std::string given = record_json(sampler);
  const std::string usual = record_json(SamplerSettings());
  const auto is_set = [&](const std::string& field) {
    return find_member(members_of(given), field) != find_member(members_of(usual), field);
  };
  if (const auto field = std::ranges::find_if(server->refused_fields, is_set);
      field != server->refused_fields.end()) {
    throw Error(ErrorCode::unsupported,
                fmt::format("{} does not take {}; leave it at its default.", planned.model->info.reference.id,
                            *field),
                *field);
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

void RequestBudget::add(const PlannedCondition& planned, std::int64_t requests) {
  if (const ServerFacts* server = server_of(planned); server != nullptr && server->hosted)
    requests_ += requests;
}

void RequestBudget::check(const PromptOptions& request, const RunContext& context) const {
  if (requests_ == 0) return;
  if (requests_ <= request.max_requests)
    return context.announce(fmt::format("Sending up to {} requests to a hosted service", requests_));
  throw Error({.code = ErrorCode::too_large,
               .message = fmt::format(
                   "This run needs up to {0} requests to a hosted service, which may charge for each; to "
                   "allow that, give --max-requests {0}.",
                   requests_),
               .field_name = "max_requests",
               .choices = Choices{"max_requests", {{.value = std::to_string(requests_)}}}});
}

}  // namespace otherwords
