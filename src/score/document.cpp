#include "score/document.h"

#include <algorithm>

#include "text/indexed_text.h"

namespace otherwords {
namespace {

// Each row begins with its condition's values, which for a table are the input's own columns.
class ScoreTable {
 public:
  // A text, or one of the rows that it was joined from.
  struct Part {
    const ScoreCondition* text = nullptr;
    const Region* row = nullptr;

    [[nodiscard]] NamedTexts cells() const {
      if (row == nullptr || !row->source_row) return own_cells(*text);
      return own_cells({.values = row->values, .levels = text->levels});
    }

    [[nodiscard]] std::optional<int> line() const {
      return row != nullptr ? row->source_row : text->source_row;
    }
  };

  // With `by_rows`, joined texts are parted into the table's own rows again.
  ScoreTable(std::span<const ScoreCondition> conditions, bool by_rows)
      : conditions_(conditions), from_table_(conditions.front().source_row) {
    for (const ScoreCondition& condition : conditions) {
      const bool is_joined = by_rows && !condition.regions.empty() && condition.regions.front().source_row;
      for (const auto& [name, value] :
           Part{&condition, is_joined ? condition.regions.data() : nullptr}.cells()) {
        if (std::ranges::count(own_columns_, name) == 0) own_columns_.push_back(name);
      }
      if (!is_joined) parts_.push_back({&condition});
      for (const Region& region : is_joined ? condition.regions : std::span<const Region>())
        parts_.push_back({&condition, &region});
    }
    // The rows of one text need not stand together.
    std::ranges::stable_sort(parts_, {}, &Part::line);
  }

  [[nodiscard]] CsvTable texts() const {
    std::vector<std::string_view> names{"word_count", "token_count",    "scored_tokens",
                                        "logprob",    "surprisal_bits", "perplexity"};
    if (!from_table_) names.insert(names.begin(), "text");
    CsvTable csv = with_columns(names, ScoreSummary());
    for (const ScoreCondition& each : conditions_) {
      begin(csv, {&each})
          .set("text", each.prompt)
          .set("word_count", each.words.size())
          .set("token_count", each.tokens.size());
      csv.set("surprisal_bits", surprisal_bits(each.summary.logprob)).set_fields(each.summary).end_row();
    }
    return csv;
  }

  // Here and below, a text with nothing to list still has its row, so that no input row is lost.
  [[nodiscard]] CsvTable words() const {
    CsvTable csv = with_word_columns("word");
    for (const Part& part : parts_) {
      std::span<const WordScore> listed = part.text->words;
      if (part.row != nullptr) {
        const WordScore& row = part.row->score;
        const auto starting_at = [&](int offset) {
          return std::ranges::lower_bound(listed, offset, {}, &WordScore::start);
        };
        listed = row.text.find(' ') == std::string::npos
                     ? std::span(&row, row.text.empty() ? 0 : 1)
                     : std::span(starting_at(row.start), starting_at(row.end));
      }
      if (listed.empty()) begin(csv, part).end_row();
      for (const WordScore& word : listed)
        end_with_word(begin(csv, part, &word == listed.data()), "word", word, *part.text);
    }
    return csv;
  }

  [[nodiscard]] CsvTable regions() const {
    const bool has_many = !conditions_.front().regions.empty();
    CsvTable csv = with_word_columns("region", has_many ? "region_index" : "");
    for (const Part& part : parts_) {
      const ScoreCondition& text = *part.text;
      const std::span<const Region> listed = part.row != nullptr ? std::span(part.row, 1) : text.regions;
      for (const Region& region : listed)
        end_with_word(
            begin(csv, part, &region == listed.data()).set("region_index", &region - text.regions.data()),
            "region", region.score, text);
      if (listed.empty() && text.region) end_with_word(begin(csv, part), "region", *text.region, text);
      if (listed.empty() && !text.region) begin(csv, part).end_row();
    }
    return csv;
  }

  [[nodiscard]] CsvTable corrections() const {
    CsvTable csv = with_columns(
        {"start", "end", "original", "replacement", "kind", "gain_bits", "margin_bits", "before", "after"},
        TextCorrection());
    constexpr int beside_characters = 30;
    for (const ScoreCondition& each : conditions_) {
      const IndexedText text(each.prompt);
      for (bool is_first = true;
           const TextCorrection& own : each.corrections.value_or(std::vector<TextCorrection>())) {
        begin(csv, {&each}, std::exchange(is_first, false))
            .set("original", text.slice(own.start, own.end))
            .set("before", text.slice(std::max(own.start - beside_characters, 0), own.start))
            .set("after", text.slice(own.end, std::min(own.end + beside_characters, text.size())))
            .set_fields(own)
            .end_row();
      }
    }
    return csv;
  }

  [[nodiscard]] CsvTable tokens() const {
    CsvTable csv = with_columns({"token_index", "token_id", "token", "start", "end", "logprob",
                                 "surprisal_bits", "rank", "rank_above", "entropy_bits", "unexpectedness"},
                                TokenScore());
    for (const Part& part : parts_) {
      std::span<const TokenScore> listed = part.text->tokens;
      if (part.row != nullptr)
        listed = listed.subspan(part.row->score.first_token, part.row->score.token_count);
      if (listed.empty()) begin(csv, part).end_row();
      for (const TokenScore& token : listed) {
        begin(csv, part, &token == listed.data())
            .set("token_index", &token - part.text->tokens.data())
            .set("token", decode_lossily(token.token.bytes));
        csv.set("surprisal_bits", surprisal_bits(token.logprob))
            .set("entropy_bits", token.entropy_bits)
            .set_fields(token)
            .end_row();
      }
    }
    return csv;
  }

