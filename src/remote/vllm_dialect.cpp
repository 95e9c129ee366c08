#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "hub/token_spelling.h"
#include "remote/byte_recovery.h"
#include "remote/openai_dialect.h"

namespace otherwords::remote {
namespace {

// OpenAI's routes with token ids, and `prompt_logprobs`, which has true ranks.
class VllmDialect final : public OpenAiDialect {
 public:
  using OpenAiDialect::OpenAiDialect;

  // Its cap is 20 unless it was started with --max-logprobs.
  [[nodiscard]] std::vector<int> likely_top_k() const override { return {200, 100, 20, 5}; }

  Generated generate(const Generation& generation) override {
    Wire request = request_for(generation);
    request.update({{"return_token_ids", true}, {"skip_special_tokens", false}, {"min_tokens", 0}});
    return follow(generation, request);
  }

  std::vector<WireToken> predict(const Generation& generation) override {
    if (generation.prompt.ids.empty()) return OpenAiDialect::predict(generation);
    Wire request = request_for(generation);
    // Alternatives are keyed by spelling, so two with the same text would otherwise be one.
    request["return_tokens_as_token_ids"] = true;
    Generated generated = follow(generation, request);
    if (generated.steps.empty() || generated.steps.front().top.empty())
      throw connection().wrong_reply("has a token without its log-probabilities");
    return std::move(generated.steps.front().top);
  }

  std::vector<WireStep> score(const WirePrompt& prompt, int first, int alternatives) override {
    if (prompt.ids.empty()) return OpenAiDialect::score(prompt, first, alternatives);
    Wire request = request_for({.prompt = prompt, .settings = {.length = 1}});
    request["prompt_logprobs"] = alternatives;
    const Wire reply = connection().post(endpoint().api + "/completions", request);
    const Wire& places = member(reply.at("choices").at(0), "prompt_logprobs");
    if (places.size() != prompt.ids.size()) return {};
    std::vector<WireStep> steps;
    for (std::size_t i = first; i < places.size(); ++i) {
      WireStep& step = steps.emplace_back(WireStep{{.id = prompt.ids[i]}});
      for (const auto& [id, entry] : places[i].items()) {
        const WireToken token = read_ranked_token(id, entry);
        if (token.id == prompt.ids[i]) step.chosen = token;
        if (token.rank.value_or(1) <= alternatives) step.top.push_back(token);
      }
      // The token is always listed, so alone it is no alternative.
      if (alternatives > 1 && places[i].size() == 1) step.top.clear();
    }
    return steps;
  }

  std::vector<WireToken> tokenize(const std::string& text, TypedSpecials /*specials*/,
                                  Wrapping wrapping) override {
    return tokens_for({{"prompt", text}, {"add_special_tokens", wrapping == Wrapping::with_specials}});
  }

  std::vector<WireToken> tokenize_chat(const ChatPrompt& chat) override {
    Wire request = template_request(chat);
    request.update({{"add_generation_prompt", true}, {"add_special_tokens", false}});
    return tokens_for(std::move(request));
  }

  std::string detokenize(std::span<const TokenId> ids) override {
    return recovery_.spell(ids, *this, [&](std::span<const TokenId> some) -> std::string {
      return post("/detokenize", {{"tokens", std::vector(some.begin(), some.end())}}).at("prompt");
    });
  }

  bool may_end_text(std::span<const TokenId> before, TokenId id) override {
    const Generation generation{.prompt = {.ids = {before.begin(), before.end()}},
                                .settings = {.sampler = {.temperature = 0}, .length = 1},
                                .alternatives = 1};
    Wire request = request_for(generation);
    request.update({{"logit_bias", {{std::to_string(id), 100}}}, {"return_tokens_as_token_ids", true}});
    const Generated generated = follow(generation, request);
    return generated.finish == Finish::eos || generated.steps.empty() ||
           generated.steps.front().chosen.id != id;
  }

 private:
  [[nodiscard]] int top_k_that_keeps_all() const override { return -1; }
  // A watermark's noise ignores the seed, and would make all samples alike.
  [[nodiscard]] Wire own_fields() const override { return {{"watermarking", false}}; }

  static WireToken read_ranked_token(const std::string& key, const Wire& entry) {
    WireToken token{.id = -1, .logprob = read_logprob(member(entry, "logprob"))};
    std::from_chars(key.data(), key.data() + key.size(), *token.id);
    if (const Wire& rank = member(entry, "rank"); rank.is_number_integer()) token.rank = rank;
    // A token that completes a character is given as all of it, which is wrong wherever else it stands.
    const auto is_ascii = [](unsigned char c) { return c < 0x80; };
    if (const Wire& text = member(entry, "decoded_token");
        text.is_string() && std::ranges::all_of(text.get<std::string>(), is_ascii))
      token.decoded_alone = text;
    return token;
  }

  // The vocabulary's own spellings are the quickest way to the bytes of a part of a character. The first
  // text, which is the probe's, shows by its spaces how they are spelled.
  std::vector<WireToken> tokens_for(Wire request) {
    request["return_token_strs"] = true;
    const Wire reply = post("/tokenize", std::move(request));
    std::vector<WireToken> tokens = read_ids(reply.at("tokens"));
    const Wire& spellings = member(reply, "token_strs");
    if (spellings.size() != tokens.size()) return tokens;
    std::call_once(first_text_, [&] { learn_spelling(spellings.dump()); });
    for (std::size_t i = 0; spelling_ && i < tokens.size(); ++i)
      tokens[i].bytes = spelling_->bytes_of(spellings[i]);
    return tokens;
  }

  void learn_spelling(const std::string& spellings) {
    if (spellings.find("Ġ") != std::string::npos) {
      spelling_.emplace(Wire{{"type", "ByteLevel"}}, endpoint().model.name);
    } else if (spellings.find("▁") != std::string::npos) {
      const Wire spaces{{"type", "Replace"}, {"pattern", {{"String", "▁"}}}, {"content", " "}};
      spelling_.emplace(Wire{{"type", "Sequence"}, {"decoders", {spaces, Wire{{"type", "ByteFallback"}}}}},
                        endpoint().model.name);
    }
  }

  ByteRecovery recovery_;
  std::once_flag first_text_;
  std::optional<hub::TokenSpelling> spelling_;
};

}  // namespace

std::unique_ptr<Dialect> make_vllm_dialect(Endpoint endpoint) {
  return std::make_unique<VllmDialect>(std::move(endpoint));
}

}  // namespace otherwords::remote
