#include "score/document.h"

#include <algorithm>

#include "text/indexed_text.h"

namespace otherwords {
namespace {

// Each row begins with its condition's values, which for a table are the input's own columns.
class ScoreTable {
 public:
  explicit ScoreTable(std::span<const ScoreCondition> conditions)
      : conditions_(conditions), from_table_(conditions.front().source_row) {
    for (const ScoreCondition& condition : conditions) {
      for (const auto& [name, value] : condition.values) {
        if (std::ranges::count(own_columns_, name) == 0) own_columns_.push_back(name);
      }
    }
  }

  [[nodiscard]] CsvTable texts() const {
    std::vector<std::string_view> names{"word_count", "token_count",    "scored_tokens",
                                        "logprob",    "surprisal_bits", "perplexity"};
    if (!from_table_) names.insert(names.begin(), "text");
    CsvTable csv = with_columns(names, ScoreSummary());
    for (const ScoreCondition& each : conditions_) {
      begin(csv, each)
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
    for (const ScoreCondition& each : conditions_) {
      if (each.words.empty()) begin(csv, each).end_row();
      for (const WordScore& word : each.words)
        end_with_word(begin(csv, each), "word", word, &word - each.words.data());
    }
    return csv;
  }

  [[nodiscard]] CsvTable regions() const {
    CsvTable csv = with_word_columns("region");
    for (const ScoreCondition& each : conditions_) {
      if (each.region) {
        end_with_word(begin(csv, each), "region", *each.region, count_before(each.words, each.region->start));
      } else {
        begin(csv, each).end_row();
      }
    }
    return csv;
  }

  [[nodiscard]] CsvTable tokens() const {
    CsvTable csv = with_columns({"token_index", "token_id", "token", "start", "end", "logprob",
                                 "surprisal_bits", "rank", "rank_above", "entropy_bits", "unexpectedness"},
                                TokenScore());
    for (const ScoreCondition& each : conditions_) {
      if (each.tokens.empty()) begin(csv, each).end_row();
      for (const TokenScore& token : each.tokens) {
        begin(csv, each)
            .set("token_index", &token - each.tokens.data())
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
    CsvTable csv(names, std::move(blank));
    csv.lead_with(own_columns_);
    return csv;
  }

  [[nodiscard]] CsvTable with_word_columns(std::string_view name) const {
    return with_columns(
        {"word_index", name, "start", "end", "token_count", "surprisal_bits", "boundary_surprisal_bits"},
        WordScore());
  }

  [[nodiscard]] std::string_view index_name() const { return from_table_ ? "source_row" : "condition"; }

  CsvTable& begin(CsvTable& csv, const ScoreCondition& condition) const {
    const PlaceholderValues& values = condition.values;
    for (std::size_t i = 0; i < own_columns_.size(); ++i) {
      const bool is_in_place = i < values.size() && values[i].first == own_columns_[i];
      const auto value =
          is_in_place ? values.begin() + i
                      : std::ranges::find(values, own_columns_[i], &PlaceholderValues::value_type::first);
      csv.set_at(i, value == values.end() ? "" : value->second);
    }
    return csv.set(index_name(), condition.source_row.value_or(&condition - conditions_.data()))
        .set("model", condition.model.id)
        .set("method", condition.method);
  }

  static void end_with_word(CsvTable& csv, std::string_view name, const WordScore& word, std::size_t index) {
    csv.set("word_index", index).set(name, word.text).set("surprisal_bits", surprisal_bits(word.logprob));
    csv.set("boundary_surprisal_bits", surprisal_bits(word.boundary_logprob)).set_fields(word).end_row();
  }

  std::span<const ScoreCondition> conditions_;
  bool from_table_;
  std::vector<std::string> own_columns_;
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
  const int size = IndexedText(prompt).size();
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
  if (comparison) std::ranges::for_each(comparison->words, check_range);
  if (comparison) std::ranges::for_each(comparison->largest, check_range);
  for (const Suggestion& edit : suggestions.value_or(std::vector<Suggestion>())) {
    check_range(edit);
    require_index(edit.word_start, size + 1);
  }
}

CsvTable ScoreDocument::table(std::string_view unit) const {
  const ScoreTable table(conditions);
  if (unit == "text") return table.texts();
  if (unit == "token") return table.tokens();
  return unit == "region" || (unit.empty() && has_regions()) ? table.regions() : table.words();
}

}  // namespace otherwords
