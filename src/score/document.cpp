#include "formats/score_csv.h"

#include <strings.h>

#include <algorithm>
#include <vector>

#include "formats/common_json.h"
#include "record/csv.h"
#include "formats/score_json.h"
#include "text/utf8.h"

namespace otherwords {
namespace {

// Each row begins with its condition's values, which for a table are the input's own columns.
class ScoreTable {
 public:
  explicit ScoreTable(std::span<const ScoreCondition> conditions)
      : conditions_(conditions), from_table_(!conditions.empty() && conditions.front().source_row) {
    for (const ScoreCondition& condition : conditions) {
      for (const auto& [name, value] : condition.values) {
        if (std::ranges::count(own_columns_, name) == 0) own_columns_.push_back(name);
      }
    }
  }

  CsvWriter write(ScoreUnit unit) {
    for (const std::string& name : own_columns_) csv_.text(name);
    name_columns({from_table_ ? "source_row" : "condition", "model", "method"});
    if (unit == ScoreUnit::text) write_texts();
    if (unit == ScoreUnit::word) write_words();
    if (unit == ScoreUnit::token) write_tokens();
    if (unit == ScoreUnit::region) write_regions();
    return std::move(csv_);
  }

 private:
  void name_columns(std::initializer_list<std::string> names) {
    for (std::string name : names) {
      const auto is_same = [&](const std::string& own) { return strcasecmp(own.c_str(), name.c_str()) == 0; };
      while (std::ranges::any_of(own_columns_, is_same)) name.insert(0, "otherwords_");
      csv_.text(name);
    }
  }

  CsvWriter& begin_row(const ScoreCondition& condition) {
    auto value = condition.values.begin();
    for (const std::string& name : own_columns_) {
      if (value == condition.values.end() || value->first != name) {
        value = std::ranges::find(condition.values, name, &PlaceholderValues::value_type::first);
      }
      csv_.text(value == condition.values.end() ? "" : (value++)->second);
    }
    csv_.number(condition.source_row.value_or(&condition - conditions_.data()));
    return csv_.texts({condition.model.id, method_name(condition.method)});
  }

  void write_texts() {
    if (!from_table_) name_columns({"text"});
    name_columns({"word_count", "token_count", "scored_tokens", "logprob", "surprisal_bits", "perplexity"});
    csv_.end_row();
    for (const ScoreCondition& condition : conditions_) {
      const ScoreSummary& summary = condition.summary;
      begin_row(condition);
      if (!from_table_) csv_.text(condition.prompt);
      csv_.number(condition.words.size()).number(condition.tokens.size()).number(summary.scored_tokens);
      csv_.number(summary.logprob)
          .number(surprisal_bits(summary.logprob))
          .number(summary.perplexity)
          .end_row();
    }
  }

  void end_with_word(const WordScore& word) {
    csv_.text(word.text).number(word.start).number(word.end).number(word.token_count);
    csv_.number(surprisal_bits(word.logprob)).number(surprisal_bits(word.boundary_logprob)).end_row();
  }

  // A text with nothing to list still has its row, so that no input row is lost.
  void write_blank(const ScoreCondition& condition, int cells) {
    begin_row(condition);
    for (int i = 0; i < cells; ++i) csv_.number(std::nullopt);
    csv_.end_row();
  }

  void write_words() {
    name_columns(
        {"word_index", "word", "start", "end", "token_count", "surprisal_bits", "boundary_surprisal_bits"});
    csv_.end_row();
    for (const ScoreCondition& condition : conditions_) {
      if (condition.words.empty()) write_blank(condition, 7);
      for (const WordScore& word : condition.words) {
        begin_row(condition).number(&word - condition.words.data());
        end_with_word(word);
      }
    }
  }

  void write_regions() {
    name_columns(
        {"word_index", "region", "start", "end", "token_count", "surprisal_bits", "boundary_surprisal_bits"});
    csv_.end_row();
    for (const ScoreCondition& condition : conditions_) {
      if (!condition.region) {
        write_blank(condition, 7);
        continue;
      }
      const auto first_word =
          std::ranges::upper_bound(condition.words, condition.region->start, {}, &WordScore::end);
      begin_row(condition).number(first_word - condition.words.begin());
      end_with_word(*condition.region);
    }
  }

  void write_tokens() {
    name_columns({"token_index", "token_id", "token", "start", "end", "logprob", "surprisal_bits", "rank",
                  "rank_above", "entropy_bits", "unexpectedness"});
    csv_.end_row();
    for (const ScoreCondition& condition : conditions_) {
      if (condition.tokens.empty()) write_blank(condition, 10);
      for (const TokenScore& token : condition.tokens) {
        begin_row(condition).number(&token - condition.tokens.data()).number(public_id(token.token.id));
        csv_.text(decode_lossily(token.token.bytes))
            .number(token.start)
            .number(token.end)
            .number(token.logprob);
        csv_.number(surprisal_bits(token.logprob))
            .number(token.rank)
            .number(token.rank_above)
            .number(token.entropy_bits);
        csv_.number(token.unexpectedness).end_row();
      }
    }
  }

  std::span<const ScoreCondition> conditions_;
  bool from_table_;
  std::vector<std::string> own_columns_;
  CsvWriter csv_;
};

}  // namespace

CsvWriter score_csv(std::span<const ScoreCondition> conditions, ScoreUnit unit) {
  return ScoreTable(conditions).write(unit);
}

}  // namespace otherwords
