#include "ops/replay.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/embedded_file.h"
#include "record/json.h"

namespace otherwords {

std::span<const EmbeddedFile> embedded_corrections();

namespace {

std::array<int, 3> version_numbers(const std::string& version) {
  std::array<int, 3> numbers{};
  std::istringstream text(version);
  for (int& number : numbers) (text >> number).ignore();
  return numbers;
}

// Whether some value under `key`, at any depth, is neither null, empty nor false.
bool has_value(const Json& json, const std::string& key) {
  if (!json.is_structured()) return false;
  if (json.contains(key) && !json[key].empty() && json[key] != Json("") && json[key] != false) return true;
  return std::ranges::any_of(json, [&](const Json& inner) { return has_value(inner, key); });
}

}  // namespace

std::vector<Correction> corrections_at(const Document& saved, const std::set<std::string>& places) {
  const Json document = Json::parse(record_json(saved));
  const auto is_changed = [&](const std::string& part) {
    return std::ranges::any_of(
        places, [&](const std::string& place) { return (place + ".").starts_with(part + "."); });
  };
  std::vector<Correction> found;
  for (const Json& each : Json::parse(embedded_corrections().front().content)) {
    const bool bears_on_it = version_numbers(saved.version) <= version_numbers(each["last_without"]) &&
                             std::ranges::find(each["kinds"], document["kind"]) != each["kinds"].end() &&
                             std::ranges::any_of(each["places"], is_changed) &&
                             (!each.contains("needs") || has_value(document["conditions"], each["needs"]));
    if (!bears_on_it) continue;
    found.push_back({.version = each["version"], .says = each["says"]});
    if (each.contains("explains_all")) break;
  }
  return found;
}

}  // namespace otherwords
