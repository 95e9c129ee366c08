#include "tables/json_values.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"

namespace otherwords {
namespace {

std::size_t value_size(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (in_string) {
      if (c == '\n') return i;  // Cut short, which the parser will say.
      if (c == '\\') ++i;
      in_string = c != '"';
      if (!in_string && depth == 0) return i + 1;
    } else if (c == '"') {
      in_string = true;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if ((c == '}' || c == ']') && --depth <= 0) {
      return i + 1;
    } else if (depth == 0 && (c == ',' || c == '\n')) {
      return i;
    }
  }
  return text.size();
}

std::vector<JsonValueText> split_sequence(std::string_view rest, int line, std::vector<std::string>& notes) {
  std::vector<JsonValueText> values;
  int first_comment = 0;
  const auto take = [&](std::size_t size) {
    const std::string_view taken = rest.substr(0, size);
    line += static_cast<int>(std::ranges::count(taken, '\n'));
    rest.remove_prefix(taken.size());
    return taken;
  };
  constexpr std::string_view between = " \t\r\n,";
  for (take(rest.find_first_not_of(between)); !rest.empty(); take(rest.find_first_not_of(between))) {
    const int first_line = line;
    if (rest.starts_with('#') || rest.starts_with("//")) {
      if (first_comment == 0) first_comment = line;
      take(rest.find('\n'));
    } else {
      values.push_back({first_line, take(value_size(rest))});
    }
  }
  if (first_comment != 0)
    notes.push_back(fmt::format("Comments were passed over, the first on line {}.", first_comment));
  return values;
}

}  // namespace

std::vector<JsonValueText> split_json_values(std::string_view content, std::vector<std::string>& notes) {
  std::vector<JsonValueText> values = split_sequence(content, 1, notes);
  if (values.empty() || !values.front().text.starts_with('[')) return values;
  const auto [line, list] = values.front();
  if (values.size() > 1 && list.ends_with(']')) return values;
  if (list.ends_with(']')) return split_sequence(list.substr(1, list.size() - 2), line, notes);
  throw Error(
      ErrorCode::bad_request,
      fmt::format(
          "The list that begins on line {} breaks off on line {}; close its last text and the list itself.",
          line, line + std::ranges::count(list.substr(0, list.find_last_not_of('\n')), '\n')));
}

}  // namespace otherwords
