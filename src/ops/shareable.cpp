#include "ops/shareable.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "tables/json_lines.h"
#include "tables/table.h"
#include "tables/table_cells.h"
#include "request/limits.h"
#include "ops/operations.h"

namespace otherwords {
namespace {

using Names = std::set<std::string>;

// As JSON Lines, in which every row can stay on its line. A table with nothing else in it stays as it was.
void keep_columns(Json& content, const Table& table, const Names& kept) {
  const auto is_kept = [&](const std::string& column) { return kept.contains(cells::folded(column)); };
  if (table.notes.empty() && std::ranges::all_of(table.columns, is_kept) &&
      !looks_like_json(content.get_ref<const std::string&>()))
    return;
  std::string lines;
  int line = 1;
  for (const TableRow& row : table.rows) {
    Json object = Json::object();
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (is_kept(table.columns[i])) object[table.columns[i]] = row.cells[i];
    }
    lines.append(row.line - std::exchange(line, row.line), '\n').append(write_json(object));
  }
  content = lines + "\n";
}

void trim_scored_table(Json& request, std::vector<ScoreCondition>& conditions,
                       std::span<const std::string> chosen) {
  const Table table = read_table(request["table"].get<std::string>(), limits::table_rows);
  std::vector<std::size_t> used;
  for (const char* field : {"context_column", "region_column", "column"}) {
    if (const std::string name = request.value(field, ""); !name.empty())
      used.push_back(find_column(table, name));
  }
  const bool names_text = !request.value("column", "").empty();
  if (!names_text) used.push_back(find_text_column(table, used));
  const std::string& text_column = table.columns[used.back()];
  for (const std::string& name : chosen) used.push_back(find_column(table, name));
  Names kept;
  for (const std::size_t column : used) kept.insert(cells::folded(table.columns[column]));
  if (!names_text && kept.size() < table.columns.size()) request["column"] = text_column;
  keep_columns(request["table"], table, kept);
  for (ScoreCondition& condition : conditions)
    std::erase_if(condition.values,
                  [&](const auto& value) { return !kept.contains(cells::folded(value.first)); });
}

void trim_value_tables(Json& request, const Names& used) {
  if (const std::string content = request.value("vary_table", ""); !content.empty())
    keep_columns(request["vary_table"], read_table(content, limits::conditions), used);
  if (!request.contains("condition")) return;
  for (Json& own : request["condition"]) trim_value_tables(own, used);
}

void trim_import(ImportSummary& summary) {
  std::erase_if(summary.columns, [&](const std::string& column) {
    return std::ranges::count(summary.text_columns, column) + std::ranges::count(summary.by, column) == 0;
  });
  std::erase_if(summary.groups, [](const ImportSummary::Group& group) { return !group.chosen; });
}

// Calls `visit` for each text of the request that may be a path.
void visit_paths(Json& request, const auto& visit) {
  for (const auto& [key, value] : request.items()) {
    for (Json& item : value) {
      if (item.is_string() && (key.ends_with("model") || key == "embedder" || key == "name"))
        visit(item.template get_ref<std::string&>());
      if (item.is_object() && (key == "condition" || key == "file")) visit_paths(item, visit);
    }
  }
}

// Gives each absolute path its last names, as few as tell it from the others.
class PathShortener {
 public:
  void add(const std::string& path) {
    if (path.starts_with('/')) short_of_[path];
  }

  void settle() {
    for (auto& [path, short_path] : short_of_) {
      const std::string whole = path.substr(0, path.find_last_not_of('/') + 1);
      std::size_t begin = whole.rfind('/');
      const auto is_shared = [&, &own = path](const auto& other) {
        return other.first != own && other.first.ends_with(own.substr(begin));
      };
      while (begin != 0 && begin != std::string::npos && std::ranges::any_of(short_of_, is_shared))
        begin = whole.rfind('/', begin - 1);
      short_path = "." + path.substr(std::min(begin, path.size()));
    }
  }

  void operator()(std::string& text) const {
    for (const auto& [path, short_path] : short_of_) {
      for (std::size_t at = text.find(path); at != std::string::npos;
           at = text.find(path, at + short_path.size()))
        text.replace(at, path.size(), short_path);
    }
  }

  void operator()(ModelReference& model) const {
    (*this)(model.id);
    if (!model.server) return;
    ServerFacts facts = *model.server;
    (*this)(facts.model);
    model.server = std::make_shared<ServerFacts>(std::move(facts));
  }

 private:
  std::map<std::string, std::string, std::greater<>>
      short_of_;  // A path comes before those that it begins with.
};

void for_each_condition(Document& document, const auto& visit) {
  std::visit([&](auto& conditions) { std::ranges::for_each(conditions, visit); }, document.conditions);
}

void shorten_paths(Document& document, Json& request) {
  PathShortener shorten;
  visit_paths(request, [&](const std::string& path) { shorten.add(path); });
  for_each_condition(document, [&](const Condition& each) {
    shorten.add(each.model.server ? each.model.server->model : each.model.id);
  });
  shorten.settle();

  visit_paths(request, shorten);
  for_each_condition(document, [&](Condition& each) {
    shorten(each.label);
    shorten(each.model);
  });
  for (std::string& warning : document.warnings) shorten(warning);
  if (document.graph && document.graph->embedder) shorten(*document.graph->embedder);
  if (document.statistics && document.statistics->embedder) shorten(*document.statistics->embedder);
  if (document.keyword_map) shorten(document.keyword_map->model);
  if (document.sentiment) shorten(document.sentiment->model);
  if (document.imported) {
    for (ImportSummary::Group& group : document.imported->groups) shorten(group.label);
  }
  if (document.list_findings) {
    for (PooledCoverage& pool : document.list_findings->pools) shorten(pool.label);
  }
}

}  // namespace

Document shareable(Document document, std::span<const std::string> kept_columns) {
  Json request = Json::parse(document.request_json);
  // The request of a file may be anything.
  std::ignore = recorded_request(operation_of(document), request);
  auto* scores = std::get_if<std::vector<ScoreCondition>>(&document.conditions);
  if (scores != nullptr && !request.value("table", "").empty())
    trim_scored_table(request, *scores, kept_columns);
  Names used;
  for_each_condition(document, [&](const Condition& each) {
    for (const auto& [name, value] : each.values) used.insert(cells::folded(name));
  });
  for (const std::string& name : kept_columns) used.insert(cells::folded(name));
  trim_value_tables(request, used);
  if (document.imported) trim_import(*document.imported);
  shorten_paths(document, request);
  document.request_json = write_json(request);
  return document;
}

}  // namespace otherwords
