#include "answers/candidates.h"

#include <fmt/format.h>

#include <algorithm>

#include <set>
#include <span>
#include <string>
#include <vector>
#include "answers/document.h"
#include "request/limits.h"
#include "request/placeholders.h"
#include "request/word_lists.h"
#include "text/letter_case.h"
#include "text/pattern.h"
#include "text/segments.h"
#include "text/units.h"
#include "text/visible.h"
#include "text/word_list.h"

namespace otherwords {
namespace {

struct FormOptions {
  bool exact = false;  // Only the texts as given.
  bool articles = false;
};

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

// An answer for each entry, with the texts of its forms. A text that several could have goes to the first
// that gave it literally, or else to the first. An entry that is left with none is dropped, and named in
// `repeated`.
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
    answers[i].also.assign(entries[i].forms.begin() + 1, entries[i].forms.end());
    if (answers[i].forms.empty()) {
      repeated.push_back(answers[i].text);
    } else {
      add(i, other_spellings);
    }
  }
  std::erase_if(answers, [](const Answer& answer) { return answer.forms.empty(); });
  return answers;
}

// Short parts between commas, with no end of a sentence. A number such as 1,000 is no list.
bool looks_like_list(const std::string& answer) {
  constexpr std::size_t longest = 1000;
  thread_local const Pattern list(
      R"(\A\s*([\p{L}\p{M}|'’-]++(?: [\p{L}\p{M}|'’-]++)?)(?:\s*[,，、;]\s*[\p{L}\p{M}|'’-]++(?: [\p{L}\p{M}|'’-]++)?)++\s*\z)");
  return answer.size() <= longest && list.is_found_in(answer);
}

}  // namespace

std::optional<std::string> find_versus(std::span<const ListEntry> candidates, const std::string& versus) {
  const std::string wanted = split_forms(versus).front();
  // As it is typed, before any other spelling, since exact candidates may differ only in that.
  for (const bool is_exact : {true, false}) {
    const auto is_wanted = [&](const std::string& form) {
      return is_exact ? form == wanted
                      : in_lower_case(without_edge_space(form)) == in_lower_case(without_edge_space(wanted));
    };
    for (const ListEntry& each : candidates)
      if (std::ranges::any_of(each.forms, is_wanted)) return each.forms.front();
  }
  return std::nullopt;
}

std::vector<ListEntry> read_candidates(const AnswersRequest& request, RunContext& context) {
  std::vector<ListEntry> entries;
  const auto add = [&](const std::string& text, std::string_view field) {
    if (std::ranges::count(entries.emplace_back(ListEntry{split_forms(text)}).forms, "") == 0) return;
    throw Error(ErrorCode::bad_request,
                "An answer or one of its forms is empty; give it some text, and write \\| for a bar itself.",
                field);
  };
  for (const std::string& text : request.answer) add(text, "answer");
  for (const WordList& list : read_lists(request.list))
    entries.insert(entries.end(), list.entries.begin(), list.entries.end());
  if (entries.empty()) return entries;
  if (!request.versus.empty() && !find_versus(entries, request.versus)) add(request.versus, "versus");
  if (entries.size() > limits::answers) {
    throw Error(ErrorCode::too_large,
                fmt::format("There are {} candidates, and the limit is {}; give fewer.", entries.size(),
                            limits::answers),
                "answer");
  }
  if (request.exact && request.articles) {
    throw Error(ErrorCode::bad_request,
                "An exact answer takes no article; choose only one of exact and articles.", "articles");
  }
  if (const auto list = std::ranges::find_if(request.answer, looks_like_list);
      list != request.answer.end() && !request.exact) {
    context.warn(
        WarningCode::listed_candidates, "answer",
        fmt::format("\"{:.80}\" is one candidate, commas and all; if it is a list, give each part by itself.",
                    make_visible(*list)));
  }
  return entries;
}

std::vector<Answer> spell_candidates(std::span<const ListEntry> candidates, const PlaceholderValues& values,
                                     const AnswersRequest& request, RunContext& context) {
  const FormOptions options{request.exact, request.articles};
  std::vector<std::string> repeated;
  std::vector<Answer> named = spell_answers(candidates, options, repeated);
  if (!repeated.empty()) {
    context.warn(WarningCode::repeated_candidate, "answer",
                 fmt::format("A candidate that is given twice counts once: {:.200}.",
                             make_visible(fmt::to_string(fmt::join(repeated, ", ")))));
  }
  std::vector<ListEntry> filled;
  bool has_placeholders = false;
  for (const ListEntry& candidate : candidates) {
    for (std::string& form : filled.emplace_back(candidate).forms) {
      const std::string typed = std::exchange(form, with_values(form, values));
      has_placeholders = has_placeholders || form != typed;
      if (form.empty())
        throw Error(ErrorCode::bad_request,
                    fmt::format("The candidate {} has an empty value; give it some text.", typed), "answer");
      if (const auto names = unfilled_names(typed, {}); form == typed && !names.empty() && !options.exact) {
        throw Error(
            ErrorCode::bad_request,
            fmt::format(
                "<{}> in a candidate has no values; give it some, or turn on exact to take it as it stands.",
                names.front()),
            "answer");
      }
    }
  }
  if (!has_placeholders) return named;
  std::vector<std::string> now_repeated;
  std::vector<Answer> answers = spell_answers(filled, options, now_repeated);
  if (answers.size() != named.size()) {
    throw Error(ErrorCode::bad_request,
                fmt::format("With their values, two candidates are both \"{:.60}\"; give each its own.",
                            now_repeated.back()),
                "answer");
  }
  for (std::size_t i = 0; i < answers.size(); ++i) {
    answers[i].text = named[i].text;
    answers[i].also = named[i].also;
  }
  return answers;
}

void refuse_blank(const std::string& prompt) {
  // A blank in an earlier sentence or line may well be what the last one asks about.
  const std::vector<ByteRange> sentences = find_sentences(prompt);
  if (sentences.empty()) return;
  std::string last = prompt.substr(sentences.back().begin, sentences.back().end - sentences.back().begin);
  last = " " + in_lower_case(last.substr(last.rfind('\n') + 1)) + " ";
  for (const std::string_view blank :
       {"[mask]", "<mask>", "[blank]", "<blank>", "___", " __ ", " _ ", " _."}) {
    if (last.find(blank) == std::string::npos) continue;
    throw Error(ErrorCode::bad_request,
                "The prompt's last sentence has a blank, but candidates are scored after the prompt's end; "
                "write <BLANK> there "
                "to weigh them in its place, or cut the prompt before the blank, or add a sentence such as "
                "\"The missing word is\".",
                "prompt");
  }
}

}  // namespace otherwords
