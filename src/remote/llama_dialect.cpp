#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "core/utf8.h"
#include "remote/dialect.h"

namespace otherwords::remote {
namespace {

// llama-server's own routes. It reports raw values even for a token that `logit_bias` forced, and so can
// score a text a token at a time. It reports nothing for a token that ends inside a character.
class LlamaDialect final : public Dialect {
 public:
  using Dialect::Dialect;

  Declared introduce() override {
    const Wire properties =
        connection().get(endpoint().root + "/props?model=" + hub::percent_encode(endpoint().model.name));
    if (const Wire& slots = member(properties, "total_slots"); slots.is_number_integer())
      connection().limit_parallel(slots);
    const auto text_of = [&](const char* key) {
      const std::string text = text_member(properties, key);
      return text.empty() ? std::nullopt : std::optional(text);
    };
    const std::vector<WireToken> letter = tokenize("a", TypedSpecials::as_text, Wrapping::bare);
    if (letter.empty()) throw connection().wrong_reply("has no token for a letter");
    whole_character_ = *letter.back().id;
    // It lends ChatML to a model that has no template.
    const std::string chat = text_of("chat_template").value_or("");
    const bool borrowed = chat.find("<|im_start|>") != std::string::npos &&
                          tokenize("<|im_start|>", TypedSpecials::as_tokens, Wrapping::bare).size() > 1;
    return {.bos = text_of("bos_token"), .eos = text_of("eos_token"), .chats = !chat.empty() && !borrowed};
  }

  [[nodiscard]] std::vector<int> likely_top_k() const override {
    return {endpoint().model.vocabulary_size > 0 ? endpoint().model.vocabulary_size : 200};
  }

  // Does not stream, because a stream leaves out the ids of the tokens that it has no entry for.
  Generated generate(const Generation& generation) override {
    Wire request = request_for(generation);
    request["stop"] = generation.settings.stop;
    const Wire reply = complete(request, patience_for(generation));
    const Wire& ending = member(reply, "stop_type");
    Generated generated{.finish = ending == "limit" ? Finish::length : Finish::eos};
    const std::vector<WireStep> entries = read_step_list(member(reply, "completion_probabilities"));
    const std::vector<TokenId> written = reply.at("tokens");
    std::vector<TokenId> read = generation.prompt.ids;
    auto entry = entries.begin();
    for (const TokenId id : written) {
      WireStep step{{.id = id}};
      const std::optional<std::string> bytes = whole_characters_of(id);
      // A token that leaves a character unfinished has no entry, though the next one may have its id.
      if (bytes && unfinished_tail_bytes(generated.text) == 0 && entry != entries.end() &&
          entry->chosen.id == id) {
        step = *entry;
        step.chosen.bytes = bytes;
      } else {
        step = find_among_alternatives(read, id, 1);
      }
      read.push_back(id);
      if (ending != "eos" || read.size() < generation.prompt.ids.size() + written.size())
        generated.text += step.chosen.bytes.value_or("");
      if (entry != entries.end() && unfinished_tail_bytes(generated.text) == 0) ++entry;
      generated.steps.push_back(std::move(step));
    }
    generated.text = decode_lossily(generated.text);
    return generated;
  }

  std::vector<WireToken> predict(const Generation& generation) override {
    return force(generation, whole_character_).top;
  }

  std::vector<WireStep> score(const WirePrompt& prompt, int first, int alternatives) override {
    std::vector<WireStep> steps;
    for (auto id = prompt.ids.begin() + first; id != prompt.ids.end(); ++id) {
      const std::vector<TokenId> before(prompt.ids.begin(), id);
      if (!whole_characters_of(*id)) {
        steps.push_back(find_among_alternatives(before, *id, alternatives));
        continue;
      }
      steps.push_back(force(
          {.prompt = {.ids = before}, .settings = {.length = 1}, .alternatives = std::max(alternatives, 1)},
          *id));
      steps.back().chosen.bytes.reset();
    }
    return steps;
  }

  std::vector<WireToken> tokenize(const std::string& text, TypedSpecials specials,
                                  Wrapping wrapping) override {
    const Wire reply = post("/tokenize", {{"content", text},
                                          {"add_special", wrapping == Wrapping::with_specials},
                                          {"parse_special", specials == TypedSpecials::as_tokens},
                                          {"with_pieces", true}});
    std::vector<WireToken> tokens;
    for (const Wire& token : reply.at("tokens")) {
      const Wire& piece = token.at("piece");
      const std::vector<unsigned char> values = piece.is_array() ? piece : Wire::array();
      tokens.push_back(
          {.id = token.at("id").get<TokenId>(),
           .bytes = piece.is_array() ? std::string(values.begin(), values.end()) : piece.get<std::string>()});
    }
    return tokens;
  }

