#include "score/proofread/views.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "score/proofread/dictionary.h"
#include "score/proofread/passages.h"
#include "study/wording.h"
#include "text/indexed_text.h"
#include "text/segments.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::span<const TextCorrection> corrections_of(const ScoreCondition& condition) {
  return condition.corrections ? std::span<const TextCorrection>(*condition.corrections)
                               : std::span<const TextCorrection>();
}

std::string corrected(const ScoreCondition& condition) {
  const IndexedText text(condition.prompt);
  std::string result;
  int copied = 0;
  for (const TextCorrection& each : corrections_of(condition)) {
    result.append(text.slice(copied, each.start)).append(each.replacement);
    copied = each.end;
  }
  return result.append(text.slice(copied, text.size()));
}

// A text's file, if it is known.
TextSource source_of(std::span<const ScoreCondition> conditions, std::span<const TextSource> sources,
                     std::size_t index) {
  if (sources.size() == conditions.size()) return sources[index];
  return {.name = conditions.size() == 1 ? "text" : fmt::format("text-{}", index + 1)};
}

// Each with its line break, as the file has them.
std::vector<std::string> lines_of(std::string_view text, const TextSource& source) {
  std::vector<std::string> lines{source.has_byte_order_mark ? "\xEF\xBB\xBF" : ""};
  for (const char each : std::string(text) + (source.ends_line ? "\n" : "")) {
    if (lines.back().ends_with('\n')) lines.emplace_back();
    if (each == '\n' && source.has_carriage_returns) lines.back() += '\r';
    lines.back() += each;
  }
  return lines;
}

std::string patch_line(char mark, const std::string& line) {
  return mark + line + (line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
}

// No correction adds or removes a line break, so the lines go in pairs.
std::string hunks_between(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  constexpr std::size_t context_lines = 3;
  std::string hunks;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] == after[i]) continue;
    const std::size_t first = i - std::min(i, context_lines);
    for (std::size_t next = i + 1; next < before.size() && next <= i + (2 * context_lines); ++next)
      if (before[next] != after[next]) i = next;
    const std::size_t end = std::min(i + context_lines + 1, before.size());
    hunks += fmt::format("@@ -{0},{1} +{0},{1} @@\n", first + 1, end - first);
    for (std::size_t line = first; line < end; ++line)
      hunks += before[line] == after[line] ? patch_line(' ', before[line])
                                           : patch_line('-', before[line]) + patch_line('+', after[line]);
  }
  return hunks;
}

// Without colour, as `git diff --word-diff` writes it.
void add_change(std::string_view old, const std::string& replacement, const Terminal& terminal,
                std::vector<StyledWord>& words) {
  if (!old.empty())
    words.push_back({terminal.colour ? make_visible(old) : fmt::format("[-{}-]", make_visible(old)),
                     Style::removed, true});
  if (!replacement.empty())
    words.push_back(
        {terminal.colour ? make_visible(replacement) : fmt::format("{{+{}+}}", make_visible(replacement)),
         Style::added, true});
}

std::vector<ByteRange> prose_sentences(std::string_view text) {
  std::vector<ByteRange> sentences;
  for (const ByteRange& paragraph : find_paragraphs(text)) {
    for (const ByteRange& each : sentences_of(text.substr(paragraph.begin, paragraph.end - paragraph.begin)))
      sentences.push_back({paragraph.begin + each.begin, paragraph.begin + each.end});
  }
  return sentences;
}

std::string draw_condition(const ScoreCondition& condition, const Terminal& terminal) {
  const IndexedText text(condition.prompt);
  std::span<const TextCorrection> rest = corrections_of(condition);
  std::string picture;
  int line = condition.source_row.value_or(1);
  std::size_t counted_bytes = 0;
  for (const ByteRange& sentence : prose_sentences(condition.prompt)) {
    const int end = text.offset_at(static_cast<std::ptrdiff_t>(sentence.end));
    if (rest.empty() || rest.front().start >= end) continue;
    const std::string_view passed =
        std::string_view(condition.prompt).substr(counted_bytes, sentence.begin - counted_bytes);
    line += static_cast<int>(std::ranges::count(passed, '\n'));
    counted_bytes = sentence.begin;
    std::vector<StyledWord> words;
    std::vector<std::string> kinds;
    int copied = text.offset_at(static_cast<std::ptrdiff_t>(sentence.begin));
    const auto add_plain = [&](int upto) {
      std::string part(text.slice(std::min(copied, upto), upto));
      std::ranges::replace(part, '\n', ' ');
      const std::size_t first = words.size();
      add_words(part, Style::plain, words);
      if (first < words.size()) words[first].clings = !part.starts_with(' ');
    };
    for (; !rest.empty() && rest.front().start < end; rest = rest.subspan(1)) {
      add_plain(rest.front().start);
      add_change(text.slice(rest.front().start, rest.front().end), rest.front().replacement, terminal, words);
      std::ranges::replace(kinds.emplace_back(name_of(rest.front().kind)), '_', ' ');
      copied = rest.front().end;
    }
    add_plain(end);
    add_words(fmt::format("  ({})", fmt::join(kinds, ", ")), Style::faint, words);
    picture += terminal.wrapped(fmt::format("{:>4}  ", line), words);
  }
  return picture;
}

}  // namespace

std::string draw_corrections(std::span<const ScoreCondition> conditions, const Terminal& terminal) {
  std::string picture;
  std::size_t count = 0;
  bool is_whole = true;
  for (const ScoreCondition& each : conditions) {
    if (conditions.size() > 1 && !each.source_row && !corrections_of(each).empty())
      picture += terminal.styled(Style::strong, short_label(each.label)) + "\n";
    picture += draw_condition(each, terminal);
    count += corrections_of(each).size();
    is_whole = is_whole && each.corrections && each.unchecked.empty();
  }
  if (count > 0)
    return picture + "\n" + terminal.styled(Style::faint, counted(count, "correction") + ".") + "\n";
  return is_whole ? "No mistake was found.\n"
                  : "Not all of the text was checked, and no mistake was found in the rest.\n";
}

std::string corrected_texts(std::span<const ScoreCondition> conditions, std::span<const TextSource> sources) {
  std::string file;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    TextSource source = source_of(conditions, sources, i);
    source.ends_line = source.ends_line || i + 1 < conditions.size();
    for (const std::string& line : lines_of(corrected(conditions[i]), source)) file += line;
  }
  return file;
}

std::string used_words(const std::string& dictionary, std::span<const ScoreCondition> conditions) {
  const Dictionary own({&dictionary, 1});
  std::set<std::string> used;
  for (const ScoreCondition& each : conditions) {
    const std::string text = each.prompt + "\n" + corrected(each);
    for (const ByteRange& range : find_words(text, WordRule::unicode))
      if (std::string word = text.substr(range.begin, range.end - range.begin); own.is_users(word))
        used.insert(std::move(word));
  }
  return fmt::to_string(fmt::join(used, "\n"));
}

std::string patch_of(std::span<const ScoreCondition> conditions, std::span<const TextSource> sources) {
  std::string patch;
  for (std::size_t i = 0; i < conditions.size(); ++i) {
    const TextSource source = source_of(conditions, sources, i);
    const std::string hunks =
        hunks_between(lines_of(conditions[i].prompt, source), lines_of(corrected(conditions[i]), source));
    // The tab ends a name that has spaces.
    if (!hunks.empty()) patch += fmt::format("--- {0}\t\n+++ {0}\t\n{1}", make_visible(source.name), hunks);
  }
  return patch;
}

}  // namespace otherwords
