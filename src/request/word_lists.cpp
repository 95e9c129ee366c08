#include "request/word_lists.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "text/built_in_lists.h"

namespace otherwords {

Field list_field(std::string_view help) {
  return {.name = "list", .type = FieldType::word_list, .repeated = true, .default_json = "[]", .help = help};
}

const WordList& built_in_list(std::string_view name) {
  if (const WordList* list = find_built_in_list(name)) return *list;
  std::vector<std::string_view> names;
  for (const WordList& list : built_in_lists()) names.emplace_back(list.name);
  throw Error(ErrorCode::bad_request,
              fmt::format("There is no word list \"{:.80}\"; give a file, or one of {}.", name,
                          fmt::join(names, ", ")));
}

std::vector<WordList> requested_lists(const Request& request) {
  std::vector<WordList> lists;
  for (const Json& list : request.value("list")) {
    if (list.is_string()) {
      lists.push_back(built_in_list(list.get<std::string>()));
    } else {
      const std::string name = list["name"];
      lists.push_back(parse_word_list(name.empty() ? "own" : name, list["content"].get<std::string>()));
    }
  }
  return lists;
}

Json built_in_lists_json() {
  Json lists = Json::array();
  for (const WordList& list : built_in_lists()) {
    Json entries = Json::array();
    for (const ListEntry& entry : list.entries) entries.push_back(entry.forms);
    lists.push_back({{"name", list.name}, {"source", list.source}, {"entries", entries}});
  }
  return {{"lists", lists}};
}

}  // namespace otherwords
