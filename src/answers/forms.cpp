#include "answers/forms.h"

#include <set>

#include "text/letter_case.h"
#include "text/units.h"

namespace otherwords {
namespace {

std::vector<std::string> literal_spellings(const std::string& form, const FormOptions& options) {
  const std::string bare(without_edge_space(form));
  if (options.exact || bare.empty()) return {form};
  return {" " + bare, bare};
}

std::vector<std::string> other_spellings(const std::string& form, const FormOptions& options) {
  const std::string bare(without_edge_space(form));
  if (options.exact || bare.empty()) return {};
  const std::string lower = in_lower_case(bare);
  // In lower case an abbreviation may be another word, as `US`, `A` and `(A)` are.
  const bool is_abbreviation = bare.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ.():") == std::string::npos;
  const std::string plain = is_abbreviation ? bare : lower;
  std::vector<std::string> words{plain, capitalized(bare)};
  if (options.articles) {
    for (const char* article : {"a ", "an ", "A ", "An "})
      words.insert(words.end(), {article + bare, article + plain, article + capitalized(bare)});
  }
  std::vector<std::string> spellings;
  for (const std::string& word : words) spellings.insert(spellings.end(), {" " + word, word});
  return spellings;
}

}  // namespace

std::vector<Answer> spell_answers(std::span<const ListEntry> entries, const FormOptions& options,
                                  std::vector<std::string>& repeated) {
  std::vector<Answer> answers(entries.size());
  std::set<std::string> taken;
  const auto add = [&](std::size_t i, auto spellings_of) {
    for (const std::string& form : entries[i].forms) {
      for (const std::string& text : spellings_of(form, options)) {
        if (taken.insert(text).second) answers[i].forms.push_back({.text = text});
      }
    }
  };
  for (std::size_t i = 0; i < entries.size(); ++i) add(i, literal_spellings);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    answers[i].text = entries[i].forms.front();
    if (answers[i].forms.empty()) {
      repeated.push_back(answers[i].text);
    } else {
      add(i, other_spellings);
    }
  }
  std::erase_if(answers, [](const Answer& answer) { return answer.forms.empty(); });
  return answers;
}

}  // namespace otherwords
