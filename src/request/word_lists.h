#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "request/field.h"
#include "text/word_list.h"

namespace otherwords {

[[nodiscard]] std::vector<WordList> read_lists(std::span<const GivenList> given);

// Throws a bad request that lists the names.
[[nodiscard]] const WordList& built_in_list(std::string_view name);

struct BuiltInLists {
  struct List {
    std::string name;
    std::string source;
    std::vector<std::vector<std::string>> entries;

    void visit_fields(FieldVisitor& field) {
      field("name", name);
      field("source", source, "Where it comes from.");
      field("entries", entries, "Each with its forms, of which the first is its name.");
    }
  };

  std::vector<List> lists;

  BuiltInLists();

  void visit_fields(FieldVisitor& field) {
    field.record("WordLists", "The built-in word lists.");
    field("lists", lists);
  }
};

}  // namespace otherwords
