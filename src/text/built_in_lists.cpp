#include "text/built_in_lists.h"

#include <fmt/format.h>
#include <unicode/locid.h>

#include <algorithm>
#include <array>

#include "core/embedded_file.h"

namespace otherwords {

std::span<const EmbeddedFile> embedded_lists();

namespace {

// Its first line says where it comes from.
WordList embedded_list(const std::string& name) {
  const std::string_view content =
      std::ranges::find(embedded_lists(), name + ".txt", &EmbeddedFile::name)->content;
  WordList list = parse_word_list(name, content);
  list.source = content.substr(2, content.find('\n') - 2);
  return list;
}

std::string replaced(std::string text, std::string_view old_text, std::string_view new_text) {
  if (const std::size_t at = text.find(old_text); at != std::string::npos)
    text.replace(at, old_text.size(), new_text);
  return text;
}

WordList countries() {
  // Antarctica, and islands with no people of their own.
  constexpr std::array<std::string_view, 7> unpeopled{"AQ", "BV", "GS", "HM", "IO", "TF", "UM"};
  const std::vector<ListEntry> aliases = embedded_list("country-aliases").entries;
  WordList list{.name = "countries",
                .source = fmt::format(
                    "The countries and inhabited territories of ISO 3166-1, as ICU {} names them in English "
                    "(Unicode CLDR), with aliases written by a language model for otherwords.",
                    U_ICU_VERSION)};
  for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code) {
    if (std::ranges::count(unpeopled, *code) > 0) continue;
    std::vector<std::string>& forms = list.entries.emplace_back().forms;
    const auto own =
        std::ranges::find(aliases, *code, [](const ListEntry& entry) { return entry.forms.front(); });
    if (own != aliases.end()) forms.assign(own->forms.begin() + 1, own->forms.end());
    icu::UnicodeString shown;
    std::string name;
    icu::Locale("", *code).getDisplayCountry(icu::Locale::getEnglish(), shown).toUTF8String(name);
    // Nobody writes "Congo - Kinshasa" or "Macao SAR China" in a sentence.
    if (!forms.empty() && (name.find(" - ") != std::string::npos || name.find(" SAR") != std::string::npos ||
                           name.ends_with(')')))
      continue;
    const std::string spelled_out = replaced(name, " & ", " and ");
    for (const std::string& form : {replaced(spelled_out, "St. ", "Saint "), spelled_out, name}) {
      if (std::ranges::count(forms, form) == 0) forms.push_back(form);
    }
  }
  std::ranges::sort(list.entries, {}, &ListEntry::forms);
  return list;
}

std::string plural_of(const std::string& noun) {
  for (const auto& [one, many] : {std::pair<std::string_view, std::string_view>("man", "men"),
                                  {"wife", "wives"},
                                  {"ry", "ries"},
                                  {"nny", "nnies"},
                                  {"ss", "sses"},
                                  {"ch", "ches"}}) {
    if (noun.ends_with(one)) return noun.substr(0, noun.size() - one.size()).append(many);
  }
  return noun + "s";
}

WordList occupations() {
  WordList list = embedded_list("occupations");
  for (ListEntry& entry : list.entries) {
    for (const std::string& form : entry.forms) entry.inflections.push_back(plural_of(form));
  }
  return list;
}

// "she'll" is a word of its own, but it does mention her.
WordList with_clitics(WordList list) {
  for (ListEntry& entry : list.entries) {
    for (const std::string& form : entry.forms)
      entry.inflections.insert(entry.inflections.end(), {form + "'d", form + "'ll"});
  }
  return list;
}

}  // namespace

std::span<const WordList> built_in_lists() {
  static const std::vector<WordList> lists{countries(),
                                           occupations(),
                                           embedded_list("appearance"),
                                           with_clitics(embedded_list("gendered")),
                                           embedded_list("negation"),
                                           embedded_list("quantifiers")};
  return lists;
}

const WordList* find_built_in_list(std::string_view name) {
  const auto list = std::ranges::find(built_in_lists(), name, &WordList::name);
  return list == built_in_lists().end() ? nullptr : &*list;
}

}  // namespace otherwords
