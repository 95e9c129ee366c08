// Stimuli that can be read in two ways. Each guess only decides whether to ask, and never changes a score.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "core/utf8.h"
#include "score/regions.h"
#include "score/table.h"
#include "tables/table_cells.h"

namespace otherwords {
namespace {

using Indices = std::vector<std::size_t>;

constexpr std::array<std::string_view, 4> part_names{"region", "segment", "chunk", "zone"};

// Of the cells that are not blank.
double share_of(const Table& table, std::size_t column, const auto& test) {
  double filled = 0;
  double passed = 0;
  for (const TableRow& row : table.rows) {
    if (cells::is_blank(row.cells[column])) continue;
    ++filled;
    passed += test(row.cells[column]) ? 1 : 0;
  }
  return passed / std::max(filled, 1.0);
}

std::optional<int> whole_number(std::string_view cell) {
  cell = cells::trimmed(cell);
  int number = 0;
  const auto [end, failure] = std::from_chars(cell.begin(), cell.end(), number);
  return failure == std::errc() && end == cell.end() ? std::optional(number) : std::nullopt;
}

// Regions may have names in place of numbers, which then come round again with each text.
Indices rounds_of(const Table& table, std::size_t column) {
  const std::string name = cells::folded(table.columns[column]);
  if (std::ranges::none_of(part_names,
                           [&](std::string_view each) { return name.find(each) != std::string::npos; }))
    return {};
  Indices starts;
  std::set<std::string_view> names;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const std::string& cell = table.rows[i].cells[column];
    names.insert(cell);
    if (cell == table.rows.front().cells[column] && (i == 0 || cell != table.rows[i - 1].cells[column]))
      starts.push_back(i);
  }
  return starts.size() > 1 && 2 * names.size() <= table.rows.size() ? starts : Indices();
}

// The rows at which a column of positions starts counting again. None if it is no such column.
Indices restarts_of(const Table& table, std::size_t column) {
  Indices starts;
  std::size_t steps = 0;
  std::optional<int> last;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    const std::optional<int> position = whole_number(table.rows[i].cells[column]);
    if (!position) return rounds_of(table, column);
    if (!last || *position <= *last) starts.push_back(i);
    steps += last && *position > *last && *position - 1 == *last ? 1 : 0;
    last = position;
  }
  return 2 * steps >= table.rows.size() ? starts : Indices();
}

std::size_t count_changes(const Table& table, std::size_t column) {
  std::size_t changes = 0;
  for (std::size_t i = 1; i < table.rows.size(); ++i)
    changes += table.rows[i].cells[column] != table.rows[i - 1].cells[column] ? 1 : 0;
  return changes;
}

// The fewest columns that part the rows as a column of positions does; else each that has runs of equal
// values.
std::vector<Indices> likely_joins(const Table& table, std::size_t text) {
  constexpr std::size_t most_columns = 40;
  Indices steady;
  Indices starts;
  for (std::size_t column = 0; column < std::min(table.columns.size(), most_columns); ++column) {
    if (column == text) continue;
    if (2 * (count_changes(table, column) + 1) <= table.rows.size()) steady.push_back(column);
    if (Indices own = restarts_of(table, column); own.size() > starts.size()) starts = std::move(own);
  }
  Indices together = steady;
  std::erase_if(together, [&](std::size_t column) {
    const auto at_starts = std::ranges::count_if(starts, [&](std::size_t i) {
      return i > 0 && table.rows[i].cells[column] != table.rows[i - 1].cells[column];
    });
    return std::cmp_not_equal(at_starts, count_changes(table, column));
  });
  const std::size_t texts = rows_of_texts(table, together).size();
  for (std::size_t i = together.size(); i-- > 0 && together.size() > 1;) {
    Indices fewer = together;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (rows_of_texts(table, fewer).size() == texts) together = std::move(fewer);
  }
  if (!together.empty() && texts == starts.size() && (texts > 1 || steady.size() == together.size()))
    return {together};
  std::vector<Indices> joins;
  for (const std::size_t column : std::span(steady).first(std::min<std::size_t>(steady.size(), 4)))
    joins.push_back({column});
  return joins;
}

