#include "score/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "request/limits.h"
#include "request/placeholders.h"
#include "score/proofread/views.h"
#include "score/regions.h"
#include "tables/table_cells.h"
#include "text/pattern.h"
#include "text/segments.h"
#include "text/visible.h"

namespace otherwords {
namespace {

// After a context, a leading space is what the user means.
std::optional<std::string_view> find_unseen(const ScoreCondition& row) {
  if (row.prompt.ends_with(' ') || (row.context.empty() && row.prompt.starts_with(' ')))
    return "a space at an end";
  const auto has_loose = [&](const std::string& mark) {
    return row.prompt.ends_with(mark) || row.prompt.find(mark + " ") != std::string::npos;
  };
  if (has_loose(" .") || has_loose(" ,") || has_loose(" ?") || has_loose(" !"))
    return "a space before punctuation";
  if (row.prompt.find("  ") != std::string::npos) return "two spaces in a row";
  return find_lookalike(row.context + row.prompt);
}

// Those that some text's rows differ in, and which so do not describe the texts.
std::set<std::string> varying_columns(const Table& table,
                                      const std::vector<std::vector<std::size_t>>& texts) {
  std::set<std::string> varying;
  for (const std::vector<std::size_t>& rows : texts) {
    for (const std::size_t row : rows) {
      for (std::size_t i = 0; i < table.columns.size(); ++i)
        if (table.rows[row].cells[i] != table.rows[rows.front()].cells[i]) varying.insert(table.columns[i]);
    }
  }
  return varying;
}

ScoreCondition text_of_rows(const Table& table, std::span<const std::size_t> rows, std::size_t column,
                            const StimulusColumns& columns, const ScoreRequest& request) {
  const TableRow& first = table.rows[rows.front()];
  ScoreCondition text;
  text.label = fmt::format("line {}", first.line);
  text.source_row = first.line;
  text.values = cells_of(table, first);
  text.context = columns.context ? first.cells[*columns.context]
                                 : with_values(request.context, values_of_cells(text.values));
  if (columns.texts.size() > 1) text.label += " · " + (text.column = table.columns[column]);
  if (!columns.is_joined) {
    text.prompt = first.cells[column];
    part_at_marks(text, request.region_mark.value_or(""));
    return text;
  }
  for (const std::size_t row : rows) {
    Region& region = append_region(text, table.rows[row].cells[column]);
    region.source_row = table.rows[row].line;
    region.values = cells_of(table, table.rows[row]);
  }
  return text;
}

// A row whose region cannot be found keeps the scores of its text.
void find_regions(std::span<ScoreCondition> texts, std::size_t column, RunContext& context) {
  const auto cell_of = [&](const ScoreCondition& text) { return cells::trimmed(text.values[column].second); };
  const auto has_cell = [&](const ScoreCondition& text) {
    return !find_words(cell_of(text), WordRule::whitespace).empty();
  };
  // In a column of places, one that is also a word of its text is still a place.
  const auto is_found = [&](const ScoreCondition& text) {
    return !has_cell(text) || find_region(text.prompt, cell_of(text));
  };
  const bool has_places =
      !std::ranges::all_of(texts, is_found) && std::ranges::all_of(texts, [&](const ScoreCondition& text) {
        return !has_cell(text) || cells::is_number(cell_of(text));
      });
  std::set<int> lines;
  for (ScoreCondition& text : texts) {
    if (!has_cell(text)) continue;
    if (!has_places) text.region = find_region(text.prompt, cell_of(text));
    if (!text.region) text.region = region_at(text.prompt, cell_of(text));
    if (!text.region) lines.insert(*text.source_row);
  }
  if (lines.empty()) return;
  const std::string problem = fmt::format(
      "On line{} {}, the region is not whole words that occur once in the text; copy them from there "
      "exactly, or give their places from 1, as in 4 or 4-6.",
      lines.size() > 1 ? "s" : "", fmt::join(lines, ", "));
  if (std::ranges::none_of(texts, [](const ScoreCondition& text) { return text.region.has_value(); }))
    throw Error(ErrorCode::bad_request, problem, "region_column");
  context.warn(WarningCode::bad_region, "region_column", problem + " The other rows' regions are scored.");
}

void warn_of_texts(std::span<const ScoreCondition> texts, const ScoreRequest& request, RunContext& context) {
  std::vector<int> empty_lines;
  std::map<std::string_view, std::vector<int>> lines_with_unseen;
  for (const ScoreCondition& text : texts) {
    if (text.prompt.empty()) empty_lines.push_back(*text.source_row);
    if (const auto unseen = find_unseen(text)) lines_with_unseen[*unseen].push_back(*text.source_row);
  }
  for (const auto& [unseen, lines] : lines_with_unseen) {
    context.warn(
        WarningCode::lookalike, "table",
        fmt::format("Some texts have {}, which can change their tokens: {} of them, the first on line {}. "
                    "They are scored as they stand.",
                    unseen, lines.size(), lines.front()));
  }
  if (!empty_lines.empty()) {
    context.warn(WarningCode::empty_rows, "table",
                 fmt::format("Rows with no text have no scores: {} of them, the first on line {}.",
                             empty_lines.size(), empty_lines.front()));
  }
  const bool has_study = !request.good.empty() || !request.by.empty() || request.names_columns();
  if (has_study || request.proofread || request.words != "unicode" || !request.region_column.empty() ||
      !texts.front().regions.empty())
    return;
  const Pattern joined(R"([\p{L}\p{N}][-–—/]+[\p{L}\p{N}])");
  const auto split = std::ranges::find_if(
      texts, [&](const ScoreCondition& text) { return joined.is_found_in(text.prompt); });
  if (split == texts.end()) return;
  context.warn(WarningCode::split_words, "words",
               fmt::format("A word with a hyphen or the like, as on line {}, counts as two; for the words "
                           "between spaces, as reading-time data have them, set words to whitespace.",
                           *split->source_row));
}

}  // namespace

Table read_stimuli(const TableOptions& options) {
  TableReading reading{options.header, options.column, options.may_ask};
  reading.names.insert(reading.names.end(),
                       {options.context_column, options.region_column, options.good, options.bad});
  reading.names.insert(reading.names.end(), options.join_by.begin(), options.join_by.end());
  return concerning("table", [&] { return read_table(options.table, limits::table_rows, reading); });
}

StimulusColumns find_stimulus_columns(const Table& table, const TableOptions& options, bool has_context) {
  std::vector<std::size_t> taken;
  const auto find = [&](std::string_view field, const std::string& name) -> std::optional<std::size_t> {
    if (name.empty()) return std::nullopt;
    return taken.emplace_back(concerning(field, [&] { return find_column(table, name); }));
  };
  StimulusColumns columns{.context = find("context_column", options.context_column),
                          .region = find("region_column", options.region_column)};
  for (const std::string& name : options.join_by) {
    columns.is_joined = columns.is_joined || !name.empty();
    if (!name.empty() && name != "*") columns.join_by.push_back(*find("join_by", name));
  }
  if (columns.is_joined && (columns.region || !options.region_mark.value_or("").empty()))
    throw Error(ErrorCode::bad_request,
                "Joined rows are the regions; give no region column or mark with them.", "join_by");
  if (!options.good.empty() || !options.bad.empty()) {
    if (options.good.empty() || options.bad.empty() || !options.column.empty())
      throw Error(ErrorCode::bad_request,
                  "A minimal pair has two columns; give both good and bad, and no other column of texts.",
                  options.good.empty() ? "good" : "bad");
    columns.texts = {*find("good", options.good), *find("bad", options.bad)};
    if (columns.texts.front() == columns.texts.back())
      throw Error(ErrorCode::bad_request, "The good and the bad texts are one column; name two.", "bad");
  }
  for (const std::string& name : options.column) {
    if (const auto found = find("column", name); found && std::ranges::count(columns.texts, *found) == 0)
      columns.texts.push_back(*found);
  }
  // A column called `context` may as well name a condition, such as `neutral`, or hold a joined row's whole
  // sentence.
  const auto is_context = [&](const TableRow& row, std::size_t column) {
    return std::ranges::count(taken, column) == 0 && cells::is_prose(row.cells[column]);
  };
  const bool may_have_context =
      !columns.context && !columns.is_joined && !has_context && table.columns.size() > 1;
  if (const auto found = may_have_context && options.may_ask
                             ? column_named_like(table, {"context", "prefix", "preamble"}, is_context)
                             : std::nullopt) {
    taken.push_back(*found);
    if (!options.no_context) columns.context = found;
  }
  if (columns.texts.empty())
    columns.texts = concerning("column", [&] { return find_text_columns(table, taken); });
  return columns;
}

std::vector<std::vector<std::size_t>> rows_of_texts(const Table& table,
                                                    std::span<const std::size_t> join_by) {
  std::vector<std::vector<std::size_t>> texts;
  std::map<std::vector<std::string_view>, std::size_t> places;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    std::vector<std::string_view> key(join_by.size());
    std::ranges::transform(join_by, key.begin(),
                           [&](std::size_t column) { return cells::trimmed(table.rows[row].cells[column]); });
    const auto [place, is_new] = places.emplace(key, texts.size());
    (is_new ? texts.emplace_back() : texts[place->second]).push_back(row);
  }
  return texts;
}

