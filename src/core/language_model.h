#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/monitor.h"
#include "core/prefix.h"
#include "core/sampler.h"
#include "core/servers.h"
#include "core/token.h"

namespace otherwords {

struct ModelReference {
  std::string id;
  std::optional<std::string> revision;
  std::shared_ptr<const ServerFacts> server;
  std::optional<std::string> engine;
  std::optional<std::string> engine_version;
  std::optional<std::string> device;
  std::optional<std::string> precision;
  std::optional<bool> encoder_decoder;

  void visit_fields(FieldVisitor& field) {
    field.record("ModelReference", "The model that was run.");
    field("id", id);
    field("revision", revision,
          "The Hub commit, or Ollama's digest. Null for a folder and for other servers.");
    field("server", server, "Null for a local model.");
    field.optional("engine", engine,
                   "`transformers` or `llama.cpp`, if one of them ran it. Absent for our own engine, which "
                   "computes in float32 on the processor, and for a server.");
    field.optional("engine_version", engine_version);
    field.optional("device", device);
    field.optional("precision", precision, "The type of its numbers, or its quantization.");
    field.optional("encoder_decoder", encoder_decoder,
                   "True if it reads the prompt as a source, as T5 does.");
  }
};

// An encoder-decoder's prefix is its source, then these tokens, and then what the decoder has written.
struct SourceSeam {
  std::vector<TokenId> ids;     // Those that end a source, and the one that the decoder starts from.
  std::vector<TokenId> forced;  // The decoder always writes these first.

  // Where the decoder's tokens begin, with the one that it starts from. Refuses a prefix with no source.
  [[nodiscard]] std::size_t decoder_start(std::span<const TokenId> prefix) const {
    const auto found = std::ranges::search(prefix, ids);
    if (found.empty())
      throw Error(ErrorCode::bad_request,
                  "An encoder-decoder needs its whole source before each token; give it as the prompt or the "
                  "context, and no window.");
    return found.end() - prefix.begin() - 1;
  }
};

// What operations check before they ask a model for anything.
struct ModelInfo {
  ModelReference reference;
  int vocabulary_size = 0;  // 0 if a server does not say.
  int context_tokens = 0;
  std::vector<TokenId> end_of_text;
  // Without it, a prediction has no spread and no masses, and the model writes outputs in place of drawing.
  bool has_whole_distribution = true;
  std::optional<SourceSeam> source;  // Only of an encoder-decoder.
};

// By id: 1 for a member, and 0 for the rest of the vocabulary.
using TokenSet = std::vector<float>;

struct PredictionOptions {
  int top_k = 10;
  bool spread = false;
  std::vector<std::shared_ptr<const TokenSet>> mass_of;

  bool operator==(const PredictionOptions&) const = default;
};

// The mean and the standard deviation of surprisal under a distribution.
struct Spread {
  double entropy_bits = 0;
  double deviation_bits = 0;
};

struct GivenToken {
  double logprob = 0;
  std::optional<int> rank;        // 1 plus the number of strictly likelier tokens.
  std::optional<int> rank_above;  // In its place, where a server shows only that many tokens.
};

// A model's raw distribution over the token that follows one prefix.
struct Prediction {
  // Likeliest first, and the lower id first among equals. Shorter than asked when no more tokens are
  // possible, or a server gives no more.
  std::vector<ScoredToken> top;
  std::optional<Spread> spread;
  std::vector<double> masses;  // The probability of each set in `mass_of`.
  std::optional<GivenToken>
      given;  // When a text is scored, the token that it has there, if its value is known.
};

struct Passage {
  std::vector<TokenId> ids;  // At most one more than the context, since the last is not read.
  int first_scored = 1;      // At least 1, since the first token has nothing before it.
};

struct Draw {
  Prefix prefix;
  SamplerSettings sampler;
  double uniform = 0;  // The caller's random number, from 0 up to but not including 1.
  // What else to tell of the sampler's distribution. The caller keeps these alive.
  std::span<const TokenId> watched;
  std::span<const std::shared_ptr<const TokenSet>> mass_of;
};

struct DrawnToken {
  Token token;
  double logprob = 0;
  double sampler_logprob = 0;
  std::vector<float> watched;  // The sampler's probability of each.
  std::vector<double> masses;  // The same for each set.
};

struct OutputOrder {
  Prefix prefix;
  SampleSettings settings;
  std::uint32_t seed = 0;
};

struct WrittenOutput {
  std::string text;                               // With any stop string.
  std::optional<std::vector<DrawnToken>> tokens;  // Their bytes join to the text.
  bool has_logprobs = false;
  bool has_sampler_logprobs = false;
  std::optional<Finish> finish;
  std::string reasoning;  // If the server gives it apart.
};

// How a model with its whole distribution samples: the caller brings the random numbers, and asks a token at
// a time.
class DrawsTokens {
 public:
  virtual ~DrawsTokens() = default;

