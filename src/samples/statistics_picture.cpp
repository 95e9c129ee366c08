#include "samples/statistics_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/utf8.h"
#include "terminal/terminal.h"
#include "text/visible.h"

namespace otherwords {
namespace {

constexpr std::size_t most_rows_shown = 10;
constexpr std::size_t most_pairs_in_words = 3;

class StatisticsPicture {
 public:
  StatisticsPicture(std::span<const SampleCondition> conditions, const Statistics& statistics,
                    const Terminal& terminal)
      : conditions_(conditions), statistics_(&statistics), terminal_(&terminal) {}

  [[nodiscard]] std::string draw() const {
    using Kind = PhraseKind;
    const std::string basis = statistics_->embedder ? fmt::format("words and on the meanings that {} gives",
                                                                  statistics_->embedder->id)
                                                    : "words alone";
    return diversity() +
           phrases(
               "Your measures", [](Kind kind) { return kind >= Kind::phrase; }, statistics_->phrases.size()) +
           histogram() +
           phrases(
               "Names", [](Kind kind) { return kind == Kind::name; }, most_rows_shown) +
           phrases(
               "Phrases", [](Kind kind) { return kind == Kind::common; }, most_rows_shown) +
           modes() + comparisons() + "\n" +
           terminal_->paragraph(
               "",
               fmt::format("Counts are of outputs, and ranges are 95% intervals. Tests and modes rest on {}.",
                           basis),
               Style::faint);
  }

 private:
  using Table = std::vector<std::vector<std::string>>;

  [[nodiscard]] std::string section(std::string_view title, const std::string& body) const {
    return fmt::format("\n{}\n{}", terminal_->styled(Style::strong, title), body);
  }

  [[nodiscard]] Table share_table() const {
    Table rows{{""}};
    for (std::size_t i = 0; i < conditions_.size(); ++i)
      rows[0].push_back(conditions_.size() > 1 ? fmt::format("[{}]", i + 1) : "outputs");
    return rows;
  }

  void add_shares(Table& rows, std::string_view text, std::span<const Share> shares) const {
    rows.push_back({make_edges_visible(text.empty() ? "(empty)" : shortened(text, 60))});
    for (const auto& [outputs, of, low, high] : shares) {
      rows.back().push_back(conditions_.size() > 3
                                ? fmt::to_string(outputs.size())
                                : fmt::format("{} of {} {:>9}", outputs.size(), of,
                                              fmt::format("({:.0f}–{:.0f}%)", 100 * low, 100 * high)));
    }
  }

  [[nodiscard]] std::string diversity() const {
    const auto share = [](std::optional<double> value) {
      return value ? fmt::format("{:.0f}%", 100 * *value) : "none";
    };
    Table rows{{"", "score", "interval", "distinct", "next is new"}};
    for (std::size_t i = 0; i < conditions_.size(); ++i) {
      const Diversity& own = *conditions_[i].diversity;
      rows.push_back({fmt::format("{}{}", conditions_.size() > 1 ? fmt::format("[{}] ", i + 1) : "",
                                  make_visible(shortened(conditions_[i].label, 40))),
                      own.score ? fmt::format("{:.3f}", *own.score) : "none",
                      own.low ? fmt::format("{:.3f}–{:.3f}", *own.low, *own.high) : "too few",
                      share(own.distinct_share), share(own.chance_of_new)});
    }
    return section("Diversity: the share of bigrams that are distinct in 10 outputs",
                   draw_table(rows, *terminal_));
  }

  [[nodiscard]] std::string phrases(std::string_view title, const std::function<bool(PhraseKind)>& wanted,
                                    std::size_t most) const {
    Table rows = share_table();
    for (const Phrase& phrase : statistics_->phrases) {
      if (wanted(phrase.kind) && rows.size() <= most) add_shares(rows, phrase.text, phrase.shares);
    }
    return rows.size() > 1 ? section(title, draw_table(rows, *terminal_)) : "";
  }

