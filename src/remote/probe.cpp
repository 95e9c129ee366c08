#include "remote/probe.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/utf8.h"
#include "remote/piece_alignment.h"
#include "remote/predictions.h"

namespace otherwords::remote {
namespace {

constexpr const char* probe_text = "Once upon a time there was a";
constexpr const char* probe_question = "Name some colours.";

std::vector<WireToken> measured(std::vector<WireToken> top) {
  std::erase_if(top, [](const WireToken& token) { return !token.logprob; });
  keep_likeliest(top, static_cast<int>(top.size()));
  return top;
}

// Logits, which vLLM can be set to give, are not.
bool is_distribution(std::span<const WireToken> top) { return !top.empty() && !exceed_certainty(top); }

// To within the noise of a GPU's batches.
bool are_alike(std::span<const WireToken> a, std::span<const WireToken> b) {
  const auto is_in_b = [&](const WireToken& token) {
    return std::ranges::any_of(b, [&](const WireToken& other) {
      return other.bytes == token.bytes && std::abs(*other.logprob - *token.logprob) < 0.2;
    });
  };
  return !a.empty() && std::ranges::all_of(a.first(std::min<std::size_t>(a.size(), 2)), is_in_b);
}

class Prober {
 public:
  Prober(Dialect& dialect, ServerVocabulary& vocabulary) : dialect_(&dialect), vocabulary_(&vocabulary) {}

  Findings run() {
    const Dialect::Declared declared = dialect_->introduce();
    ServerFacts& facts = found_.facts;
    facts.provider = declared.provider;
    WirePrompt text{.text = probe_text};
    if (works([&] { text.ids = tokenize(probe_text); }) && !text.ids.empty() &&
        works([&] { vocabulary_->calibrate(text.ids.back()); })) {
      find_specials(declared, text.ids);
    } else {
      text.ids.clear();
      if (declared.bos) found_.specials.bos = vocabulary_->stand_in(*declared.bos);
      if (declared.eos) found_.specials.eos = vocabulary_->stand_in(*declared.eos);
      found_.end_of_text = {vocabulary_->stand_in("")};
      for (const std::string_view marker : end_markers())
        found_.end_of_text.push_back(vocabulary_->stand_in(std::string(marker)));
    }

    const WirePrompt chat{.chat = ChatPrompt{.user = probe_question}};
    const bool chats_in_ids = declared.chats && !text.ids.empty() &&
                              works([&] { std::ignore = dialect_->tokenize_chat(*chat.chat); });
    // A chat goes first, since every service has it, and its refusals name the fields that it lacks.
    std::exception_ptr first_refusal;
    if (declared.chats && !chats_in_ids && !dialect_->keeps_specials_as_text()) {
      facts.chat = try_prompt(chat);
      if (!facts.chat.accepted) first_refusal = refusal_;
    }
    facts.text = try_prompt(text);
    if (chats_in_ids) {
      facts.chat = facts.text;
      if (facts.text.top_k > 0) works([&] { find_end_of_turn(); });
    }
    if (!facts.text.accepted && !facts.chat.accepted)
      std::rethrow_exception(first_refusal ? first_refusal : refusal_);
    facts.refused_fields = dialect_->refused_fields();
    return found_;
  }

 private:
  // A server that is down or over its limit has shown nothing, so that is thrown.
  bool works(const std::function<void()>& action) {
    try {
      dialect_->connection().reading(action);
      return true;
    } catch (const ServerError& error) {
      if (!error.is_refusal() && error.status() != 200 && error.status() != 403 && error.status() != 500)
        throw;
      refusal_ = std::current_exception();
      if (error.status() == 500)
        dialect_->connection().warn(
            WarningCode::server_limit,
            "failed at a part of the probe, so it may be able to do more than was found.");
      return false;
    }
  }

  std::vector<TokenId> tokenize(const std::string& text,
                                Dialect::Wrapping wrapping = Dialect::Wrapping::bare) {
    std::vector<TokenId> ids;
    for (const WireToken& token : dialect_->tokenize(text, TypedSpecials::as_tokens, wrapping))
      ids.push_back(*token.id);
    return ids;
  }

  std::optional<TokenId> single_token(const std::optional<std::string>& text) {
    const std::vector<TokenId> ids = text ? tokenize(*text) : std::vector<TokenId>();
    return ids.size() == 1 ? std::optional(ids.front()) : std::nullopt;
  }

  void find_specials(const Dialect::Declared& declared, const std::vector<TokenId>& bare) {
    SpecialTokens& specials = found_.specials;
    const std::vector<TokenId> wrapped = tokenize(probe_text, Dialect::Wrapping::with_specials);
    if (const auto own = std::ranges::search(wrapped, bare); !own.empty()) {
      specials.before_text.assign(wrapped.begin(), own.begin());
      specials.after_text.assign(own.end(), wrapped.end());
    }
    specials.bos = specials.before_text.empty() ? single_token(declared.bos) : specials.before_text.front();
    specials.eos = single_token(declared.eos);
    std::vector<TokenId>& ends = found_.end_of_text;
    if (specials.eos) ends.push_back(*specials.eos);
    for (const std::string_view marker : end_markers()) {
      const std::optional<TokenId> id = single_token(std::string(marker));
      if (!id || std::ranges::count(ends, *id) > 0) continue;
      bool ends_text = true;
      works([&] { ends_text = dialect_->may_end_text(bare, *id); });
      if (ends_text) ends.push_back(*id);
    }
  }

