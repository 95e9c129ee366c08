#include "hub/chat_template.h"

#include <bridge/bridge.h>
#include <bridge/cxx.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "hub/json_file.h"
#include "hub/names.h"

namespace otherwords::hub {
namespace {

using nlohmann::json;

constexpr const char* file_name = "chat_template.jinja";
// A unit pays for one instruction or 64 bytes of data. Each byte of the prompt brings another, so that a
// template can copy a long one many times over.
constexpr std::uint64_t base_fuel = 1'000'000;

// Of a string, a list of named templates or an object of them; null if none is the default.
json default_template(const json& setting) {
  if (setting.is_object()) return setting.value("default", json());
  if (!setting.is_array()) return setting;
  json found;
  for (const json& entry : setting) {
    if (entry.is_object() && entry.value("name", json()) == "default")
      found = entry.value("template", json());
  }
  return found;
}

// Jinja reads every kind of line break in a template as `\n`.
std::string with_unix_line_breaks(std::string_view source) {
  std::string result;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (source.substr(i, 2) != "\r\n") result += source[i] == '\r' ? '\n' : source[i];
  }
  return result;
}

// `{% generation %}` marks the assistant's text for training. Otherwise it only opens a scope, as `with`
// does.
std::string without_generation_tags(std::string source) {
  constexpr std::string_view tag = "generation";
  constexpr const char* padding = "-+ \t\n";
  for (std::size_t at = source.find("{%"); at != std::string::npos; at = source.find("{%", at + 2)) {
    std::size_t word = source.find_first_not_of(padding, at + 2);
    if (word == std::string::npos) break;
    if (source.compare(word, 3, "end") == 0) word += 3;
    // With spaces, so that the rest need not move.
    if (source.compare(word, tag.size(), tag) == 0) source.replace(word, tag.size(), "with      ");
  }
  return source;
}

// A template's message becomes part of our sentence.
std::string as_clause(const rust::String& message) {
  std::string clause(message);
  clause.erase(clause.find_last_not_of(".! \n") + 1);
  return excerpt(clause);
}

}  // namespace

json reasoning_variables(const std::string& reasoning) {
  if (reasoning.empty()) return json::object();
  // Qwen's templates read the first, DeepSeek's the second, and gpt-oss's a level.
  json variables{{"enable_thinking", reasoning != "off"}, {"thinking", reasoning != "off"}};
  if (reasoning != "on" && reasoning != "off") variables["reasoning_effort"] = reasoning;
  return variables;
}

ChatTemplate::ChatTemplate(ModelFiles& files, const json& setting,
                           std::map<std::string, std::string> variables)
    : model_(files.id()), variables_(std::move(variables)) {
  if (files.find(file_name)) {
    try {
      source_ = read_whole_file(files, file_name);
    } catch (const Error&) {
      defect_ = fmt::format("{} cannot be read", file_name);
    }
  } else if (const json chosen = default_template(setting); chosen.is_string()) {
    source_ = chosen.get<std::string>();
  } else if (!setting.is_null()) {
    defect_ = "tokenizer_config.json has no template named 'default'";
  }
  if (source_) source_ = without_generation_tags(with_unix_line_breaks(*source_));
}

std::string ChatTemplate::render(const ChatPrompt& prompt, std::time_t now) const {
  if (defect_) throw unusable_error(*defect_);
  if (!source_) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("The model '{}' has no chat template; turn chat off, or choose a chat model.", model_));
  }
  constexpr std::uint64_t fuel_per_turn = 10'000;
  bridge::TemplateInput input{
      .unix_seconds = now,
      .fuel = base_fuel + prompt.contents().size() + (fuel_per_turn * prompt.earlier.size())};
  for (const auto& [role, content] : prompt.turns()) input.messages.push_back({role, content});
  for (const auto& [name, text] : variables_) input.variables.push_back({name, text});

  const json settings = reasoning_variables(prompt.reasoning);
  for (const auto& [name, value] : settings.items()) {
    if (value.is_boolean()) input.switches.push_back({name, value});
    if (value.is_string()) input.variables.push_back({name, value.get<std::string>()});
  }
  bridge::Rendering rendering{};
  try {
    rendering = bridge::render_template(*source_, input);
  } catch (const std::invalid_argument&) {
    throw unusable_error("it is not valid UTF-8");
  } catch (const rust::Error& error) {
    throw unusable_error(excerpt(error.what()));
  }
  if (rendering.outcome == bridge::Outcome::OutOfFuel) throw unusable_error("it does too much work");
  if (rendering.outcome == bridge::Outcome::Raised) {
    throw Error(ErrorCode::bad_request,
                fmt::format("The chat template of '{}' refuses this prompt ({}); {}, or turn chat off.",
                            model_, as_clause(rendering.text),
                            prompt.system            ? "move the system text into the prompt"
                            : prompt.earlier.empty() ? "change the prompt"
                                                     : "change the messages"));
  }
  return std::string(rendering.text) + prompt.prefill;
}

Error ChatTemplate::unusable_error(const std::string& cause) const {
  return {ErrorCode::unsupported, fmt::format("The chat template of '{}' cannot be used ({}); turn chat off "
                                              "and write the prompt in the model's format yourself.",
                                              model_, cause)};
}

}  // namespace otherwords::hub
