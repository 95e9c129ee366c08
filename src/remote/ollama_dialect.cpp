#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/utf8.h"
#include "remote/dialect.h"
#include "remote/server_vocabulary.h"
#include "text/units.h"

namespace otherwords::remote {
namespace {

// Ollama's own routes. Its OpenAI routes cannot lift top_k, and put a template around any prompt.
class OllamaDialect final : public Dialect {
 public:
  using Dialect::Dialect;

  Declared introduce() override {
    const Wire shown = post("/api/show", Wire::object());
    const std::string layout = text_member(shown, "template");
    // `renderer` is never filled in, though the Modelfile has the line.
    const bool has_renderer = text_member(shown, "modelfile").find("\nRENDERER ") != std::string::npos;
    own_system_ = text_member(shown, "system");
    own_messages_ = member(shown, "messages").size();
    Declared declared{.chats = has_renderer || (!layout.empty() && layout != "{{ .Prompt }}")};
    // Where Ollama puts no token before a text, ours must be spelled out in it.
    if (member(member(shown, "model_info"), "tokenizer.ggml.add_bos_token") != false) return declared;
    const Wire facts = member(post("/api/show", {{"verbose", true}}), "model_info");
    const Wire& tokens = member(facts, "tokenizer.ggml.tokens");
    if (const Wire& bos = member(facts, "tokenizer.ggml.bos_token_id");
        bos.is_number_unsigned() && bos < tokens.size())
      declared.bos = tokens.at(bos.get<std::size_t>());
    if (std::ranges::find(tokens, Wire("<|endoftext|>")) != tokens.end()) declared.eos = "<|endoftext|>";
    return declared;
  }

  void disclose_additions(const ChatPrompt& chat) override {
    if (!own_system_.empty() && !chat.system) {
      connection().warn(
          WarningCode::server_prompt,
          fmt::format("gives {} the system text of its Modelfile, \"{}\"; give your own to replace it.",
                      endpoint().model.name, shortened(own_system_, 200)));
    }
    if (own_messages_ > 0)
      connection().warn(WarningCode::server_prompt,
                        fmt::format("puts the {} messages of the Modelfile of {} before each chat.",
                                    own_messages_, endpoint().model.name));
  }

  // Ollama cuts a token to whole characters, so an empty one may be the end of the text or a part of a
  // character, and a space may have such a part after it. Drawing them shows which.
  std::vector<WireToken> predict(const Generation& generation) override {
    std::vector<WireToken> top = Dialect::predict(generation);
    const auto places_of = [&](std::string_view bytes) {
      std::vector<int> places;
      for (int i = 0; i < std::ssize(top); ++i) {
        if (top[i].bytes == bytes) places.push_back(i);
      }
      return places;
    };
    const std::vector<int> spaces = places_of(" ");
    const std::vector<int> empties = places_of("");

    const auto is_space = [](const Generated& drawn) { return drawn.text == " " && !drawn.steps.empty(); };
    const auto space = spaces.empty() ? std::nullopt : draw_until(generation, spaces.back() + 1, is_space);
    const auto distance = [&](int place) {
      return std::abs(top[place].logprob.value_or(0) - space->steps[0].chosen.logprob.value_or(0));
    };
    const int true_space = space ? std::ranges::min(spaces, {}, distance) : -1;

    const auto holds_end = [&](int place) {
      return draw_until(generation, place + 1,
                        [](const Generated& drawn) { return drawn.finish == Finish::eos; })
          .has_value();
    };
    const bool spells_end = std::ranges::any_of(top, [](const WireToken& token) {
      return std::ranges::count(end_markers(), token.bytes.value_or("")) > 0;
    });
    const int end = empties.empty() || spells_end || !holds_end(empties.back())
                        ? -1
                        : *std::find_if(empties.begin(), empties.end() - 1, holds_end);

    for (int i = 0; i < std::ssize(top); ++i) {
      if ((top[i].bytes == " " && i != true_space) || (top[i].bytes == "" && i != end))
        *top[i].bytes += "\uFFFD";
    }
    return top;
  }

  Generated generate(const Generation& generation) override {
    Generated generated;
    std::string last;
    int repeats = 0;
    const auto take = [&](const Wire& event) {
      const Wire& message = member(event, "message");
      const Wire& text = generation.prompt.chat ? member(message, "content") : member(event, "response");
      if (!text.is_null()) generated.text += text.get<std::string>();
      const std::string thinking = text_member(generation.prompt.chat ? message : event, "thinking");
      generated.reasoning += thinking;
      const std::string piece(
          without_edge_space(text.is_string() ? thinking + text.get<std::string>() : thinking));
      repeats = std::exchange(last, piece) == piece ? repeats + 1 : 1;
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
    // Ollama gives up on a token that repeats, in older versions without a word. It would do so again.
    const auto is_all_there_is = [&](std::string_view error) {
      constexpr int most_repeats = 30;
      if (error.empty() ? repeats < most_repeats : error.find("token repeat limit") == std::string_view::npos)
        return false;
      connection().warn(WarningCode::server_output,
                        "broke off some outputs that kept repeating a token, which have no finish.");
      return true;
    };
    const auto restart = [&] {
      generated = {};
      repeats = 0;
    };
    connection().stream(endpoint().root + (generation.prompt.chat ? "/api/chat" : "/api/generate"),
                        request_for(generation), {restart, take, is_all_there_is});
    return generated;
  }

 private:
  // Draws evenly from the likeliest tokens, often enough to miss one of them once in 400 times.
  template <typename Wanted>
  std::optional<Generated> draw_until(Generation generation, int likeliest, Wanted wanted) {
    generation.settings = {.sampler = {.temperature = 50, .top_k = likeliest}, .length = 1};
    generation.alternatives = 1;
    for (int draw = 0; draw < (likeliest == 1 ? 1 : 6 * likeliest); ++draw) {
      generation.seed = draw;
      if (Generated drawn = generate(generation); wanted(drawn)) return drawn;
    }
    return std::nullopt;
  }

  [[nodiscard]] Wire request_for(const Generation& generation) const {
    const SamplerSettings& sampler = generation.settings.sampler;
    Wire request{{"model", endpoint().model.name},
                 {"stream", true},
                 {"logprobs", generation.alternatives > 0},
                 {"top_logprobs", generation.alternatives},
                 // So that a prompt that is too long is an error.
                 {"truncate", false},
                 {"shift", false},
                 {"options", with_sampler(sampler, {{"num_predict", generation.settings.length},
                                                    {"seed", generation.seed},
                                                    {"typical_p", 1},
                                                    {"repeat_penalty", 1},
                                                    {"presence_penalty", 0},
                                                    {"frequency_penalty", 0}})}};
    if (generation.prompt.chat) {
      // The model's own stop strings stay, since some templates end a turn with them.
      request["messages"] = chat_messages(*generation.prompt.chat);
      if (const std::string& reasoning = generation.prompt.chat->reasoning; !reasoning.empty())
        request["think"] =
            reasoning == "on" || reasoning == "off" ? Wire(reasoning == "on") : Wire(reasoning);
    } else {
      request.update({{"prompt", generation.prompt.text}, {"raw", true}});
      request["options"]["stop"] = Wire::array();
    }
    return request;
  }

  std::string own_system_;
  std::size_t own_messages_ = 0;
};

}  // namespace

std::unique_ptr<Dialect> make_ollama_dialect(Endpoint endpoint) {
  return std::make_unique<OllamaDialect>(std::move(endpoint));
}

}  // namespace otherwords::remote
