#include "formats/read/reading.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/servers_json.h"

namespace otherwords::reading {

void refuse_damaged(std::string_view cause) {
  throw Error(ErrorCode::bad_request,
              fmt::format("The document is damaged ({}); use the file as otherwords wrote it.", cause));
}

int index_of(const Json& value, std::size_t count) {
  if (!value.is_number_integer() || value.get<std::uint64_t>() >= count)
    refuse_damaged("an index or an offset is out of range");
  return value;
}

int index_at(const Json& object, const char* key, std::size_t count) {
  return index_of(object.at(key), count);
}

int place_of(const Json& name, std::initializer_list<std::string_view> names) {
  const auto* const found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end()) refuse_damaged(fmt::format("a value is none of {}", fmt::join(names, ", ")));
  return static_cast<int>(found - names.begin());
}

void require_size(std::size_t size, std::size_t wanted) {
  if (size != wanted) refuse_damaged("two lists that go together differ in length");
}

Token read_token(const Json& json) {
  const std::vector<unsigned char> bytes = list_at(json, "bytes", value_of<unsigned char>);
  return {optional_at<TokenId>(json, "token_id").value_or(first_stand_in),
          {bytes.begin(), bytes.end()},
          json.at("special")};
}

ScoredToken read_scored_token(const Json& json) { return {read_token(json), json.at("logprob")}; }

std::vector<TokenId> read_token_ids(const Json& object, std::size_t count) {
  auto ids = has(object, "token_ids") ? list_at(object, "token_ids", value_of<TokenId>)
                                      : std::vector(count, first_stand_in);
  require_size(ids.size(), count);
  return ids;
}

ModelReference read_model(const Json& json) {
  return {json.at("id"), optional_at<std::string>(json, "revision"),
          has(json, "server") ? std::make_shared<ServerFacts>(read_server_facts(json["server"])) : nullptr};
}

Condition read_condition(const Json& json) {
  Condition condition{.label = json.at("label"), .prompt = json.at("prompt")};
  for (const auto& [name, value] : json.at("values").items()) condition.values.emplace_back(name, value);
  if (has(json, "model")) condition.model = read_model(json["model"]);
  if (has(json, "prompt_tokens")) condition.prompt_tokens = list_at(json, "prompt_tokens", read_token);
  condition.start_tokens = index_at(json, "start_tokens", condition.prompt_tokens.size() + 1);
  condition.chat = json.at("chat");
  return condition;
}

}  // namespace otherwords::reading
