#include "request/word_lists.h"

#include <fmt/format.h>

#include "text/word_list.h"

namespace otherwords {

const WordList& built_in_list(std::string_view name) {
  if (const WordList* list = find_built_in_list(name)) return *list;
  std::vector<std::string_view> names;
  for (const WordList& list : built_in_lists()) names.emplace_back(list.name);
  throw Error(ErrorCode::bad_request,
              fmt::format("There is no word list \"{:.80}\"; give a file, or one of {}.", name,
                          fmt::join(names, ", ")));
}

std::vector<WordList> read_lists(std::span<const GivenList> given) {
  std::vector<WordList> lists(given.size());
  std::ranges::transform(given, lists.begin(), [](const GivenList& list) {
    return concerning("list", [&] {
      return list.content ? parse_word_list(list.name.empty() ? "own" : list.name, *list.content)
                          : built_in_list(list.name);
    });
  });
  return lists;
}

BuiltInLists::BuiltInLists() {
  for (const WordList& list : built_in_lists()) {
    List& shown = lists.emplace_back(List{list.name, list.source});
    for (const ListEntry& entry : list.entries) shown.entries.push_back(entry.forms);
  }
}

}  // namespace otherwords