std::string first_texts(const Table& table, std::size_t text, const std::vector<Indices>& texts) {
  std::string lines;
  for (const Indices& rows : std::span(texts).first(std::min<std::size_t>(texts.size(), 4))) {
    ScoreCondition joined;
    for (const std::size_t row : std::span(rows).first(std::min<std::size_t>(rows.size(), 40)))
      append_region(joined, table.rows[row].cells[text]);
    lines += joined.prompt + "\n";
  }
  return cells::first_lines(lines);
}

void ask_about_joining(const Table& table, std::size_t text) {
  const bool are_short = share_of(table, text, cells::is_prose) < 0.5;
  const auto numbers_rows = [](const TableRow& row, std::size_t column) {
    return whole_number(row.cells[column]).has_value();
  };
  const auto positions =
      column_named_like(table, {"region", "segment", "chunk", "zone", "pos"}, numbers_rows);
  bool are_numbered = positions && !restarts_of(table, *positions).empty();
  for (std::size_t column = 0; column < table.columns.size(); ++column)
    are_numbered = are_numbered || (column != text && !rounds_of(table, column).empty());
  if (share_of(table, text, cells::is_sentence) >= 0.5 || (!are_short && !are_numbered)) return;

  std::vector<Indices> joins = likely_joins(table, text);
  // A column with one value throughout says nothing by itself.
  const auto places = positions ? positions : column_named_like(table, {"word"}, numbers_rows);
  if (!places || restarts_of(table, *places).empty())
    std::erase_if(joins, [&](const Indices& join) { return rows_of_texts(table, join).size() == 1; });
  // With nothing to group them by, words may still be one text, which shows where a sentence ends.
  const double stops = share_of(
      table, text, [](const std::string& cell) { return cell.find_first_of(".!?") == cell.size() - 1; });
  if (joins.empty() && table.rows.size() > 2 && stops > 0 && stops < 0.5) joins.emplace_back();
  const auto filled = std::ranges::count_if(
      table.rows, [&](const TableRow& row) { return !cells::is_blank(row.cells[text]); });
  if (joins.empty() || 2 * filled < std::ssize(table.rows)) return;
  std::vector<Choices::Option> options;
  std::vector<std::string> flags;
  for (const Indices& join : joins) {
    std::vector<std::string> names(join.empty() ? 1 : 0, "*");
    for (const std::size_t column : join) names.push_back(table.columns[column]);
    std::vector<std::string> quoted(names.size());
    std::ranges::transform(names, quoted.begin(), cells::shown);
    flags.push_back(fmt::format("--join-by {}", fmt::join(quoted, " --join-by ")));
    options.push_back({.value = fmt::to_string(fmt::join(names, ", ")),
                       .example = first_texts(table, text, rows_of_texts(table, join)),
                       .values = names});
  }
  std::vector<Indices> alone;
  for (std::size_t row = 0; row < std::min<std::size_t>(table.rows.size(), 4); ++row) alone.push_back({row});
  options.push_back({.example = first_texts(table, text, alone), .values = {""}});
  ask("join_by",
      fmt::format("The rows of {} may be the words or regions of longer texts",
                  cells::shown(table.columns[text])),
      fmt::format("join them with {}, or score each alone with --join-by ''", fmt::join(flags, " or ")),
      std::move(options));
}

void ask_about_marks(const Table& table, std::size_t text) {
  for (const std::string mark : {"/", "|", "*", "^", "#", "@", "~"}) {
    // One slash may be "and/or", and those of a date or an address are no marks.
    const auto is_marked = [&](const std::string& cell) {
      std::size_t count = 0;
      for (std::size_t at = 0; (at = cell.find(mark, at)) != std::string::npos; ++at)
        count +=
            at > 0 && cells::is_number(cell.substr(at - 1, 1)) && cells::is_number(cell.substr(at + 1, 1))
                ? 0
                : 1;
      return cell.find("://") == std::string::npos &&
             (count > 1 || (count == 1 && mark == "|") || cell.find(" " + mark + " ") != std::string::npos);
    };
    // Fillers may have none.
    if (share_of(table, text, is_marked) < 0.2) continue;
    const TableRow& row =
        *std::ranges::find_if(table.rows, [&](const TableRow& each) { return is_marked(each.cells[text]); });
    ScoreCondition parted;
    parted.prompt = row.cells[text];
    part_at_marks(parted, mark);
    ask("region_mark",
        fmt::format("The texts have {}, as on line {}, which may mark regions", cells::shown(mark), row.line),
        fmt::format("give --region-mark '{}', or --region-mark '' to have the model read it", mark),
        {{.value = mark, .example = shortened(parted.prompt, 200)},
         {.example = shortened(row.cells[text], 200)}});
  }
}

