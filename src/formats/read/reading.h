#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/document.h"
#include "formats/json.h"

// What the readers of each kind of document share. They check every index and offset, since whatever draws a
// document trusts those.
namespace otherwords::reading {

[[noreturn]] void refuse_damaged(std::string_view cause);

// Nothing for null, and for a field that an earlier version lacked.
template <typename Value>
[[nodiscard]] std::optional<Value> optional_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return std::nullopt;
  return found->get<Value>();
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