  // No list has every model's, so the model is given a turn that it will soon end.
  void find_end_of_turn() {
    Generation generation{.settings = {.sampler = {.temperature = 0}, .length = 48}, .alternatives = 1};
    for (const WireToken& token :
         dialect_->tokenize_chat({.user = "Reply with only the word yes.", .reasoning = "off"}))
      generation.prompt.ids.push_back(*token.id);
    const Generated reply = dialect_->generate(generation);
    if (reply.finish != Finish::eos || reply.steps.empty() || !reply.steps.back().chosen.id) return;
    const TokenId last = *reply.steps.back().chosen.id;
    // A server may leave the end out of its list, and the last token is then one of the text.
    const std::string spelling = vocabulary_->token(last).bytes;
    if (!spelling.empty() && reply.text.ends_with(spelling) && !has_special_spelling(spelling)) return;
    vocabulary_->mark_special(last);
    if (std::ranges::count(found_.end_of_text, last) == 0) found_.end_of_text.push_back(last);
  }

  PromptAbilities try_prompt(const WirePrompt& prompt) {
    PromptAbilities can;
    Generation generation{.prompt = prompt, .settings = {.length = prompt.chat ? 16 : 2}, .seed = 1};
    can.accepted = works([&] { std::ignore = dialect_->negotiate(generation); });
    if (!can.accepted) return can;
    can.token_ids = !prompt.ids.empty();

    generation.settings.length = can.token_ids ? 1 : 6;
    std::vector<WireStep> steps;
    can.top_k = find_top_k(generation, steps);
    if (can.top_k == 0) return can;
    generation.alternatives = std::min(can.top_k, 5);
    generation.settings.length = 1;
    if (found_.facts.values == ServerValues::unknown) find_values(generation, steps.front().top);
    can.continues = can.token_ids || continues(generation, steps);
    can.scores = !prompt.chat && can.continues && scores(prompt);
    return can;
  }

  int find_top_k(Generation generation, std::vector<WireStep>& steps) {
    constexpr int most_tried = 200;
    for (const int top_k : dialect_->likely_top_k()) {
      generation.alternatives = std::min(top_k, most_tried);
      const bool accepted = works([&] {
        steps = generation.prompt.ids.empty() ? dialect_->generate(generation).steps
                                              : std::vector{WireStep{.top = dialect_->predict(generation)}};
      });
      if (!accepted) continue;
      int most = 0;
      for (WireStep& step : steps) {
        most = std::max(most, static_cast<int>(step.top.size()));
        step.top = measured(step.top);
      }
      if (steps.empty() || !is_distribution(steps.front().top)) return 0;
      return most < generation.alternatives ? most : top_k;
    }
    return 0;
  }

  // At half the temperature, tempered values lie twice as far apart.
  void find_values(Generation generation, std::span<const WireToken> usual) {
    generation.settings.sampler.temperature = 0.5;
    std::vector<WireToken> cold;
    works([&] { cold = measured(dialect_->predict(generation)); });
    const std::size_t last = std::min(cold.size(), usual.size());
    if (last < 2 || *usual[0].logprob - *usual[last - 1].logprob < 0.02) return;
    const double ratio =
        (*cold[0].logprob - *cold[last - 1].logprob) / (*usual[0].logprob - *usual[last - 1].logprob);
    if (std::abs(ratio - 1) < 0.2) found_.facts.values = ServerValues::raw;
    if (std::abs(ratio - 2) < 0.4) found_.facts.values = ServerValues::tempered;
  }

  // Given the start of its own output, a server that continues it predicts what it did there. One that
  // closes the turn, or wraps the text in a template, does not.
  bool continues(Generation generation, std::span<const WireStep> steps) {
    std::string& text = generation.prompt.chat ? generation.prompt.chat->prefill : generation.prompt.text;
    for (std::size_t i = 1, tries = 0; i < steps.size() && tries < 3; ++i) {
      text += steps[i - 1].chosen.bytes.value_or("");
      if (text.empty() || text.back() == ' ' || text.back() == '\n' || is_lossy(decode_lossily(text)) ||
          are_alike(steps[i].top, steps[0].top))
        continue;
      ++tries;
      Generated again;
      if (!works([&] { again = dialect_->negotiate(generation); })) return false;
      if (!again.steps.empty() && are_alike(steps[i].top, measured(again.steps[0].top))) return true;
    }
    return false;
  }

  // Some servers take `echo`, and quietly give only the new token.
  bool scores(const WirePrompt& prompt) {
    std::vector<WireStep> steps;
    const int first = std::max(static_cast<int>(prompt.ids.size()) - 2, 1);
    if (!works([&] { steps = dialect_->score(prompt, first, 1); })) return false;
    if (prompt.ids.empty()) {
      steps = steps_of_text(std::move(steps), prompt.text).value_or(std::vector<WireStep>());
    } else if (!std::ranges::equal(steps, std::span(prompt.ids).subspan(first), {},
                                   [](const WireStep& step) { return step.chosen.id; })) {
      return false;
    }
    return steps.size() > 1 && steps.back().chosen.logprob.value_or(0) < 0;
  }

  Dialect* dialect_;
  ServerVocabulary* vocabulary_;
  Findings found_;
  std::exception_ptr refusal_;
};

}  // namespace

Findings probe(Dialect& dialect, ServerVocabulary& vocabulary) {
  Findings findings;
  dialect.connection().reading([&] { findings = Prober(dialect, vocabulary).run(); });
  return findings;
}

}  // namespace otherwords::remote