  // One token after each prefix, on the same terms as `LanguageModel::next`.
  [[nodiscard]] virtual std::vector<DrawnToken> draw(std::span<const Draw> draws, const Monitor& monitor) = 0;
};

// How a server samples: by its own random numbers, an output at a time.
class WritesOutputs {
 public:
  using Listener = std::function<void(std::size_t order, WrittenOutput)>;

  virtual ~WritesOutputs() = default;

  // Passes on each whole output as it arrives, on the calling thread.
  virtual void write(std::span<const OutputOrder> orders, const Monitor& monitor,
                     const Listener& on_output) = 0;
};

// A causal language model, on this machine or behind a server. Searching, sampling and scoring know models
// only through this.
//
//   LanguageModel& model = pool.language_model("openai-community/gpt2", monitor);
//   const Prefix prompt(tokenizer.encode("All women like", TypedSpecials::as_text));
//   const ScoredToken best = model.next({&prompt, 1}, {.top_k = 5}, monitor)[0].top[0];
//   const Prefix longer = prompt.then(best.token.id);  // Asking about this costs one token.
//
// There is no state to keep or reset. A prediction depends on its prefix alone: not on the batch, the order,
// or what was asked before. The model finds the work that it has cached by the tokens themselves.
//
// The model pool owns each model. One thread uses it at a time, and a local one spreads each call over all
// cores.
class LanguageModel {
 public:
  virtual ~LanguageModel() = default;

  [[nodiscard]] virtual const ModelInfo& info() const = 0;

  // One prediction for each prefix. Each must have between 1 and `context_tokens` tokens of the
  // vocabulary. What prefixes share, with each other or with recent calls, costs only once.
  // A stop throws ErrorCode::cancelled and leaves the model usable.
  [[nodiscard]] virtual std::vector<Prediction> next(std::span<const Prefix> prefixes,
                                                     const PredictionOptions& options,
                                                     const Monitor& monitor) = 0;

  // The model itself, as whichever of the two it is. Never null.
  using Generator = std::variant<DrawsTokens*, WritesOutputs*>;
  [[nodiscard]] virtual Generator generator() = 0;

  // Frees what it has kept of earlier calls.
  virtual void clear_cache() {}

  // Where a server gives no ids: the one that stands for the `occurrence`th alternative with these bytes,
  // from 0.
  [[nodiscard]] virtual TokenId stand_in(const std::string& /*bytes*/, int /*occurrence*/) {
    return first_stand_in;
  }

  // A token's row of the input embedding table. Empty if the model does not show it.
  [[nodiscard]] virtual std::vector<float> embedding(TokenId /*id*/) const { return {}; }

  // For each passage, the prediction in the place of each token from `first_scored` on: what `next` gives
  // there, with `given`. Scoring a passage again after an edit costs only what follows the edit.
  [[nodiscard]] virtual std::vector<std::vector<Prediction>> score(std::span<const Passage> passages,
                                                                   const PredictionOptions& options,
                                                                   const Monitor& monitor) = 0;
};

}  // namespace otherwords
