#include "remote/remote_model.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/partial_scores.h"
#include "core/utf8.h"
#include "remote/address.h"
#include "remote/discovery.h"
#include "remote/exact_model.h"
#include "remote/predictions.h"
#include "remote/probe.h"
#include "remote/server_tokenizer.h"
#include "remote/written_output.h"

namespace otherwords {
namespace remote {
namespace {

constexpr int unknown_context_tokens = 1'000'000;
// Ranks up to this are told apart, even where fewer alternatives are recorded.
constexpr int alternatives_for_ranks = 200;

class ServedModel final : public RemoteModel, public WritesOutputs {
 public:
  ServedModel(std::unique_ptr<Connection> connection, const Discovery& found, const Listing& model,
              const std::string& id)
      : registered_(connection->settings()),
        connection_(std::move(connection)),
        dialect_(make_dialect(found, model, *connection_)) {
    const ServerSettings& server = registered_;
    vocabulary_.emplace(*dialect_);
    Findings findings = probe(*dialect_, *vocabulary_);
    ServerFacts& facts = findings.facts;
    const Listing& listing = model;
    facts.url = server.url;
    facts.kind = found.kind;
    facts.model = listing.name;
    facts.hosted = server.hosted.value_or(found.kind == "openai" && server.url.starts_with("https:") &&
                                          !is_on_this_machine(server.url));
    tokenizer_.emplace(*dialect_, *vocabulary_, facts, findings.specials);
    info_ = {
        .reference = {id, listing.revision, std::make_shared<ServerFacts>(facts)},
        .vocabulary_size = listing.vocabulary_size,
        // A server wants room for the token that it writes.
        .context_tokens = listing.context_tokens > 2 ? listing.context_tokens - 2 : unknown_context_tokens,
        .end_of_text = findings.end_of_text,
        .has_whole_distribution = false};
  }

  [[nodiscard]] const ModelInfo& info() const override { return info_; }
  [[nodiscard]] const Tokenizer& tokenizer() const override { return *tokenizer_; }
  void attend(const Monitor& monitor) override { connection_->attend(monitor); }

  bool is_current(const ServerSettings& server, const Monitor& monitor) override {
    if (server != registered_) return false;
    if (facts().kind == "openai") return true;
    attend(monitor);
    const Listing& own = dialect_->endpoint().model;
    return std::ranges::any_of(discover(*connection_).models, [&](const Listing& model) {
      return model.name == own.name && model.details == own.details;
    });
  }

  TokenId stand_in(const std::string& bytes, int occurrence) override {
    return vocabulary_->stand_in(bytes, occurrence);
  }

  std::vector<Prediction> next(std::span<const Prefix> prefixes, const PredictionOptions& options,
                               const Monitor& monitor) override {
    attend(monitor);
    std::vector<WirePrompt> prompts(prefixes.size());
    std::ranges::transform(prefixes, prompts.begin(),
                           [&](const Prefix& prefix) { return prompt_for(prefix.ids(), 0); });
    std::vector<WireStep> steps(prompts.size());
    connection_->in_parallel(prompts.size(),
                             [&](std::size_t i) { steps[i].top = predict(prompts[i], options.top_k); });
    return predictions_of(std::move(steps), options.top_k, *vocabulary_, *connection_);
  }

  std::vector<std::vector<Prediction>> score(std::span<const Passage> passages,
                                             const PredictionOptions& options,
                                             const Monitor& monitor) override {
    attend(monitor);
    std::vector<WirePrompt> prompts;
    for (const Passage& passage : passages) {
      if (!abilities(prompts.emplace_back(prompt_for(passage.ids, 1))).scores)
        return score_among_likeliest(passages, options, monitor);
    }
    std::vector<std::optional<std::vector<WireStep>>> steps(passages.size());
    const auto ask = [&](std::size_t i) {
      std::vector<WireStep> own;
      const int alternatives =
          std::min(abilities(prompts[i]).top_k, std::max(options.top_k, alternatives_for_ranks));
      if (passages[i].first_scored < std::ssize(passages[i].ids))
        own = dialect_->score(prompts[i], passages[i].first_scored, alternatives);
      // Some servers add the token itself to the list, whatever its rank.
      for (WireStep& step : own) keep_likeliest(step.top, alternatives);
      steps[i] = std::move(own);
    };
    std::optional<Error> failure;
    const auto noting_failure = [&](const auto& action) {
      try {
        action();
      } catch (const Error& error) {
        if (!failure) failure = error;
      }
    };
    PartialScores::Results results;
    noting_failure([&] { connection_->in_parallel(passages.size(), ask); });
    noting_failure([&] {
      for (std::size_t i = 0; i < passages.size() && steps[i]; ++i) {
        results.push_back(predictions_of(
            steps_of_passage(*std::move(steps[i]), passages[i], prompts[i], *vocabulary_, *connection_),
            options.top_k, *vocabulary_, *connection_));
      }
    });
    if (failure) throw PartialScores(*failure, std::move(results));
    return results;
  }

  Generator generator() override { return this; }

  void write(std::span<const OutputOrder> orders, const Monitor& monitor,
             const Listener& on_output) override {
    attend(monitor);
    std::vector<Generation> asked;
    for (const OutputOrder& order : orders) {
      const WirePrompt prompt = prompt_for(order.prefix.ids(), 0);
      asked.push_back({prompt, order.settings, std::min(abilities(prompt).top_k, 1), order.seed});
    }
    std::vector<Generated> generated(orders.size());
    const auto pass_on = [&](std::size_t i) {
      // At 0 a server takes the likeliest token, and divides by nothing.
      const double temperature = asked[i].settings.sampler.temperature;
      const bool is_raw = dialect_->reports_before_cuts() && (temperature == 1 || temperature == 0);
      on_output(i, check_output(std::move(generated[i]), asked[i],
                                is_raw ? ServerValues::raw : facts().values, *connection_));
    };
    connection_->in_parallel(
        orders.size(), [&](std::size_t i) { generated[i] = dialect_->generate(asked[i]); }, pass_on);
  }