void ScoreDocument::trim(std::span<const std::string> kept_columns, const ShortenPaths& /*shorten*/) {
  auto asked = recorded_request<ScoreRequest>(request);
  if (!asked.dictionary.empty()) {
    asked.dictionary = used_words(asked.dictionary, conditions);
    update_overrides(asked.fields(), request);
  }
  if (asked.table.empty()) return;
  asked.may_ask = false;
  const Table whole = read_stimuli(asked);
  const StimulusColumns used = find_stimulus_columns(whole, asked);
  std::set<std::string> kept;
  const auto keep = [&](std::size_t column) { kept.insert(cells::folded(whole.columns[column])); };
  std::ranges::for_each(used.texts, keep);
  std::ranges::for_each(used.join_by, keep);
  if (used.context) keep(*used.context);
  if (used.region) keep(*used.region);
  for (const std::string& name : kept_columns) keep(find_column(whole, name));
  std::string read = asked.context + "\n" + asked.prefill;
  for (const std::string& system : asked.system) read += "\n" + system;
  for (const Conversation& turns : asked.messages) read += ChatFrame{.messages = turns}.contents();
  for (std::size_t i = 0; i < whole.columns.size(); ++i)
    if (names_column(read, whole.columns[i])) keep(i);
  for (const std::string& name : studied_columns()) kept.insert(cells::folded(name));
  if (asked.column.empty() && asked.good.empty() && kept.size() < whole.columns.size())
    asked.column = {whole.columns[used.texts.front()]};
  keep_columns(asked.table, whole, kept);
  update_overrides(asked.fields(), request);
  const auto is_left_out = [&](const auto& value) { return !kept.contains(cells::folded(value.first)); };
  for (ScoreCondition& condition : conditions) {
    std::erase_if(condition.values, is_left_out);
    for (Region& region : condition.regions) std::erase_if(region.values, is_left_out);
  }
}

