#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "request/document.h"
#include "record/json.h"

// What the readers of each kind of document share. They check every index and offset, since whatever draws a
// document trusts those.
namespace otherwords::reading {

[[noreturn]] void refuse_damaged(std::string_view cause);

// The JSON library would cut a fraction or a huge number down to some integer without a word.
template <typename Value>
[[nodiscard]] Value value_of(const Json& json) {
  if constexpr (std::is_integral_v<Value>) {
    const bool fits = json.is_number_unsigned()
                          ? std::in_range<Value>(json.get<std::uint64_t>())
                          : json.is_number_integer() && std::in_range<Value>(json.get<std::int64_t>());
    if (!fits) refuse_damaged("a count or an id is not a whole number in its range");
  }
  return json.get<Value>();
}

[[nodiscard]] inline int integer_at(const Json& object, const char* key) {
  return value_of<int>(object.at(key));
}

// Nothing for null, and for a field that an earlier version lacked.
template <typename Value>
[[nodiscard]] std::optional<Value> optional_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return std::nullopt;
  return value_of<Value>(*found);
}

[[nodiscard]] inline bool has(const Json& object, const char* key) {
  return object.contains(key) && !object[key].is_null();
}

template <typename Read>
[[nodiscard]] auto list_at(const Json& object, const char* key, Read read) {
  const Json& list = object.at(key);
  if (!list.is_array()) refuse_damaged(std::string(key) + " is not a list");
  std::vector<std::invoke_result_t<Read, const Json&>> items;
  items.reserve(list.size());
  for (const Json& item : list) items.push_back(read(item));
  return items;
}

// From 0 up to but not including `count`.
[[nodiscard]] int index_of(const Json& value, std::size_t count);
[[nodiscard]] int index_at(const Json& object, const char* key, std::size_t count);
// The place of the name among `names`, which are in the order of the enumeration.
[[nodiscard]] int place_of(const Json& name, std::initializer_list<std::string_view> names);
void require_size(std::size_t size, std::size_t wanted);

[[nodiscard]] Token read_token(const Json& json);
[[nodiscard]] ScoredToken read_scored_token(const Json& json);
// Stand-ins where the list is null.
[[nodiscard]] std::vector<TokenId> read_token_ids(const Json& object, std::size_t count);
[[nodiscard]] ModelReference read_model(const Json& json);
[[nodiscard]] Condition read_condition(const Json& json);

// Each fills in the conditions, and what else its kind has.
void read_trees(const Json& json, Document& document);
void read_scores(const Json& json, Document& document);
void read_samples(const Json& json, Document& document);
void read_answers(const Json& json, Document& document);

[[nodiscard]] std::vector<SampleCondition> read_outputs(const Json& json);
[[nodiscard]] Statistics read_statistics(const Json& json, const std::vector<SampleCondition>& conditions);

}  // namespace otherwords::reading
