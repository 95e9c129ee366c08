#include "remote/exact_model.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/checks.h"
#include "hub/load_tokenizer.h"

namespace otherwords::remote {
namespace {

Wire sets_json(std::span<const std::shared_ptr<const TokenSet>> all) {
  Wire sets = Wire::array();
  for (const auto& set : all) {
    Wire& ids = sets.emplace_back(Wire::array());
    for (std::size_t id = 0; id < set->size(); ++id) {
      if ((*set)[id] > 0) ids.push_back(id);
    }
  }
  return sets;
}

class ExactModel final : public RemoteModel, public DrawsTokens {
 public:
  ExactModel(std::unique_ptr<Connection> connection, const Discovery& server, const Listing& model)
      : connection_(std::move(connection)), api_(server.api) {
    connection_->reading([&] {
      const Wire about = connection_->get(api_ + "/about");
      tokenizer_ = load_sent_tokenizer(about.at("files"), model.name);
      const PromptAbilities all{true, true, about.at("vocabulary_size"), true, true};
      const ServerFacts facts{.url = connection_->settings().url,
                              .kind = server.kind,
                              .model = model.name,
                              .text = all,
                              .chat = tokenizer_->has_chat_template() ? all : PromptAbilities(),
                              .values = ServerValues::raw};
      // By its own name, since its URL means nothing to a reader.
      info_ = {.reference = {model.name, std::nullopt, std::make_shared<ServerFacts>(facts)},
               .vocabulary_size = all.top_k,
               .context_tokens = about.at("context_tokens"),
               .end_of_text = about.at("end_of_text")};
    });
  }

  [[nodiscard]] const ModelInfo& info() const override { return info_; }
  [[nodiscard]] const Tokenizer& tokenizer() const override { return *tokenizer_; }
  void attend(const Monitor& monitor) override { connection_->attend(monitor); }

  // This also has it forget its keys and values, since its owner may have trained it meanwhile.
  bool is_current(const ServerSettings& /*server*/, const Monitor& monitor) override {
    attend(monitor);
    return discover(*connection_).kind == info_.reference.server->kind;
  }

  std::vector<Prediction> next(std::span<const Prefix> prefixes, const PredictionOptions& options,
                               const Monitor& monitor) override {
    Wire request = request_for(options);
    for (const Prefix& prefix : prefixes) request["prefixes"].push_back(readable(prefix.ids()));
    return ask<Prediction>("/next", request, prefixes.size(), monitor,
                           [&](const Wire& reply) { return read_prediction(reply, options); });
  }

  std::vector<std::vector<Prediction>> score(std::span<const Passage> passages,
                                             const PredictionOptions& options,
                                             const Monitor& monitor) override {
    Wire request = request_for(options);
    for (const auto& [ids, first] : passages) {
      std::ignore = readable(std::span(ids).first(std::max<std::size_t>(ids.size(), 1) - 1));
      std::ignore = readable(std::span(ids).last(1));
      request["passages"].push_back({{"ids", ids}, {"first", first}});
    }
    const Passage* passage = passages.data();
    return ask<std::vector<Prediction>>("/score", request, passages.size(), monitor, [&](const Wire& reply) {
      std::vector<Prediction> predictions;
      for (const Wire& each : reply) {
        predictions.push_back(read_prediction(each, options));
        predictions.back().given = GivenToken{each.at("logprob"), each.at("rank").get<int>()};
      }
      if (predictions.size() + passage->first_scored != passage->ids.size())
        throw connection_->wrong_reply("has too few values");
      ++passage;
      return predictions;
    });
  }

  Generator generator() override { return this; }

  std::vector<DrawnToken> draw(std::span<const Draw> draws, const Monitor& monitor) override {
    Wire request;
    // A set is most of the vocabulary, so each is sent once.
    std::vector<std::shared_ptr<const TokenSet>> sets;
    for (const auto& [prefix, sampler, uniform, watched, mass_of] : draws) {
      std::vector<std::size_t> places;
      for (const auto& set : mass_of) {
        if (places.emplace_back(std::ranges::find(sets, set) - sets.begin()) == sets.size())
          sets.push_back(set);
      }
      request["draws"].push_back(
          with_sampler(sampler, {{"ids", readable(prefix.ids())},
                                 {"uniform", uniform},
                                 {"watched", std::vector(watched.begin(), watched.end())},
                                 {"sets", places}}));
    }
    request["sets"] = sets_json(sets);
    const Draw* asked = draws.data();
    return ask<DrawnToken>("/draw", request, draws.size(), monitor, [&](const Wire& reply) {
      DrawnToken drawn{token_of(reply.at("id")), reply.at("logprob"), reply.at("sampler_logprob"),
                       reply.at("watched"), reply.at("masses")};
      if (drawn.watched.size() != asked->watched.size() || drawn.masses.size() != asked->mass_of.size())
        throw connection_->wrong_reply("has too few values");
      ++asked;
      return drawn;
    });
  }

 private:
  static Wire request_for(const PredictionOptions& options) {
    return {{"top_k", options.top_k}, {"spread", options.spread}, {"sets", sets_json(options.mass_of)}};
  }

  [[nodiscard]] std::vector<TokenId> readable(std::span<const TokenId> ids) const {
    check_readable(ids, info_);
    return {ids.begin(), ids.end()};
  }

  [[nodiscard]] Token token_of(const Wire& id) const {
    if (id < 0 || id >= info_.vocabulary_size) throw connection_->wrong_reply("has an impossible token id");
    return tokenizer_->token(id);
  }

  [[nodiscard]] Prediction read_prediction(const Wire& reply, const PredictionOptions& options) const {
    Prediction prediction{.masses = reply.at("masses")};
    if (prediction.masses.size() != options.mass_of.size())
      throw connection_->wrong_reply("has too few values");
    for (const Wire& pair : reply.at("top")) prediction.top.push_back({token_of(pair.at(0)), pair.at(1)});
    if (options.spread) prediction.spread = Spread{reply.at("entropy_bits"), reply.at("deviation_bits")};
    return prediction;
  }

  template <typename Result>
  std::vector<Result> ask(const char* route, const Wire& request, std::size_t count, const Monitor& monitor,
                          const auto& read) {
    constexpr double patience = 30;  // A large model on a CPU may take an hour over a batch.
    attend(monitor);
    monitor.throw_if_stopped();
    std::vector<Result> results;
    if (count == 0) return results;
    connection_->reading([&] {
      const Wire reply = connection_->post(api_ + route, request, patience);
      if (reply.at("results").size() != count) throw connection_->wrong_reply("has too few values");
      for (const Wire& each : reply["results"]) results.push_back(read(each));
    });
    return results;
  }

  std::unique_ptr<Connection> connection_;
  std::string api_;
  std::unique_ptr<Tokenizer> tokenizer_;
  ModelInfo info_;
};

}  // namespace

std::unique_ptr<RemoteModel> connect_exact_model(std::unique_ptr<Connection> connection,
                                                 const Discovery& server, const Listing& model) {
  return std::make_unique<ExactModel>(std::move(connection), server, model);
}

}  // namespace otherwords::remote