std::vector<ScoreCondition> read_table_rows(ScoreRequest& request, RunContext& context) {
  const Table table = read_stimuli(request);
  for (const std::string& note : table.notes) context.warn(WarningCode::table_reading, "table", note);
  StimulusColumns columns = find_stimulus_columns(table, request, !request.context.empty());
  columns.has_own_context = std::ranges::any_of(
      table.columns, [&](const std::string& name) { return names_column(request.context, name); });
  if (columns.context && !request.context.empty()) {
    throw Error(ErrorCode::bad_request,
                "There is both a context and a context column; give only one of them.", "context");
  }
  if (!request.proofread) ask_about_stimuli(table, columns, request);
  if (columns.context && request.context_column.empty()) {
    request.context_column = table.columns[*columns.context];
    context.warn(
        WarningCode::table_reading, "context_column",
        fmt::format("The column {} is read before each text; to score the texts alone, give --no-context.",
                    cells::shown(request.context_column)));
  }
  // Whatever was found by its looks is recorded, since a replay does not look.
  if (request.column.empty() && request.good.empty() &&
      (columns.texts.size() > 1 || request.no_context || columns.is_joined)) {
    for (const std::size_t column : columns.texts) request.column.push_back(table.columns[column]);
  }

  std::vector<std::vector<std::size_t>> rows;
  std::set<std::string> varying;
  if (columns.is_joined) {
    request.words = "whitespace";  // The rows are the user's own words.
    rows = rows_of_texts(table, columns.join_by);
    varying = varying_columns(table, rows);
    if (const auto doubt = doubt_about_joining(table, rows))
      context.warn(WarningCode::table_reading, "join_by", *doubt);
  } else {
    for (std::size_t row = 0; row < table.rows.size(); ++row) rows.push_back({row});
  }
  std::vector<ScoreCondition> texts;
  for (const std::vector<std::size_t>& own : rows) {
    for (const std::size_t column : columns.texts) {
      ScoreCondition& text = texts.emplace_back(text_of_rows(table, own, column, columns, request));
      std::erase_if(text.values, [&](const auto& value) { return varying.contains(value.first); });
    }
  }
  if (columns.region) find_regions(texts, *columns.region, context);
  warn_of_texts(texts, request, context);
  return texts;
}

}  // namespace otherwords