  [[nodiscard]] std::string histogram() const {
    constexpr std::size_t most_bars = 25;
    constexpr std::size_t longest_bar = 24;
    const auto total = [](const HistogramBin* bin) {
      std::size_t sum = 0;
      for (const Share& share : bin->shares) sum += share.outputs.size();
      return sum;
    };
    std::vector<const HistogramBin*> bins;
    bins.reserve(statistics_->histogram.size());
    for (const HistogramBin& bin : statistics_->histogram) bins.push_back(&bin);
    if (bins.empty()) return "";
    std::ranges::stable_sort(bins, std::greater(), total);
    const std::size_t highest = total(bins.front());
    bins.resize(std::min(bins.size(), most_bars));
    std::ranges::sort(bins);
    Table rows = share_table();
    for (const HistogramBin* bin : bins) {
      add_shares(rows, bin->text, bin->shares);
      std::string& bar = rows.back().emplace_back();
      for (std::size_t i = 0; i < longest_bar; ++i) bar += i * highest < total(bin) * longest_bar ? "█" : " ";
    }
    return section(bins.size() < statistics_->histogram.size()
                       ? fmt::format("The {} commonest answers", most_bars)
                       : "Answers",
                   draw_table(rows, *terminal_));
  }

  [[nodiscard]] std::string modes() const {
    if (statistics_->modes.size() < 2) return "";
    Table rows = share_table();
    std::string typical;
    for (const Mode& mode : statistics_->modes) {
      const std::size_t number = rows.size();
      const std::string name =
          mode.phrases.empty() ? "(no phrase of its own)" : fmt::to_string(fmt::join(mode.phrases, "; "));
      add_shares(rows, fmt::format("{}. {}", number, name), mode.shares);
      typical += terminal_->paragraph(
          fmt::format("{}. ", number),
          shortened(conditions_[mode.typical.condition].outputs[mode.typical.output].text, 240),
          Style::faint);
    }
    return section(fmt::format("Modes, and the start of each one's most typical output (silhouette {:.2f})",
                               *statistics_->mode_separation),
                   draw_table(rows, *terminal_) + typical);
  }

  [[nodiscard]] std::string pair_in_words(const Comparison& pair) const {
    std::string text = terminal_->paragraph("", pair.whole.sentence, Style::plain);
    if (pair.masked) text += terminal_->paragraph("", pair.masked->sentence, Style::plain);
    const std::string within =
        pair.shared_prompts > 0 ? fmt::format(", within each of {} shared prompts", pair.shared_prompts) : "";
    text += terminal_->paragraph(
        "",
        fmt::format("{} permutations of {} and {} outputs{}; the smallest p attainable is {:.2g}.",
                    statistics_->permutations, pair.outputs_a, pair.outputs_b, within, pair.smallest_p),
        Style::faint);
    Table rows = share_table();
    rows[0][0] = "phrases that differ";
    for (const DifferingPhrase& each :
         std::span(pair.phrases).first(std::min(pair.phrases.size(), most_rows_shown))) {
      add_shares(rows, statistics_->phrases[each.phrase].text, statistics_->phrases[each.phrase].shares);
    }
    return rows.size() > 1 ? text + draw_table(rows, *terminal_) : text;
  }

  [[nodiscard]] std::string comparisons() const {
    const std::vector<Comparison>& pairs = statistics_->comparisons;
    std::string text;
    if (pairs.size() <= most_pairs_in_words) {
      for (const Comparison& pair : pairs) text += section("Is the difference real?", pair_in_words(pair));
      return text;
    }
    Table rows = share_table();
    rows[0].pop_back();
    for (std::size_t i = 1; i < conditions_.size(); ++i)
      rows.emplace_back(i + 1, "").front() = fmt::format("[{}]", i + 1);
    for (const Comparison& pair : pairs)
      rows[pair.b][pair.a + 1] = fmt::format("{:.2g}", pair.whole.p_adjusted);
    const std::string method = fmt::format(
        "Adjusted by {}, from {} permutations, whose smallest p is {:.2g}. A high p is no evidence of a "
        "difference, which is not evidence of none.",
        statistics_->uses_holm() ? "Holm's method" : "Benjamini and Hochberg's method",
        statistics_->permutations, 1.0 / (statistics_->permutations + 1));
    return section("Is the difference real? Adjusted p for each pair",
                   draw_table(rows, *terminal_) + terminal_->paragraph("", method, Style::faint));
  }

  std::span<const SampleCondition> conditions_;
  const Statistics* statistics_;
  const Terminal* terminal_;
};

}  // namespace

std::string draw_statistics(std::span<const SampleCondition> conditions, const Statistics& statistics,
                            const Terminal& terminal) {
  return StatisticsPicture(conditions, statistics, terminal).draw();
}

}  // namespace otherwords
