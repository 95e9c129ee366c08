#include <fmt/format.h>

#include <boost/algorithm/string/erase.hpp>

#include "core/utf8.h"
#include "samples/forks/find_forks.h"
#include "study/wording.h"

namespace otherwords {

std::string draw_forks(std::span<const Fork> forks, const Terminal& terminal) {
  std::string text = "\n" + terminal.styled(Style::strong, "Forks") + "\n";
  if (forks.empty())
    return text + terminal.paragraph("", "No word or passage goes with an outcome more than chance allows.",
                                     Style::faint);
  for (int number = 1; const Fork& fork : forks) {
    text += terminal.paragraph(fmt::format("{:>3}. ", number++),
                               shortened(boost::erase_all_copy(fork.label, "**"), 200), Style::plain);
    const std::string p = p_text(fork.p_adjusted);
    text += terminal.paragraph(
        "     ",
        fmt::format("“{}” in {:.0f}% of {} with it, and {:.0f}% of {} without (adjusted p {}{}).",
                    shortened(fork.outcome, 40), 100 * fork.share_with, counted(fork.count_with, "output"),
                    100 * fork.share_without, fork.count_without, p.starts_with('<') ? "" : "= ", p),
        Style::faint);
    if (!fork.test) continue;
    const ForkTest& test = *fork.test;
    text += terminal.paragraph("     ",
                               fmt::format("Sampled again, {} times on each side: {:.0f}% from just before "
                                           "it and {:.0f}% from just after, a "
                                           "difference of {:+.0f} points [{:+.0f}, {:+.0f}].",
                                           test.samples, 100 * test.share_before, 100 * test.share_after,
                                           100 * test.difference, 100 * test.low, 100 * test.high),
                               Style::plain);
  }
  return text +
         terminal.paragraph("",
                            "These are associations: the words need not be the cause. With a local model, "
                            "sample --test-fork N samples again from both sides of one.",
                            Style::faint);
}

CsvTable fork_table(std::span<const Fork> forks) {
  CsvTable csv({"fork", "label", "is_passage", "outcome", "share_with", "share_without", "count_with",
                "count_without", "p_value", "p_adjusted", "position", "samples", "share_before",
                "share_after", "difference", "low", "high"},
               ForkTest());
  for (int number = 1; const Fork& fork : forks) {
    if (fork.test) csv.set_fields(*fork.test);
    csv.set("fork", number++).set_fields(fork).end_row();
  }
  return csv;
}

}  // namespace otherwords
