#include "formats/import/own_document.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "formats/samples_json.h"

namespace otherwords {
namespace {

template <typename Value>
std::optional<Value> member(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return std::nullopt;
  return found->get<Value>();
}

[[noreturn]] void refuse_damaged(std::string_view cause) {
  throw Error(ErrorCode::bad_request,
              fmt::format("The document is damaged ({}); use the file as otherwords wrote it.", cause));
}

Output read_output(const Json& json) {
  Output output{.text = json.at("text"),
                .logprob = member<double>(json, "logprob"),
                .sampler_logprob = member<double>(json, "sampler_logprob"),
                .source_line = member<int>(json, "source_line"),
                .prompt = member<std::string>(json, "prompt")};
  for (const Finish finish : {Finish::eos, Finish::stop, Finish::length}) {
    if (member<std::string>(json, "finish") == finish_name(finish)) output.finish = finish;
  }
  const auto ends = member<std::vector<int>>(json, "token_ends");
  if (!ends) return output;
  const std::optional ids =
      member<std::vector<TokenId>>(json, "token_ids").value_or(std::vector(ends->size(), first_stand_in));
  const std::optional logprobs =
      member<std::vector<double>>(json, "token_logprobs").value_or(std::vector<double>(ends->size()));
  if (logprobs->size() != ids->size() || ends->size() != ids->size() || !std::ranges::is_sorted(*ends)) {
    refuse_damaged("an output's lists of tokens disagree");
  }
  output.tokens.emplace();
  for (std::size_t i = 0; i < ids->size(); ++i)
    output.tokens->push_back({(*ids)[i], (*logprobs)[i], (*ends)[i]});
  return output;
}

SampleCondition read_condition(const Json& json, const char* outputs) {
  SampleCondition condition;
  condition.label = json.at("label");
  condition.prompt = json.at("prompt");
  const Json values = member<Json>(json, "values").value_or(Json::object());
  for (const auto& [name, value] : values.items()) condition.values.emplace_back(name, value);
  if (const auto model = member<Json>(json, "model"))
    condition.model = {model->at("id"), member<std::string>(*model, "revision")};
  for (const Json& token : member<Json>(json, "prompt_tokens").value_or(Json::array())) {
    const std::vector<unsigned char> bytes = token.at("bytes");
    condition.prompt_tokens.push_back({member<TokenId>(token, "token_id").value_or(first_stand_in),
                                       {bytes.begin(), bytes.end()},
                                       token.at("special")});
  }
  condition.start_tokens = json.value("start_tokens", 0);
  condition.chat = json.value("chat", false);
  if (const auto settings = member<Json>(json, "settings")) {
    condition.settings = {
        {settings->at("temperature"), settings->at("top_k"), settings->at("top_p"), settings->at("min_p")},
        settings->at("length"),
        settings->at("stop")};
  }
  for (const Json& output : json.at(outputs)) condition.outputs.push_back(read_output(output));
  return condition;
}

}  // namespace

bool is_own_document(const Json& object) {
  return object.contains("format") && object.contains("kind") && object.contains("conditions");
}

std::vector<SampleCondition> read_own_outputs(const Json& document) {
  if (document["format"] != document_format) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("The document has format {:.20}, and this version reads format {}; update otherwords.",
                    write_json(document["format"]), document_format));
  }
  const bool is_tree = document["kind"] == TreeCondition::kind;
  if (!is_tree && document["kind"] != SampleCondition::kind) {
    throw Error(ErrorCode::bad_request, "The document has no outputs; give one from sample, graph or tree.");
  }
  try {
    std::vector<SampleCondition> conditions;
    for (const Json& condition : document["conditions"])
      conditions.push_back(read_condition(condition, is_tree ? "beams" : "outputs"));
    return conditions;
  } catch (const Json::exception& error) {
    refuse_damaged(error.what());
  }
}

}  // namespace otherwords
