#include "text/word_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/error.h"
#include "text/units.h"
#include "text/visible.h"

namespace otherwords {
namespace {

constexpr std::size_t most_entries = 100'000;
constexpr std::string_view separators = ",;\t";

std::vector<std::string_view> split_at(std::string_view text, std::string_view marks) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find_first_of(marks));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    parts.push_back(part);
  }
  return parts;
}

// A spreadsheet pads a column with separators, and quotes some cells.
std::string_view without_padding(std::string_view line) {
  line = without_edge_space(line);
  line = line.substr(0, line.find_last_not_of(separators) + 1);
  return line.substr(std::min(line.find_first_not_of(separators), line.size()));
}

bool is_quoted(std::string_view cell) {
  return cell.size() > 1 && cell.front() == '"' && cell.find('"', 1) == cell.size() - 1;
}

std::vector<std::string_view> find_entries(const std::string& name, std::string_view content) {
  if (content.starts_with("\uFEFF")) content.remove_prefix(3);
  std::vector<std::string_view> lines;
  for (const std::string_view line : split_at(content, "\r\n")) {
    const std::string_view bare = without_padding(line);
    if (!bare.empty() && !bare.starts_with("# ") && bare != "#" && !bare.starts_with("sep="))
      lines.push_back(bare);
  }
  const auto has_cells = [](std::string_view line) {
    return !is_quoted(line) && line.find_first_of(separators) != std::string_view::npos;
  };
  if (lines.size() == 1 && has_cells(lines.front())) return split_at(lines.front(), separators);
  if (2 * std::ranges::count_if(lines, has_cells) > std::ssize(lines)) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format(
            "The word list {} has several columns; keep one entry on each line, with | between its forms.",
            make_visible(name)));
  }
  return lines;
}

}  // namespace

std::vector<std::string> split_forms(std::string_view entry) {
  std::vector<std::string> forms(1);
  for (std::size_t i = 0; i < entry.size(); ++i) {
    if (entry[i] == '|') {
      forms.emplace_back();
    } else {
      forms.back() += entry[entry.substr(i).starts_with("\\|") ? ++i : i];
    }
  }
  return forms;
}

WordList parse_word_list(std::string name, std::string_view content) {
  WordList list{.name = std::move(name), .source = "Your own list."};
  std::set<std::vector<std::string>> seen;
  for (std::string_view text : find_entries(list.name, content)) {
    text = without_edge_space(text);
    ListEntry entry;
    for (const std::string& form : split_forms(is_quoted(text) ? text.substr(1, text.size() - 2) : text)) {
      if (const std::string_view bare = without_edge_space(form); !bare.empty())
        entry.forms.emplace_back(bare);
    }
    if (!entry.forms.empty() && seen.insert(entry.forms).second) list.entries.push_back(std::move(entry));
    if (list.entries.size() > most_entries) {
      throw Error(ErrorCode::too_large, fmt::format("The word list {} has more than {} entries; shorten it.",
                                                    make_visible(list.name), most_entries));
    }
  }
  if (list.entries.empty()) {
    throw Error(ErrorCode::bad_request,
                fmt::format("The word list {} is empty; put a word or phrase on each line.",
                            make_visible(list.name)));
  }
  return list;
}

}  // namespace otherwords
