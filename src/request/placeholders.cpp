#include "request/placeholders.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "request/limits.h"
#include "text/pattern.h"

namespace otherwords {
namespace {

bool mentions(std::string_view prompt, const Placeholder& placeholder) {
  return prompt.find("<" + placeholder.name + ">") != std::string_view::npos;
}

void check(const Placeholder& placeholder, std::span<const std::string> prompts) {
  const std::string& name = placeholder.name;
  if (name.empty() || name.find_first_of("<>") != std::string::npos) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("\"{}\" cannot name a placeholder; for <PH> in the prompt, use the name PH.", name));
  }
  if (std::ranges::none_of(prompts,
                           [&](const std::string& prompt) { return mentions(prompt, placeholder); })) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("There are values for {0}, but no prompt has <{0}>; write it where they should go.",
                    name));
  }
  if (placeholder.values.empty()) {
    throw Error(ErrorCode::bad_request, fmt::format("<{}> has no values; give it at least one.", name));
  }
}

// A column that no prompt has may be an item's number, but some prompt must have one.
void check_columns(const PlaceholderValues& row, std::span<const std::string> prompts,
                   std::span<const Placeholder> placeholders) {
  std::vector<std::string> names;
  bool used = false;
  for (const auto& [name, value] : row) {
    if (std::ranges::count(placeholders, name, &Placeholder::name) > 0) {
      throw Error(ErrorCode::bad_request,
                  fmt::format("<{}> has values both in the table and beside it; keep one of the two.", name));
    }
    for (const std::string& prompt : prompts) used = used || mentions(prompt, {name});
    names.push_back("<" + name + ">");
  }
  if (used) return;
  throw Error(
      ErrorCode::bad_request,
      fmt::format(
          "No prompt has a placeholder of the table; write one of {:.200} where its values should go.",
          fmt::to_string(fmt::join(names, ", "))));
}

// With only the columns that the prompt has. One empty row if it has none.
std::vector<PlaceholderValues> rows_for(const std::string& prompt, std::span<const PlaceholderValues> rows) {
  std::vector<PlaceholderValues> own(rows.begin(), rows.end());
  for (PlaceholderValues& row : own)
    std::erase_if(row, [&](const auto& cell) { return !mentions(prompt, {cell.first}); });
  return own.empty() || own.front().empty() ? std::vector<PlaceholderValues>(1) : own;
}

// Calls visit(name, end) for each `<name>`, where `end` is the offset after it.
template <typename Visit>
void for_each_bracketed(std::string_view prompt, Visit visit) {
  for (std::size_t open = prompt.find('<'); open != std::string_view::npos;) {
    const std::size_t next = prompt.find_first_of("<>", open + 1);
    if (next == std::string_view::npos) return;
    if (prompt[next] == '>') visit(prompt.substr(open + 1, next - open - 1), next + 1);
    open = prompt.find('<', next);
  }
}

}  // namespace

std::string with_values(std::string_view prompt, const PlaceholderValues& values) {
  std::string text;
  std::size_t copied = 0;
  for_each_bracketed(prompt, [&](std::string_view name, std::size_t end) {
    const auto value = std::ranges::find(values, name, &PlaceholderValues::value_type::first);
    if (value == values.end()) return;
    text.append(prompt.substr(copied, end - name.size() - 2 - copied)).append(value->second);
    copied = end;
    if (text.size() > limits::text_bytes) {
      throw Error(ErrorCode::too_large,
                  fmt::format("With its values, the prompt is longer than the limit of {} MB; shorten it.",
                              limits::text_bytes / 1'000'000));
    }
  });
  return text.append(prompt.substr(copied));
}

void check_condition_count(std::size_t count) {
  if (count <= limits::conditions) return;
  throw Error(
      ErrorCode::too_large,
      fmt::format(
          "This compares more than the limit of {} conditions; give fewer prompts, values or settings.",
          limits::conditions));
}

std::vector<FilledPrompt> fill_placeholders(std::span<const std::string> prompts,
                                            std::span<const Placeholder> placeholders,
                                            std::span<const PlaceholderValues> rows,
                                            std::string_view beside) {
  check_condition_count(prompts.size());
  std::vector<std::string> all(prompts.begin(), prompts.end());
  all.emplace_back(beside);
  if (!rows.empty()) check_columns(rows.front(), all, placeholders);
  for (const Placeholder& placeholder : placeholders) check(placeholder, all);

  std::vector<FilledPrompt> filled;
  for (const std::string& prompt : prompts) {
    const std::string scope = fmt::format("{}\n{}", prompt, beside);
    std::vector<PlaceholderValues> combinations = rows_for(scope, rows);
    check_condition_count(filled.size() + combinations.size());
    for (const Placeholder& placeholder : placeholders) {
      if (!mentions(scope, placeholder)) continue;
      check_condition_count(filled.size() + (combinations.size() * placeholder.values.size()));
      std::vector<PlaceholderValues> longer;
      for (const PlaceholderValues& combination : combinations) {
        for (const std::string& value : placeholder.values) {
          longer.emplace_back(combination).emplace_back(placeholder.name, value);
        }
      }
      combinations = std::move(longer);
    }
    for (const PlaceholderValues& values : combinations)
      filled.push_back({with_values(prompt, values), values, prompt});
  }
  return filled;
}

std::vector<std::string> unfilled_names(const std::string& prompt,
                                        std::span<const Placeholder> placeholders) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> names;
  for_each_bracketed(prompt, [&](std::string_view name, std::size_t) {
    if (names.size() < most_named && looks_like_placeholder(name) && std::ranges::count(names, name) == 0 &&
        std::ranges::count(placeholders, name, &Placeholder::name) == 0) {
      names.emplace_back(name);
    }
  });
  return names;
}

}  // namespace otherwords
