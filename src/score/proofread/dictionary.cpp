#include "score/proofread/dictionary.h"

#include <algorithm>
#include <bit>
#include <boost/algorithm/string/replace.hpp>

#include "core/embedded_file.h"
#include "tables/table_cells.h"
#include "text/letter_case.h"

namespace otherwords {

std::span<const EmbeddedFile> embedded_lexicon();

namespace {

char small_letter(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
}

std::uint32_t letters_of(std::string_view word) {
  std::uint32_t letters = 0;
  for (const char each : word)
    if (const char letter = small_letter(each); letter >= 'a' && letter <= 'z')
      letters |= 1U << static_cast<unsigned>(letter - 'a');
  return letters;
}

std::vector<std::string_view> parts_of(std::string_view text, std::string_view between) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0; (at = text.find_first_not_of(between, at)) != std::string_view::npos;
       at += parts.back().size())
    parts.push_back(text.substr(at, text.find_first_of(between, at) - at));
  return parts;
}

bool is_vowel(char letter) { return std::string_view("aeiouy").find(letter) != std::string_view::npos; }

double cost_of_exchange(char a, char b) {
  if (a == b) return 0;
  const auto are_among = [&](std::string_view alike) {
    return alike.find(a) != std::string_view::npos && alike.find(b) != std::string_view::npos;
  };
  return are_among("aeiouy") || are_among("csz") || are_among("ckq") ? 0.7 : 1.1;
}

// Of the letter at this place, which the other word lacks.
double cost_of_gap(std::string_view word, std::size_t at) {
  if (word[at] == '\'') return 0.3;
  if (at > 0 && small_letter(word[at]) == small_letter(word[at - 1])) return 0.5;
  return is_vowel(small_letter(word[at])) || word[at] == 'h' ? 0.8 : 1;
}

// Damerau and Levenshtein's distance, with lower costs for the slips that writers make. People seldom get the
// first letter wrong.
double slips_between(std::string_view a, std::string_view b, double most) {
  constexpr double swap_cost = 0.6;
  thread_local std::vector<double> table;
  const std::size_t width = b.size() + 1;
  table.assign((a.size() + 1) * width, 0);
  const auto at = [&](std::size_t i, std::size_t j) -> double& { return table[(i * width) + j]; };
  for (std::size_t j = 1; j < width; ++j) at(0, j) = at(0, j - 1) + cost_of_gap(b, j - 1);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const char own = small_letter(a[i - 1]);
    double least = at(i, 0) = at(i - 1, 0) + cost_of_gap(a, i - 1);
    for (std::size_t j = 1; j < width; ++j) {
      const char other = small_letter(b[j - 1]);
      double best = std::min({at(i - 1, j) + cost_of_gap(a, i - 1), at(i, j - 1) + cost_of_gap(b, j - 1),
                              at(i - 1, j - 1) + cost_of_exchange(own, other)});
      if (i > 1 && j > 1 && own == small_letter(b[j - 2]) && other == small_letter(a[i - 2]))
        best = std::min(best, at(i - 2, j - 2) + swap_cost);
      least = std::min(least, at(i, j) = best);
    }
    if (least > most + swap_cost) return least;
  }
  return at(a.size(), b.size()) + (small_letter(a.front()) == small_letter(b.front()) ? 0 : 0.4);
}

}  // namespace

void Dictionary::Words::add(std::string_view word, char mark) {
  if (marks.emplace(word, mark).second) entries.push_back({word, letters_of(word), mark});
}

const Dictionary::Words& Dictionary::built_in() {
  static const Words words = [] {
    Words read;
    for (std::string_view rest = embedded_lexicon().front().content; !rest.empty();) {
      const std::string_view line = cells::take_line(rest);
      if (line.starts_with('w')) {
        read.add(line.substr(4), line[2]);
        continue;
      }
      for (const std::string_view form : parts_of(line.substr(2), " ")) read.families.emplace(form, line);
    }
    return read;
  }();
  return words;
}

Dictionary::Dictionary(std::span<const std::string> own_lists) {
  for (const std::string& list : own_lists) {
    std::string& text = own_texts_.emplace_back(list);
    boost::replace_all(text, "’", "'");
    for (const std::string_view entry : parts_of(text, " \t\r\n,;\"")) {
      if (const std::string_view word = entry.substr(0, entry.find('/')); !word.empty()) own_.add(word, '=');
    }
  }
}

bool Dictionary::has(std::string_view word) const {
  return built_in().marks.contains(word) || own_.marks.contains(word);
}

bool Dictionary::is_users(std::string_view word) const {
  return !own_.marks.empty() && (own_.marks.contains(word) || own_.marks.contains(in_lower_case(word)) ||
                                 own_.marks.contains(capitalized(word)));
}

bool Dictionary::accepts(std::string_view word) const {
  if (word.ends_with("'s") && word.size() > 2 && accepts(word.substr(0, word.size() - 2))) return true;
  const std::string lower = in_lower_case(word);
  return has(word) || is_users(word) || has(lower) || (word != lower && has(capitalized(lower)));
}

bool Dictionary::is_regional(std::string_view word) {
  const auto found = built_in().marks.find(word);
  return found != built_in().marks.end() && found->second == '~';
}

std::vector<Dictionary::Near> Dictionary::near(std::string_view word, double most_distance) const {
  const std::uint32_t letters = letters_of(word);
  const auto most_slips = static_cast<int>(most_distance / 0.7);
  std::vector<Near> found;
  for (const Words* words : {&built_in(), &own_}) {
    for (const Entry& each : words->entries) {
      if (std::abs(std::ssize(each.word) - std::ssize(word)) > most_slips ||
          std::popcount(letters & ~each.letters) > most_slips ||
          std::popcount(each.letters & ~letters) > most_slips || each.mark == '!' || each.word == word)
        continue;
      if (const double distance = slips_between(word, each.word, most_distance); distance <= most_distance)
        found.push_back({std::string(each.word), distance});
    }
  }
  std::ranges::stable_sort(found, {}, &Near::distance);
  return found;
}

std::vector<Dictionary::Form> Dictionary::forms_of(std::string_view word) {
  std::vector<std::string_view> lines;
  for (auto [each, end] = built_in().families.equal_range(word); each != end; ++each)
    lines.push_back(each->second);
  // In the file, a word's commoner use comes first.
  std::ranges::sort(lines, {}, &std::string_view::data);
  std::vector<Form> forms;
  for (const std::string_view line : lines) {
    const std::vector<std::string_view> family = parts_of(line.substr(2), " ");
    const bool is_present = word == family[0] || word == family[1];
    for (std::size_t i = 0; i < family.size(); ++i) {
      if (family[i] == "-" || family[i] == word || std::ranges::count(forms, family[i], &Form::word) > 0)
        continue;
      const Change in_s = line.starts_with('v') ? Change::agreement : Change::number;
      forms.push_back({family[i], is_present && i < 2 && !line.starts_with('a') ? in_s : Change::form});
    }
  }
  return forms;
}

}  // namespace otherwords
