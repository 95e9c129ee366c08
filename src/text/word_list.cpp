#include "text/word_list.h"

#include <fmt/format.h>
#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>

#include "core/embedded_file.h"
#include "core/error.h"
#include "core/utf8.h"
#include "text/characters.h"
#include "text/segments.h"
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
  if (const auto line = std::ranges::find_if(lines, has_cells); line != lines.end()) {
    throw Error(ErrorCode::bad_request,
                fmt::format("In the word list {}, \"{}\" may be one entry or several; put each on its own "
                            "line, or the whole in quotation marks.",
                            make_visible(name), make_visible(shortened(*line, 40))));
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

namespace {

struct FoldedText {
  std::u32string characters;
  std::vector<std::size_t> offsets;  // Of each character in the text, and then of its end.
  std::vector<ByteRange> words;

  // Decomposed, so that an accent matches however it was typed.
  explicit FoldedText(std::string_view text) : words(find_words(text, WordRule::unicode)) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2& normalizer = *icu::Normalizer2::getNFDInstance(status);
    for (std::size_t next = 0; next < text.size();) {
      const std::size_t offset = next;
      const UChar32 character = next_character(text, next);
      icu::UnicodeString parts;
      if (normalizer.getDecomposition(character, parts) == 0) parts.setTo(character < 0 ? 0xFFFD : character);
      for (int i = 0; i < parts.length(); i = parts.moveIndex32(i, 1)) add(parts.char32At(i), offset);
    }
    offsets.push_back(text.size());
    for (std::size_t i = 0; i + 1 < characters.size(); ++i) {
      if (text.substr(offsets[i]).starts_with("US") && is_edge(i) && is_edge(i + 2))
        characters.replace(i, 2, U"US");
    }
  }

  void add(UChar32 character, std::size_t offset) {
    if (u_isUWhiteSpace(character) != 0) character = ' ';
    if (character == ' ' && characters.ends_with(U' ')) return;
    characters +=
        character == U'’' ? U'\'' : static_cast<char32_t>(u_foldCase(character, U_FOLD_CASE_DEFAULT));
    offsets.push_back(offset);
  }

  // Whether a word may begin or end before this character. Without spaces to go by, it may anywhere.
  [[nodiscard]] bool is_edge(std::size_t i) const {
    if (i == 0 || i >= characters.size()) return true;
    const auto before = static_cast<UChar32>(characters[i - 1]);
    const auto after = static_cast<UChar32>(characters[i]);
    if ((U_GET_GC_MASK(after) & U_GC_M_MASK) != 0) return false;
    const auto word = std::ranges::upper_bound(words, offsets[i], {}, &ByteRange::end);
    return word == words.end() || word->begin >= offsets[i] ? offsets[i] != offsets[i - 1]
                                                            : is_unspaced(before) || is_unspaced(after);
  }

  // French and Italian join an elided word to the next, as in "l'infirmière". English endings are shorter.
  [[nodiscard]] bool follows_elision(std::size_t i) const {
    constexpr std::size_t shortest_word = 3;
    return i > 0 && characters[i - 1] == U'\'' && !is_edge(i + 1) && !is_edge(i + shortest_word - 1);
  }
};

}  // namespace

ListMatcher::ListMatcher(std::span<const WordList> lists) {
  for (const WordList& list : lists) {
    for (const ListEntry& entry : list.entries) {
      for (const auto* forms : {&entry.forms, &entry.inflections}) {
        for (const std::string& form : *forms)
          forms_.emplace(FoldedText(form).characters, Match{.list = &list, .entry = &entry});
      }
    }
  }
  // A possessive is a form of its word, unless an entry has it as its own.
  for (const auto& [form, match] :
       std::vector<std::pair<std::u32string, Match>>(forms_.begin(), forms_.end()))
    forms_.emplace(form + U"'s", match);
}

std::vector<ListMatcher::Match> ListMatcher::find(std::string_view text, std::size_t from) const {
  const FoldedText folded(text);
  const std::u32string_view characters = folded.characters;
  std::vector<Match> matches;
  for (std::size_t begin = 0; begin < characters.size(); ++begin) {
    if (folded.offsets[begin] < from || !(folded.is_edge(begin) || folded.follows_elision(begin))) continue;
    std::optional<Match> longest;
    std::size_t last = begin;
    for (std::size_t end = begin + 1; end <= characters.size(); ++end) {
      const std::u32string_view part = characters.substr(begin, end - begin);
      const auto form = forms_.lower_bound(part);
      if (form == forms_.end() || !form->first.starts_with(part)) break;
      if (form->first != part || !folded.is_edge(end)) continue;
      longest = {{folded.offsets[begin], folded.offsets[end]}, form->second.list, form->second.entry};
      last = end - 1;
    }
    if (longest) matches.push_back(*longest);
    begin = last;
  }
  return matches;
}

}  // namespace otherwords
