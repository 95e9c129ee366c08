#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "remote/dialect.h"

namespace otherwords::remote {
namespace {

// Ollama's own routes. Its OpenAI routes cannot lift top_k, and put a template around any prompt.
class OllamaDialect final : public Dialect {
 public:
  using Dialect::Dialect;

  Declared introduce() override {
    const Wire shown = post("/api/show", Wire::object());
    const std::string layout = text_member(shown, "template");
    const bool has_renderer = !text_member(shown, "renderer").empty();
    return {.chats = has_renderer || (!layout.empty() && layout != "{{ .Prompt }}")};
  }

  Generated generate(const Generation& generation) override {
    Generated generated;
    const auto take = [&](const Wire& event) {
      const Wire& message = member(event, "message");
      const Wire& text = generation.prompt.chat ? member(message, "content") : member(event, "response");
      if (!text.is_null()) generated.text += text.get<std::string>();
      if (message.contains("thinking"))
        connection().warn("wrote reasoning, which counts towards the length and is left out of the outputs.");
      std::ranges::move(read_step_list(member(event, "logprobs")), std::back_inserter(generated.steps));
      // Only the last event shows whether a part of a character went without an entry.
      const bool is_ascii = std::ranges::all_of(generated.text, [](unsigned char c) { return c < 0x80; });
      if (is_ascii && has_stop_string(generated, generation)) return Connection::Flow::enough;
      if (member(event, "done") != true) return Connection::Flow::more;
      if (member(event, "done_reason") == "stop") generated.finish = Finish::eos;
      if (member(event, "done_reason") == "length") generated.finish = Finish::length;
      const std::size_t entries = generated.steps.size() + (generated.finish == Finish::eos ? 1 : 0);
      if (!is_ascii && member(event, "eval_count") > entries) generated.steps.clear();
      return Connection::Flow::complete;
    };
    connection().stream(endpoint().root + (generation.prompt.chat ? "/api/chat" : "/api/generate"),
                        request_for(generation), {[&] { generated = {}; }, take});
    return generated;
  }

 private:
  [[nodiscard]] Wire request_for(const Generation& generation) const {
    const SamplerSettings& sampler = generation.settings.sampler;
    Wire request{{"model", endpoint().model.name},
                 {"stream", true},
                 {"logprobs", generation.alternatives > 0},
                 {"top_logprobs", generation.alternatives},
                 // So that a prompt that is too long is an error.
                 {"truncate", false},
                 {"shift", false},
                 {"options",
                  {{"num_predict", generation.settings.length},
                   {"seed", generation.seed},
                   {"temperature", sampler.temperature},
                   {"top_k", sampler.top_k},
                   {"top_p", sampler.top_p},
                   {"min_p", sampler.min_p},
                   {"typical_p", 1},
                   {"repeat_penalty", 1},
                   {"presence_penalty", 0},
                   {"frequency_penalty", 0}}}};
    if (generation.prompt.chat) {
      // The model's own stop strings stay, since some templates end a turn with them.
      request["messages"] = chat_messages(*generation.prompt.chat);
    } else {
      request.update({{"prompt", generation.prompt.text}, {"raw", true}});
      request["options"]["stop"] = Wire::array();
    }
    return request;
  }
};

}  // namespace

std::unique_ptr<Dialect> make_ollama_dialect(Endpoint endpoint) {
  return std::make_unique<OllamaDialect>(std::move(endpoint));
}

}  // namespace otherwords::remote
