#include <algorithm>
#include <nlohmann/json.hpp>

#include "remote/byte_recovery.h"
#include "remote/openai_dialect.h"

namespace otherwords::remote {
namespace {

// /generate for token ids, and OpenAI's routes for text.
class SglangDialect final : public OpenAiDialect {
 public:
  using OpenAiDialect::OpenAiDialect;

  [[nodiscard]] std::vector<int> likely_top_k() const override { return {200, 20, 5}; }

  [[nodiscard]] bool reports_before_cuts() const override { return true; }

  // Does not stream, because each event would repeat all that came before.
  Generated generate(const Generation& generation) override {
    if (generation.prompt.ids.empty()) return OpenAiDialect::generate(generation);
    const Wire reply = ask(generation, -1);
    const Wire& facts = reply.at("meta_info");
    Generated generated{.text = reply.at("text"), .steps = read_steps(facts, "output")};
    const Wire& reason = member(member(facts, "finish_reason"), "type");
    if (reason != "stop" && reason != "length") throw connection().wrong_reply("says that it was aborted");
    generated.finish = reason == "stop" ? Finish::eos : Finish::length;
    // Without trimming, the text keeps the token that ended it.
    if (member(facts["finish_reason"], "matched").is_number() && !generated.steps.empty()) {
      const std::string last = generated.steps.back().chosen.decoded_alone.value_or("");
      if (generated.text.ends_with(last)) generated.text.resize(generated.text.size() - last.size());
    }
    return generated;
  }

  std::vector<WireStep> score(const WirePrompt& prompt, int first, int alternatives) override {
    if (prompt.ids.empty()) return OpenAiDialect::score(prompt, first, alternatives);
    // The first token that it reports never has a value.
    const Generation generation{.prompt = prompt, .settings = {.length = 1}, .alternatives = alternatives};
    std::vector<WireStep> steps = read_steps(ask(generation, first - 1).at("meta_info"), "input");
    if (!steps.empty()) steps.erase(steps.begin());
    return steps;
  }

  std::vector<WireToken> tokenize(const std::string& text, TypedSpecials /*specials*/,
                                  Wrapping wrapping) override {
    return read_ids(
        post("/tokenize", {{"prompt", text}, {"add_special_tokens", wrapping == Wrapping::with_specials}})
            .at("tokens"));
  }

  std::vector<WireToken> tokenize_chat(const ChatPrompt& chat) override {
    return read_ids(post("/tokenize", template_request(chat)).at("tokens"));
  }

  std::string detokenize(std::span<const TokenId> ids) override {
    return recovery_.spell(ids, *this, [&](std::span<const TokenId> some) -> std::string {
      const Wire request{{"tokens", std::vector(some.begin(), some.end())}, {"skip_special_tokens", false}};
      return post("/detokenize", request).at("text");
    });
  }

 private:
  [[nodiscard]] int top_k_that_keeps_all() const override { return -1; }

  [[nodiscard]] Wire ask(const Generation& generation, int first_reported) const {
    const SamplerSettings& sampler = generation.settings.sampler;
    const Wire sampling = with_sampler(sampler, {{"max_new_tokens", generation.settings.length},
                                                 {"top_k", sampler.top_k > 0 ? sampler.top_k : -1},
                                                 {"top_p", std::max(sampler.top_p, 1e-9)},
                                                 {"frequency_penalty", 0},
                                                 {"presence_penalty", 0},
                                                 {"repetition_penalty", 1},
                                                 {"sampling_seed", generation.seed},
                                                 {"stop", generation.settings.stop},
                                                 {"no_stop_trim", true},
                                                 {"skip_special_tokens", false}});
    return connection().post(endpoint().root + "/generate",
                             {{"input_ids", generation.prompt.ids},
                              {"sampling_params", sampling},
                              {"return_logprob", generation.alternatives > 0},
                              {"logprob_start_len", first_reported},
                              {"top_logprobs_num", generation.alternatives},
                              {"return_text_in_logprobs", true}},
                             patience_for(generation));
  }

  static WireToken read_triple(const Wire& triple) {
    WireToken token{.id = triple.at(1).get<TokenId>(), .logprob = read_logprob(triple.at(0))};
    if (triple.size() > 2 && triple[2].is_string()) token.decoded_alone = triple[2];
    return token;
  }

  static std::vector<WireStep> read_steps(const Wire& facts, const std::string& side) {
    const Wire& tops = member(facts, (side + "_top_logprobs").c_str());
    std::vector<WireStep> steps;
    for (const Wire& triple : member(facts, (side + "_token_logprobs").c_str())) {
      WireStep step{read_triple(triple)};
      if (steps.size() < tops.size()) {
        for (const Wire& other : tops.at(steps.size())) {
          WireToken& token = step.top.emplace_back(read_triple(other));
          // So that the vocabulary asks for its bytes.
          if (is_lossy(token.decoded_alone.value_or(""))) token.decoded_alone.reset();
        }
      }
      steps.push_back(std::move(step));
    }
    return steps;
  }

  ByteRecovery recovery_;
};

}  // namespace

std::unique_ptr<Dialect> make_sglang_dialect(Endpoint endpoint) {
  return std::make_unique<SglangDialect>(std::move(endpoint));
}

}  // namespace otherwords::remote