  [[nodiscard]] bool keeps_specials_as_text() const override { return true; }

  std::vector<WireToken> tokenize_chat(const ChatPrompt& chat) override {
    return tokenize(post("/apply-template", template_request(chat)).at("prompt"), TypedSpecials::as_tokens,
                    Wrapping::with_specials);
  }

  std::string detokenize(std::span<const TokenId> ids) override {
    return post("/detokenize", {{"tokens", std::vector(ids.begin(), ids.end())}}).at("content");
  }

  bool may_end_text(std::span<const TokenId> before, TokenId id) override {
    Wire request =
        request_for({.prompt = {.ids = {before.begin(), before.end()}}, .settings = {.length = 1}});
    request["logit_bias"] = Wire::array({{id, overwhelming_bias}});
    const Wire reply = complete(request, 1);
    return member(reply, "stop_type") == "eos" || member(reply, "tokens") != Wire::array({id});
  }

 private:
  static constexpr double overwhelming_bias = 1000;

  static Wire request_for(const Generation& generation) {
    // Only these apply, in the order of `transformers`.
    std::vector<std::string> samplers{"temperature", "top_k"};
    for (const Truncation& each : truncations) samplers.emplace_back(each.name);
    return with_sampler(
        generation.settings.sampler,
        {{"prompt", generation.prompt.ids},
         {"n_predict", generation.settings.length},
         {"n_probs", generation.alternatives},
         {"post_sampling_probs", false},
         {"return_tokens", true},
         {"seed", generation.seed},
         {"samplers", samplers},
         {"dynatemp_range", 0},
         {"mirostat", 0},
         {"repeat_penalty", 1},
         {"presence_penalty", 0},
         {"frequency_penalty", 0},
         {"ignore_eos", false},
         {"response_fields", {"tokens", "completion_probabilities", "stop_type", "truncated"}}});
  }

  [[nodiscard]] Wire complete(const Wire& request, double patience) const {
    Wire reply = post("/completion", request, patience);
    if (member(reply, "truncated") == true && request["n_predict"] > 1)
      connection().warn(WarningCode::server_output, "ran out of context, and cut some outputs short.");
    return reply;
  }

  [[nodiscard]] WireStep force(const Generation& generation, TokenId id) const {
    Wire request = request_for(generation);
    request["logit_bias"] = Wire::array({{id, overwhelming_bias}});
    std::vector<WireStep> steps = read_step_list(member(complete(request, 1), "completion_probabilities"));
    if (steps.size() != 1 || steps.front().top.empty())
      throw connection().wrong_reply("has a token without its log-probabilities");
    return std::move(steps.front());
  }

  // Alternatives have their true bytes, also for a part of a character.
  [[nodiscard]] WireStep find_among_alternatives(const std::vector<TokenId>& before, TokenId id,
                                                 int alternatives) const {
    const int most = likely_top_k().front();
    for (int width = std::max(alternatives, 200);; width *= 30) {
      std::vector<WireToken> top =
          force({.prompt = {.ids = before}, .settings = {.length = 1}, .alternatives = std::min(width, most)},
                whole_character_)
              .top;
      const auto found = std::ranges::find(top, id, &WireToken::id);
      if (found == top.end() && width < most) continue;
      const WireToken chosen = found == top.end() ? WireToken{.id = id} : *found;
      top.resize(std::min<std::size_t>(top.size(), std::max(alternatives, 1)));
      return {chosen, std::move(top)};
    }
  }

  // Nothing for a token that holds a part of a character.
  std::optional<std::string> whole_characters_of(TokenId id) {
    std::unique_lock lock(mutex_);
    if (!texts_.contains(id)) {
      lock.unlock();
      std::string text = detokenize({&id, 1});
      lock.lock();
      texts_[id] = std::move(text);
    }
    return texts_[id].find("\uFFFD") == std::string::npos ? std::optional(texts_[id]) : std::nullopt;
  }

  TokenId whole_character_ = 0;
  std::mutex mutex_;
  std::map<TokenId, std::string> texts_;
};

}  // namespace

std::unique_ptr<Dialect> make_llama_dialect(Endpoint endpoint) {
  return std::make_unique<LlamaDialect>(std::move(endpoint));
}

}  // namespace otherwords::remote
