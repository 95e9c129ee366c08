#include "samples/import/condition_labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "tables/table_cells.h"
#include "text/utf8.h"
#include "text/visible.h"

namespace otherwords {
namespace {

constexpr std::size_t longest_label_characters = 200;

struct SharedEdges {
  std::size_t start = 0;
  std::size_t end = 0;
};

// Whole words only, and none if some text would have nothing left.
SharedEdges find_shared_edges(const std::set<std::string_view>& texts) {
  std::string_view start = *texts.begin();
  std::string_view end = start;
  for (const std::string_view text : texts) {
    start = start.substr(0, std::ranges::mismatch(start, text).in1 - start.begin());
    end.remove_prefix(end.rend() - std::mismatch(end.rbegin(), end.rend(), text.rbegin(), text.rend()).first);
  }
  const SharedEdges edges{start.find_last_of(" \n") + 1,
                          end.size() - std::min(end.find_first_of(" \n"), end.size())};
  const auto is_used_up = [&](std::string_view text) { return text.size() <= edges.start + edges.end; };
  return std::ranges::any_of(texts, is_used_up) ? SharedEdges() : edges;
}

std::string value_label(const std::string& column, std::string_view value, SharedEdges edges) {
  if (value.empty() || cells::is_number(value))
    return make_visible(fmt::format("{} {}", column, value.empty() ? "(empty)" : value));
  value = value.substr(edges.start, value.size() - edges.start - edges.end);
  return make_edges_visible(shortened(value, longest_label_characters));
}

// Without their folders, where that still tells them apart.
std::vector<std::string> short_file_names(std::span<const std::string> paths) {
  std::vector<std::string> names;
  for (const std::string& path : paths) names.push_back(std::filesystem::path(path).filename());
  if (std::set(names.begin(), names.end()).size() < std::set(paths.begin(), paths.end()).size())
    names.assign(paths.begin(), paths.end());
  for (std::string& name : names) name = name.empty() ? "outputs" : make_visible(name);
  return names;
}

}  // namespace

void label_imported(std::span<SampleCondition> conditions, std::span<const std::string> file_names) {
  std::map<std::string, std::set<std::string_view>> values_of;
  for (const SampleCondition& condition : conditions) {
    for (const auto& [column, value] : condition.values) values_of[column].insert(value);
  }
  std::map<std::string, SharedEdges> edges_of;
  for (const auto& [column, values] : values_of) edges_of[column] = find_shared_edges(values);
  const std::vector<std::string> files = short_file_names(file_names);
  const bool one_file = std::ranges::count(files, files.front()) == std::ssize(files);

  std::set<std::string> taken;
  std::map<std::string, int> repeats;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    SampleCondition& condition = conditions[i];
    std::vector<std::string> parts;
    if (!one_file) parts.push_back(files[i]);
    if (!condition.label.empty()) parts.push_back(condition.label);
    for (const auto& [column, value] : condition.values) {
      if (condition.label.empty() && (values_of[column].size() > 1 || one_file))
        parts.push_back(value_label(column, value, edges_of[column]));
    }
    const std::string label = parts.empty() ? files[i] : fmt::to_string(fmt::join(parts, " · "));
    for (condition.label = label; !taken.insert(condition.label).second;)
      condition.label = fmt::format("{} ({})", label, ++repeats[label] + 1);
  }
}

}  // namespace otherwords
