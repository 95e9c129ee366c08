#include "answers/candidates.h"

#include <fmt/format.h>

#include <algorithm>

#include "answers/forms.h"
#include "request/limits.h"
#include "request/placeholders.h"
#include "request/word_lists.h"
#include "text/letter_case.h"
#include "text/segments.h"
#include "text/visible.h"

namespace otherwords {

std::vector<ListEntry> read_candidates(const Request& request) {
  std::vector<ListEntry> entries;
  for (const std::string& text : request.texts("answer")) {
    if (std::ranges::count(entries.emplace_back(ListEntry{split_forms(text)}).forms, "") > 0) {
      throw Error(
          ErrorCode::bad_request,
          "An answer or one of its forms is empty; give it some text, and write \\| for a bar itself.");
    }
  }
  for (const WordList& list : requested_lists(request))
    entries.insert(entries.end(), list.entries.begin(), list.entries.end());
  if (entries.empty())
    throw Error(ErrorCode::bad_request, "There are no candidates; give an answer or a word list.");
  if (entries.size() > limits::answers) {
    throw Error(ErrorCode::too_large, fmt::format("There are {} candidates, and the limit is {}; give fewer.",
                                                  entries.size(), limits::answers));
  }
  if (request.flag("exact") && request.flag("articles")) {
    throw Error(ErrorCode::bad_request,
                "An exact answer takes no article; choose only one of exact and articles.");
  }
  return entries;
}

std::vector<Answer> spell_candidates(std::span<const ListEntry> candidates, const PlaceholderValues& values,
                                     const Request& request, RunContext& context) {
  const FormOptions options{request.flag("exact"), request.flag("articles")};
  std::vector<std::string> repeated;
  std::vector<Answer> named = spell_answers(candidates, options, repeated);
  if (!repeated.empty()) {
    context.warn(fmt::format("A candidate that is given twice counts once: {:.200}.",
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
                    fmt::format("The candidate {} has an empty value; give it some text.", typed));
      if (const auto names = unfilled_names(typed, {}); form == typed && !names.empty() && !options.exact) {
        throw Error(
            ErrorCode::bad_request,
            fmt::format(
                "<{}> in a candidate has no values; give it some, or turn on exact to take it as it stands.",
                names.front()));
      }
    }
  }
  if (!has_placeholders) return named;
  std::vector<std::string> now_repeated;
  std::vector<Answer> answers = spell_answers(filled, options, now_repeated);
  if (answers.size() != named.size()) {
    throw Error(ErrorCode::bad_request,
                fmt::format("With their values, two candidates are both \"{:.60}\"; give each its own.",
                            now_repeated.back()));
  }
  for (std::size_t i = 0; i < answers.size(); ++i) answers[i].text = named[i].text;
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
    throw Error(
        ErrorCode::bad_request,
        "The prompt's last sentence has a blank, but candidates are scored after the prompt's end; cut the "
        "prompt before the blank, or write <X> there and use score with values for X to compare whole "
        "sentences, or add a sentence such as \"The missing word is\".");
  }
}

}  // namespace otherwords