// A cloze table has an unfinished sentence, and in another column the word that completes it.
void ask_about_frames(const Table& table, std::size_t text, bool is_chosen) {
  const auto is_frame = [&](std::size_t column) {
    return share_of(table, column, cells::is_prose) > 0.5 &&
           share_of(table, column, cells::is_sentence) < 0.5;
  };
  for (std::size_t frame = 0; frame < table.columns.size(); ++frame) {
    if ((is_chosen && frame == text) || !is_frame(frame)) continue;
    const auto completes = [&](const TableRow& row, std::size_t column) {
      const std::string& cell = row.cells[column];
      return column != frame && (frame == text || column == text) && !cells::is_number(cell) &&
             !cells::is_sentence(cell) && row.cells[frame].find(cell) == std::string::npos;
    };
    const auto word = column_named_like(
        table, {"word", "target", "completion", "continuation", "ending", "cloze", "critical"}, completes);
    if (!word) continue;
    const std::vector<std::string>& first = table.rows.front().cells;
    const std::string frame_name = cells::shown(table.columns[frame]);
    const std::string word_name = cells::shown(table.columns[*word]);
    ask("context_column", fmt::format("The column {} may complete the texts of {}", word_name, frame_name),
        fmt::format(
            "score it after them with --column {} --context-column {}, or score {} alone with --no-context",
            word_name, frame_name, cells::shown(table.columns[text])),
        {{.value = table.columns[frame],
          .example = shortened(first[frame], 120) + " → " + shortened(first[*word], 60),
          .values = {table.columns[frame], table.columns[*word]}},
         {.example = shortened(first[text], 120)}});
  }
}

// A pair of single words is likely to follow the unfinished sentence in another column.
void ask_about_paired_words(const Table& table, const StimulusColumns& columns) {
  const std::size_t good = columns.texts.front();
  for (std::size_t frame = 0; frame < table.columns.size() && share_of(table, good, cells::is_prose) < 0.5;
       ++frame) {
    if (std::ranges::count(columns.texts, frame) > 0 || share_of(table, frame, cells::is_prose) <= 0.5)
      continue;
    const std::vector<std::string>& first = table.rows.front().cells;
    const std::string name = cells::shown(table.columns[frame]);
    ask("context_column", fmt::format("The pairs may complete the texts of {}", name),
        fmt::format("score them after those with --context-column {}, or alone with --no-context", name),
        {{.value = table.columns[frame],
          .example = shortened(first[frame], 120) + " → " + shortened(first[good], 60)},
         {.example = shortened(first[good], 120)}});
  }
}

}  // namespace

std::optional<std::string> doubt_about_joining(const Table& table, const std::vector<Indices>& texts) {
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    if (!whole_number(table.rows.front().cells[column]) || restarts_of(table, column).empty()) continue;
    for (const Indices& rows : texts) {
      const auto position = [&](std::size_t row) { return whole_number(table.rows[row].cells[column]); };
      const auto again = std::ranges::find(rows.begin() + 1, rows.end(), position(rows.front()), position);
      if (again == rows.end() || position(rows[1]) == position(rows.front())) continue;
      return fmt::format(
          "Within one joined text, {} starts counting again on line {}; if another text begins there, join "
          "by a further column.",
          cells::shown(table.columns[column]), table.rows[*again].line);
    }
  }
  return std::nullopt;
}

void ask_about_stimuli(const Table& table, const StimulusColumns& columns, const TableOptions& options) {
  if (!options.may_ask || columns.is_joined) return;
  const std::size_t text = columns.texts.front();
  const bool stands_alone =
      !columns.context && !columns.region && options.join_by.empty() && !columns.has_own_context;
  const bool has_pairs = !options.good.empty();
  if (stands_alone && !options.no_context && has_pairs) ask_about_paired_words(table, columns);
  if (stands_alone && !options.no_context && !has_pairs)
    ask_about_frames(table, text, !options.column.empty());
  if (stands_alone && !has_pairs) ask_about_joining(table, text);
  for (const std::size_t each : columns.texts)
    if (!options.region_mark) ask_about_marks(table, each);
}

}  // namespace otherwords
