#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/sampler.h"
#include "core/tokenizer.h"
#include "remote/connection.h"

// What every protocol is translated to. A dialect only translates: it neither checks nor fills in values.
namespace otherwords::remote {

// Ids if there are any, else a chat if there is one, else the text.
struct WirePrompt {
  std::vector<TokenId> ids;
  std::optional<ChatPrompt> chat;
  std::string text;
};

struct WireToken {
  std::optional<TokenId> id;
  std::optional<std::string> bytes;
  std::optional<std::string> decoded_alone;  // Which may have lost a space, or a part of a character.
  std::optional<double> logprob;
  std::optional<int> rank;
};

struct WireStep {
  WireToken chosen;
  std::vector<WireToken> top;
};

struct Generation {
  WirePrompt prompt;
  SampleSettings settings;
  int alternatives = 0;  // 0 asks for no log-probabilities.
  std::uint32_t seed = 0;
};

struct Generated {
  std::string text;  // With any stop string.
  std::vector<WireStep> steps;
  std::optional<Finish> finish;
  std::string reasoning;
};

// A model as its server lists it.
struct Listing {
  std::string name;
  std::string details;  // Changes when another model takes the name.
  std::optional<std::string> revision;
  int vocabulary_size = 0;
  int context_tokens = 0;
};

struct Endpoint {
  Connection* connection = nullptr;
  std::string root;  // Before a program's own routes.
  std::string api;   // Before OpenAI's routes.
  Listing model;
};

// Several threads may use it at once, after the probe. What a protocol lacks throws a refusal.
class Dialect {
 public:
  struct Declared {
    std::optional<std::string> bos;
    std::optional<std::string> eos;
    bool chats = true;
    std::string provider;
  };

  explicit Dialect(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}
  virtual ~Dialect() = default;

  [[nodiscard]] Connection& connection() const { return *endpoint_.connection; }
  [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }

  // What the server says of the model when asked outright.
  [[nodiscard]] virtual Declared introduce() { return {}; }
  // The numbers of alternatives to try, the largest first.
  [[nodiscard]] virtual std::vector<int> likely_top_k() const { return {20, 5}; }
  // Like `generate`, but learns which fields the server refuses, and leaves them out from then on.
  [[nodiscard]] virtual Generated negotiate(const Generation& generation) { return generate(generation); }
  [[nodiscard]] virtual std::vector<std::string> refused_fields() const { return {}; }

  [[nodiscard]] virtual Generated generate(const Generation& generation) = 0;
  // The likeliest first tokens of that generation. Empty if the server wrote nothing.
  [[nodiscard]] virtual std::vector<WireToken> predict(const Generation& generation);
  // A step for each id from `first` on. For a text, one for each token that the server makes of it.
  [[nodiscard]] virtual std::vector<WireStep> score(const WirePrompt& prompt, int first, int alternatives);

  // Whether top-k, top-p and min-p leave the reported values as they are.
  [[nodiscard]] virtual bool reports_before_cuts() const { return false; }
  // Warns of what the server adds to this chat.
  virtual void disclose_additions(const ChatPrompt& /*chat*/) {}

  // The rest is for servers that take ids.
  enum class Wrapping : std::uint8_t { bare, with_specials };
  [[nodiscard]] virtual std::vector<WireToken> tokenize(const std::string& text, TypedSpecials specials,
                                                        Wrapping wrapping);
  [[nodiscard]] virtual bool keeps_specials_as_text() const { return false; }
  // Up to the start of the assistant's turn, and without the prefill.
  [[nodiscard]] virtual std::vector<WireToken> tokenize_chat(const ChatPrompt& chat);
  [[nodiscard]] virtual std::string detokenize(std::span<const TokenId> ids);
  // False only if the server was seen to go on after this token.
  [[nodiscard]] virtual bool may_end_text(std::span<const TokenId> /*before*/, TokenId /*id*/) {
    return true;
  }

 protected:
  [[noreturn]] void lacks(std::string_view ability) const;
  [[nodiscard]] Wire post(const std::string& route, Wire body, double patience = 1) const;

 private:
  Endpoint endpoint_;
};

// Nothing for null, and for the large negative numbers that stand for "unknown" or "impossible".
[[nodiscard]] std::optional<double> read_logprob(const Wire& value);
// Entries with a token, a logprob, bytes and top_logprobs, as OpenAI's chat has them.
[[nodiscard]] std::vector<WireStep> read_step_list(const Wire& entries);
[[nodiscard]] std::vector<WireToken> read_ids(const Wire& ids);
// Null if it is absent, or if `object` is not an object.
[[nodiscard]] const Wire& member(const Wire& object, const char* key);
// Empty unless it is a string.
[[nodiscard]] std::string text_member(const Wire& object, const char* key);
// `others`, and each setting of the sampler that they do not have.
[[nodiscard]] Wire with_sampler(const SamplerSettings& sampler, Wire others);
[[nodiscard]] Wire chat_messages(const ChatPrompt& chat);
// What a server needs to apply its chat template: the messages, and any variables for reasoning.
[[nodiscard]] Wire template_request(const ChatPrompt& chat);
[[nodiscard]] bool has_stop_string(const Generated& generated, const Generation& generation);
// For `Connection::post`, where an output comes all at once.
[[nodiscard]] double patience_for(const Generation& generation);

[[nodiscard]] std::unique_ptr<Dialect> make_llama_dialect(Endpoint endpoint);
[[nodiscard]] std::unique_ptr<Dialect> make_ollama_dialect(Endpoint endpoint);
[[nodiscard]] std::unique_ptr<Dialect> make_openrouter_dialect(Endpoint endpoint);
[[nodiscard]] std::unique_ptr<Dialect> make_sglang_dialect(Endpoint endpoint);
[[nodiscard]] std::unique_ptr<Dialect> make_vllm_dialect(Endpoint endpoint);

}  // namespace otherwords::remote
