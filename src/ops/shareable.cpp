#include "ops/export.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "ops/operations.h"
#include "request/limits.h"
#include "request/placeholders.h"
#include "tables/table.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

void trim_value_tables(Json& request, const std::set<std::string>& used) {
  if (const std::string content = request.value("vary_table", ""); !content.empty())
    keep_columns(request["vary_table"].get_ref<std::string&>(),
                 read_table(content, limits::table_rows, {.header = "yes"}), used);
  if (!request.contains("condition")) return;
  for (Json& own : request["condition"]) trim_value_tables(own, used);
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

 private:
  std::map<std::string, std::string, std::greater<>>
      short_of_;  // A path comes before those that it begins with.
};

void shorten_model(ModelReference& model, const ShortenPaths& shorten) {
  shorten(model.id);
  if (!model.server) return;
  ServerFacts facts = *model.server;
  shorten(facts.model);
  model.server = std::make_shared<ServerFacts>(std::move(facts));
}

}  // namespace

ShortenPaths path_shortener(const Document& document) {
  PathShortener shorten;
  Json request = Json::parse(document.request.text);
  visit_paths(request, [&](const std::string& path) { shorten.add(path); });
  for (const Condition* each : document.all_conditions())
    shorten.add(each->model.server ? each->model.server->model : each->model.id);
  shorten.settle();
  return shorten;
}

std::unique_ptr<Document> shareable(const Document& document, std::span<const std::string> kept_columns) {
  // The request of a file may be anything.
  std::ignore = request_of(operation_named(document.operation()), document.request);
  const ShortenPaths shorten = path_shortener(document);
  std::unique_ptr<Document> shared = document.clone();
  shared->trim(kept_columns, shorten);

  std::set<std::string> used;
  for (const std::string& name : kept_columns) used.insert(cells::folded(name));
  for (const std::string& name : shared->studied_columns()) used.insert(cells::folded(name));
  Json request = Json::parse(shared->request.text);
  for (const std::string& name : bracketed_names(request.value("expect", "")))
    used.insert(cells::folded(name));
  for (const Condition* each : shared->all_conditions()) {
    for (const auto& [name, value] : each->values) used.insert(cells::folded(name));
  }
  for (Condition* each : shared->all_conditions()) {
    std::erase_if(each->row, [&](const auto& cell) { return !used.contains(cells::folded(cell.first)); });
    for (auto& [name, level] : each->levels) shorten(level);
    shorten(each->label);
    shorten_model(each->model, shorten);
  }
  for (Study& study : shared->studies) study.for_each_text(shorten);
  for (ModelReference* model : shared->helper_models()) shorten_model(*model, shorten);
  std::ranges::for_each(shared->warnings, shorten);

  trim_value_tables(request, used);
  visit_paths(request, shorten);
  shared->request = {write_json(request)};
  return shared;
}

}  // namespace otherwords