 private:
  [[nodiscard]] CsvTable with_columns(std::vector<std::string_view> names, auto blank) const {
    names.insert(names.begin(), {index_name(), "model", "method"});
    if (!conditions_.front().column.empty()) names.insert(names.begin() + 1, "column");
    CsvTable csv(names, std::move(blank));
    csv.lead_with(own_columns_);
    return csv;
  }

  [[nodiscard]] CsvTable with_word_columns(std::string_view name, std::string_view last = "") const {
    std::vector<std::string_view> names{
        "word_index",   name,  "start", "end", "token_count", "surprisal_bits", "boundary_surprisal_bits",
        "entropy_bits", "rank"};
    if (!last.empty()) names.push_back(last);
    return with_columns(names, WordScore());
  }

  [[nodiscard]] std::string_view index_name() const { return from_table_ ? "source_row" : "condition"; }

  // A long cell stands only in the first of its rows, or a story's table would grow with the square of its
  // length.
  CsvTable& begin(CsvTable& csv, const Part& part, bool is_first = true) const {
    constexpr std::size_t longest_repeated_bytes = 500;
    const ScoreCondition& condition = *part.text;
    NamedTexts cells = part.cells();
    for (auto& [name, cell] : cells)
      if (!is_first && cell.size() > longest_repeated_bytes) cell.clear();
    return csv.set_leading(cells)
        .set(index_name(), part.line().value_or(&condition - conditions_.data()))
        .set("column", condition.column)
        .set("model", condition.model.id)
        .set("method", condition.method);
  }

  static void end_with_word(CsvTable& csv, std::string_view name, const WordScore& word,
                            const ScoreCondition& text) {
    if (word.start == word.end) return csv.end_row();
    // What the model expected where the word began.
    if (word.token_count > 0)
      csv.set("entropy_bits", text.tokens[word.first_token].entropy_bits)
          .set("rank", text.tokens[word.first_token].rank);
    csv.set("word_index", count_before(text.words, word.start))
        .set(name, word.text)
        .set("surprisal_bits", surprisal_bits(word.logprob));
    csv.set("boundary_surprisal_bits", surprisal_bits(word.boundary_logprob)).set_fields(word).end_row();
  }

  std::span<const ScoreCondition> conditions_;
  bool from_table_;
  std::vector<std::string> own_columns_;
  std::vector<Part> parts_;
};

}  // namespace

std::vector<TokenId> ScoreCondition::token_ids() const {
  std::vector<TokenId> ids(tokens.size());
  std::ranges::transform(tokens, ids.begin(), [](const TokenScore& each) { return each.token.id; });
  return ids;
}

void ScoreCondition::check(int omitted_tokens) const {
  if (omitted_tokens != 0)
    throw Error(ErrorCode::bad_request,
                "The document has only the end of its text's scores; score the text without omit_before.");
  const IndexedText text(prompt);
  const int size = text.size();
  const auto check_range = [&](const auto& part) {
    require_index(part.end, size + 1);
    require_index(part.start, part.end + 1);
  };
  const auto check_word = [&](const WordScore& word) {
    check_range(word);
    require_index(word.first_token, tokens.size() + 1);
    require_index(word.token_count, tokens.size() - word.first_token + 1);
  };
  std::ranges::for_each(tokens, check_range);
  std::ranges::for_each(words, check_word);
  if (region) check_word(*region);
  for (const Region& each : regions) check_word(each.score);
  if (comparison) std::ranges::for_each(comparison->words, check_range);
  if (comparison) std::ranges::for_each(comparison->largest, check_range);
  std::ranges::for_each(near_misses, check_range);
  std::ranges::for_each(unchecked, check_range);
  for (int last = 0; const TextCorrection& each : corrections.value_or(std::vector<TextCorrection>())) {
    check_range(each);
    require_index(std::exchange(last, each.end), each.start + 1);
    if (each.replacement.find('\n') != std::string::npos ||
        (each.end > each.start && text.slice(each.start, each.end).find('\n') != std::string_view::npos))
      refuse_damaged("a correction changes the lines");
  }
  for (const Suggestion& edit : suggestions.value_or(std::vector<Suggestion>())) {
    check_range(edit);
    require_index(edit.word_start, size + 1);
  }
}

NamedTexts ScoreDocument::cells_of(const Member& member) const {
  const ScoreCondition& text = conditions[member.condition];
  return ScoreTable::Part{&text, member.region ? &text.regions[*member.region] : nullptr}.cells();
}

CsvTable ScoreDocument::table(std::string_view unit) const {
  if (unit == "correction" || (unit.empty() && is_proofread()))
    return ScoreTable(conditions, false).corrections();
  const ScoreTable table(conditions, unit != "text");
  if (unit == "text") return table.texts();
  if (unit == "token") return table.tokens();
  return unit == "region" || (unit.empty() && has_regions()) ? table.regions() : table.words();
}

}  // namespace otherwords
