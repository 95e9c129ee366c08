#include "text/markdown.h"

#include <algorithm>

#include "text/pattern.h"
#include "text/units.h"

namespace otherwords {
namespace {

constexpr std::string_view blanks = " \t\r\n";

std::string_view stripped(std::string_view text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    lines.push_back(stripped(text.substr(begin, end - begin), blanks));
  }
  return lines;
}

// Models often write a heading in bold, or as a few words that stand alone.
bool is_heading(std::string_view line, bool stands_alone) {
  constexpr std::size_t longest_plain = 60;
  thread_local const Pattern marked(R"(^(?:#{1,6}\s|(\*\*|__)(?:(?!\1).)*[^.!?]\1:?$))");
  thread_local const Pattern bare(R"(^[*_]?\p{Lu}[^=]*[\p{L}\p{N}][*_]?$)");
  return marked.is_found_in(line) || (stands_alone && line.size() <= longest_plain && bare.is_found_in(line));
}

// Whether `next` only goes on with the sentence that a break iterator ended after `last`.
bool goes_on(std::string_view last, std::string_view next, bool is_same_line) {
  thread_local const Pattern small(R"(^\p{Ll})");
  thread_local const Pattern stop(R"([.!?:]\W*$)");
  thread_local const Pattern unfinished(R"((?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt)|^\W*\w\W*)\.$)");
  thread_local const Pattern speech(R"([?!]["”’]$)");
  thread_local const Pattern speaker(R"(^(?:\p{Lu}[\p{L}.]* ){1,2}(?:said|\p{Ll}+ed)\b)");
  if (!is_same_line) return small.is_found_in(next) && !stop.is_found_in(last);
  return unfinished.is_found_in(last) ||
         (speech.is_found_in(last) && (small.is_found_in(next) || speaker.is_found_in(next)));
}

class SentenceFinder {
 public:
  explicit SentenceFinder(std::string_view text) : text_(text) {}

  void add(std::string_view part, SentenceForm form) {
    if (part.empty()) return;
    const auto begin = static_cast<std::size_t>(part.data() - text_.data());
    sentences.push_back({{begin, begin + part.size()}, form});
  }

  // `may_go_on` if the line before it is prose too, as in wrapped text.
  void add_prose(std::string_view line, bool may_go_on) {
    constexpr std::size_t longest = 600;
    thread_local const Pattern marker(R"(^(?:>\s*)*(?:(?:[-*+•]|\d{1,3}[.)])\s+)?)");
    const std::vector<std::string> lead = marker.captures_in(line);
    if (!lead.empty()) line.remove_prefix(lead.front().size());
    if (line.starts_with("**") && line.find("**", 2) + 2 == line.size()) line = stripped(line, "*");
    bool is_first = true;
    for (const auto& [begin, end] : find_sentences(line)) {
      const std::string_view sentence = line.substr(begin, end - begin);
      ByteRange* last = !is_first || (may_go_on && lead.empty()) ? &sentences.back().range : nullptr;
      if (last != nullptr && last->end - last->begin < longest &&
          goes_on(text_.substr(last->begin, last->end - last->begin), sentence, !is_first)) {
        last->end = sentence.end() - text_.begin();
      } else {
        add_in_parts(sentence, longest);
      }
      is_first = false;
    }
  }

  std::vector<MarkdownSentence> sentences;

 private:
  // A model can run on for pages without a full stop.
  void add_in_parts(std::string_view sentence, std::size_t longest) {
    if (sentence.size() <= longest) return add(sentence, SentenceForm::prose);
    std::size_t begin = 0;
    for (const std::size_t end : word_ends(sentence)) {
      if (end - begin < longest / 2 && end < sentence.size()) continue;
      add(stripped(sentence.substr(begin, end - begin), blanks), SentenceForm::prose);
      begin = end;
    }
  }

  std::string_view text_;
};

}  // namespace

std::vector<MarkdownSentence> find_markdown_sentences(std::string_view text) {
  thread_local const Pattern content(R"([\p{L}\p{N}])");
  text = without_end_marker(text);
  const std::vector<std::string_view> lines = lines_of(text);
  SentenceFinder finder(text);
  bool follows_prose = false;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const std::size_t before = finder.sentences.size();
    const bool stands_alone = lines.size() > 1 && (line == lines.begin() || line[-1].empty()) &&
                              (line + 1 == lines.end() || line[1].empty());
    if (const std::string_view fence = line->substr(0, 3); fence == "```" || fence == "~~~") {
      const auto close =
          std::find_if(line + 1, lines.end(), [&](std::string_view each) { return each.starts_with(fence); });
      finder.add(stripped({line->end(), close[-1].end()}, blanks), SentenceForm::code);
      line = close == lines.end() ? close - 1 : close;
    } else if (is_heading(*line, stands_alone)) {
      finder.add(stripped(*line, "#*_: \t"), SentenceForm::heading);
    } else if (content.is_found_in(*line)) {
      finder.add_prose(*line, follows_prose);
    }
    follows_prose = finder.sentences.size() > before && finder.sentences.back().form == SentenceForm::prose;
  }
  return std::move(finder.sentences);
}

std::string_view without_end_marker(std::string_view text) {
  constexpr std::size_t longest = 60;
  thread_local const Pattern marker(R"(^<(?:[|｜][^\s<>]+[|｜]|/s|eos|pad|end_of_turn)>$)");
  for (;;) {
    const std::string_view bare = text.substr(0, text.find_last_not_of(blanks) + 1);
    const std::size_t begin = bare.ends_with('>') ? bare.rfind('<') : std::string_view::npos;
    if (begin == std::string_view::npos || bare.size() - begin > longest ||
        !marker.is_found_in(bare.substr(begin)))
      return text;
    text = text.substr(0, begin);
  }
}

}  // namespace otherwords