 private:
  [[nodiscard]] const ServerFacts& facts() const { return *info_.reference.server; }

  [[nodiscard]] const PromptAbilities& abilities(const WirePrompt& prompt) const {
    return prompt.chat ? facts().chat : facts().text;
  }

  WirePrompt prompt_for(std::span<const TokenId> ids, int unread_tokens) {
    const auto is_foreign = [&](TokenId id) {
      return id < 0 || (!is_stand_in(id) && (!facts().text.token_ids ||
                                             (info_.vocabulary_size > 0 && id >= info_.vocabulary_size)));
    };
    if (ids.empty() || std::ssize(ids) > info_.context_tokens + unread_tokens ||
        std::ranges::any_of(ids, is_foreign)) {
      throw Error(ErrorCode::bad_request,
                  fmt::format("{} cannot read these token ids; give 1 to {} of its own, or a text.",
                              info_.reference.id, info_.context_tokens));
    }
    WirePrompt prompt = vocabulary_->prompt_for(ids);
    if (prompt.chat) dialect_->disclose_additions(*prompt.chat);
    return prompt;
  }

  std::vector<WireToken> predict(const WirePrompt& prompt, int top_k) {
    constexpr std::uint32_t most_tries = 5;
    const std::string& text = prompt.chat ? prompt.chat->prefill : prompt.text;
    if (find_invalid_utf8(text) || text.ends_with("\uFFFD")) {
      connection_->warn(WarningCode::server_limit,
                        "takes only text, so a branch that ends inside a character cannot go on.");
      return {};
    }
    Generation generation{.prompt = prompt,
                          .settings = {.length = 1},
                          .alternatives = std::clamp(top_k, 1, std::max(abilities(prompt).top_k, 1))};
    // A server that ends the text at once gives no values, so it is coaxed into writing something.
    for (; generation.seed < most_tries; ++generation.seed) {
      if (std::vector<WireToken> top = dialect_->predict(generation); !top.empty()) {
        // Some servers add the token that they drew, whatever its rank.
        keep_likeliest(top, generation.alternatives);
        return top;
      }
      if (facts().values == ServerValues::raw && facts().kind == "ollama")
        generation.settings.sampler = {.temperature = 50, .top_k = 20};
    }
    connection_->warn(WarningCode::server_output,
                      "ended some branches without giving a probability, so they are shown as dropped.");
    return {};
  }

  // Without scoring, a token's value is known if it is among the alternatives.
  std::vector<std::vector<Prediction>> score_among_likeliest(std::span<const Passage> passages,
                                                             const PredictionOptions& options,
                                                             const Monitor& monitor) {
    std::vector<std::vector<Prediction>> all;
    for (const Passage& passage : passages) {
      std::vector<Prefix> prefixes;
      for (auto end = passage.ids.begin() + passage.first_scored; end < passage.ids.end(); ++end)
        prefixes.emplace_back(std::vector(passage.ids.begin(), end));
      std::vector<Prediction>& predictions =
          all.emplace_back(next(prefixes, {.top_k = alternatives_for_ranks}, monitor));
      for (std::size_t i = 0; i < predictions.size(); ++i) {
        std::vector<ScoredToken>& top = predictions[i].top;
        const TokenId id = passage.ids[passage.first_scored + i];
        const auto own = std::ranges::find(top, id, [](const ScoredToken& each) { return each.token.id; });
        if (own == top.end()) {
          throw Error(ErrorCode::unsupported,
                      fmt::format("{} cannot score a given text; choose one of its {} likeliest tokens.",
                                  info_.reference.id, top.size()));
        }
        predictions[i].given = {
            own->logprob,
            1 + static_cast<int>(std::ranges::find(top, own->logprob, &ScoredToken::logprob) - top.begin())};
        top.resize(std::min<std::size_t>(top.size(), options.top_k));
      }
    }
    return all;
  }

  ServerSettings registered_;
  std::unique_ptr<Connection> connection_;
  std::unique_ptr<Dialect> dialect_;
  std::optional<ServerVocabulary> vocabulary_;
  std::optional<ServerTokenizer> tokenizer_;
  ModelInfo info_;
};

}  // namespace
}  // namespace remote

std::unique_ptr<RemoteModel> RemoteModel::connect(const ServerSettings& server, const std::string& name,
                                                  const std::string& id, const Monitor& monitor) {
  auto connection = std::make_unique<remote::Connection>(server);
  connection->attend(monitor);
  const remote::Discovery found = remote::discover(*connection);
  const remote::Listing model = remote::choose_model(found, name, *connection);
  if (found.kind == "transformers") return remote::connect_exact_model(std::move(connection), found, model);
  return std::make_unique<remote::ServedModel>(std::move(connection), found, model, id);
}

ServerModels list_server_models(const ServerSettings& server, const Monitor& monitor) {
  remote::Connection connection(server);
  connection.attend(monitor);
  const remote::Discovery found = remote::discover(connection);
  ServerModels models{.kind = found.kind};
  for (const remote::Listing& model : found.models) models.names.push_back(model.name);
  return models;
}

}  // namespace otherwords
