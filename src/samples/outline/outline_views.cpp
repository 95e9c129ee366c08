#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <utility>

#include "core/utf8.h"
#include "samples/outline/make_outline.h"
#include "study/wording.h"
#include "text/indexed_text.h"
#include "text/visible.h"

namespace otherwords {
namespace {

constexpr int passages_shown = 18;

// The middle half of its members, with a bar at the median.
std::string place_of(const RecurringPassage& passage) {
  constexpr int width = 12;
  const auto cell = [](double position) {
    return std::clamp(static_cast<int>(position * width), 0, width - 1);
  };
  std::string strip;
  for (int i = 0; i < width; ++i) {
    const bool is_within = i >= cell(passage.position_low) && i <= cell(passage.position_high);
    strip += i == cell(passage.position) ? "█" : (is_within ? "▒" : "·");
  }
  return strip;
}

std::string passage_lines(const RecurringPassage& passage, const Terminal& terminal) {
  const std::string label = shortened(boost::erase_all_copy(passage.label, "**"), 300);
  return terminal.paragraph(
      fmt::format("{:>5}  {}  ", fmt::join(passage.counts, ""), place_of(passage)),
      passage.form == SentenceForm::prose ? label : fmt::format("[{}] {}", name_of(passage.form), label),
      Style::plain);
}

std::string section_title(std::span<const SampleCondition> conditions, const RecurringPassage& first) {
  if (first.commoner_in)
    return fmt::format("Commoner in [{}] {}", *first.commoner_in + 1,
                       make_visible(shortened(conditions[*first.commoner_in].label, 60)));
  return conditions.size() > 1 ? "Not shown to differ" : "";
}

std::string outline_footer(const Outline& outline, std::size_t shown, std::size_t held) {
  if (outline.passages.empty()) return "No sentence recurs in the outputs.";
  return fmt::format(
      "Showing {} of {}, which hold {} of {}. Each has one output's words. The numbers count the outputs "
      "that "
      "say the same, of {}, and the strip shows where between their start and their end. {}{}",
      shown, counted(outline.passages.size(), "passage"), fmt::group_digits(held),
      counted(outline.sentences, "sentence"), fmt::join(outline.sizes, " and "),
      outline.embedder ? fmt::format("Sentences were compared by {}.", outline.embedder->id)
                       : "Sentences were compared by their words alone.",
      outline.sizes.size() > 1 ? " Differences have a false discovery rate of 5%." : "");
}

CsvTable passage_rows(std::span<const SampleCondition> conditions, const Outline& outline) {
  CsvTable csv(
      {"passage", "text", "form", "rank", "position", "position_low", "position_high", "condition", "label",
       "prompt", "model", "count", "of", "share", "low", "high", "p_adjusted", "commoner_in"},
      OutputSpan());
  lead_with_cells(csv, conditions);
  for (std::size_t number = 1; const RecurringPassage& passage : outline.passages) {
    for (std::size_t i = 0; i < conditions.size(); ++i) {
      const double count = passage.counts[i];
      const auto [low, high] = wilson(count, outline.sizes[i]);
      begin_row(csv, i, conditions[i]).set("passage", number).set("text", passage.label);
      csv.set("count", passage.counts[i]).set("of", outline.sizes[i]);
      if (outline.sizes[i] > 0) csv.set("share", count / outline.sizes[i]).set("low", low).set("high", high);
      csv.set_fields(passage).end_row();
    }
    ++number;
  }
  return csv;
}

CsvTable sentence_rows(std::span<const SampleCondition> conditions, const Outline& outline) {
  CsvTable csv({"passage", "passage_text", "condition", "label", "prompt", "model", "index", "start", "end",
                "position", "text"},
               OutputSpan());
  lead_with_cells(csv, conditions);
  for (std::size_t number = 1; const RecurringPassage& passage : outline.passages) {
    for (const OutputSpan& member : passage.members) {
      const SampleCondition& condition = conditions[member.condition];
      begin_row(csv, member.condition, condition).set("passage", number).set("passage_text", passage.label);
      csv.set("index", member.output).set("text", text_of(member, conditions)).set_fields(member).end_row();
    }
    ++number;
  }
  return csv;
}

}  // namespace

std::string text_of(const OutputSpan& span, std::span<const SampleCondition> conditions) {
  return std::string(
      IndexedText(conditions[span.condition].outputs[span.output].text).slice(span.start, span.end));
}

std::string draw_outline(std::span<const SampleCondition> conditions, const Outline& outline,
                         const Terminal& terminal) {
  std::string text = terminal.styled(Style::strong, "Outline") + "\n";
  std::string title;
  std::size_t shown = 0;
  std::size_t held = 0;
  for (const RecurringPassage& passage : outline.passages) {
    if (passage.rank > passages_shown) continue;
    if (const std::string own = section_title(conditions, passage); own != std::exchange(title, own))
      text += terminal.styled(Style::faint, title) + "\n";
    text += passage_lines(passage, terminal);
    ++shown;
    held += passage.members.size();
  }
  return text + terminal.paragraph("", outline_footer(outline, shown, held), Style::faint);
}

CsvTable outline_table(std::span<const SampleCondition> conditions, const Outline& outline,
                       std::string_view unit) {
  return unit == "passage" ? passage_rows(conditions, outline) : sentence_rows(conditions, outline);
}

}  // namespace otherwords
