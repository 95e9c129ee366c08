#include "tables/json_path.h"

#include <fmt/format.h>
#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <optional>

#include "core/error.h"
#include "tables/table_cells.h"

namespace otherwords {

namespace {

constexpr std::string_view path_marks = ".[]";

std::string_view after(std::string_view path, std::size_t size) {
  return path.substr(std::min(path.find_first_not_of(path_marks, size), path.size()));
}

// A key may itself have dots, so the longest that fits wins.
std::pair<const Json*, std::size_t> find_key(const Json& object, std::string_view path) {
  for (const bool exactly : {true, false}) {
    for (std::size_t size = path.size(); size > 0 && size != std::string_view::npos;
         size = path.find_last_of(path_marks, size - 1)) {
      const std::string_view name = path.substr(0, size);
      for (auto entry = object.begin(); entry != object.end(); ++entry) {
        if (exactly ? entry.key() == name : cells::folded(entry.key()) == cells::folded(name))
          return {&*entry, size};
      }
    }
  }
  return {nullptr, 0};
}

std::optional<std::ptrdiff_t> as_index(std::string_view segment) {
  std::ptrdiff_t index = 0;
  const auto [end, failure] = std::from_chars(segment.begin(), segment.end(), index);
  return failure == std::errc() && end == segment.end() ? std::optional(index) : std::nullopt;
}

void follow(const Json& value, std::string_view path, const PathMatch& beside, PathMatch match,
            std::vector<PathMatch>& found) {
  if (value.is_object() && !path.empty()) {
    const auto [member, size] = find_key(value, path);
    return member == nullptr ? found.push_back(match)
                             : follow(*member, after(path, size), beside, match, found);
  }
  if (!value.is_array() || value.empty()) {
    if (path.empty() && !value.is_null() && !value.is_array()) match.value = &value;
    return found.push_back(match);
  }
  const std::string_view segment = path.substr(0, path.find_first_of(path_marks));
  const std::optional<std::ptrdiff_t> index = as_index(segment);
  if (index || segment == "*") path = after(path, segment.size());
  if (index) {
    const std::ptrdiff_t place = *index < 0 ? *index + std::ssize(value) : *index;
    return place < 0 || place >= std::ssize(value) ? found.push_back(match)
                                                   : follow(value[place], path, beside, match, found);
  }
  const auto taken = std::ranges::find(beside.items, &value, [](const auto& item) { return item.first; });
  if (taken != beside.items.end()) return follow(value[taken->second], path, beside, match, found);
  for (match.items.emplace_back(&value, 0); match.items.back().second < value.size();
       ++match.items.back().second) {
    follow(value[match.items.back().second], path, beside, match, found);
  }
}

}  // namespace

std::vector<PathMatch> follow_path(const Json& record, std::string_view path, const PathMatch& beside) {
  std::vector<PathMatch> found;
  follow(record, cells::trimmed(path), beside, {}, found);
  return found;
}

std::string value_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : write_json(value);
}

}  // namespace otherwords
