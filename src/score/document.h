#pragma once

#include <array>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "request/document.h"

// How expected each part of a text is.
namespace otherwords {

[[nodiscard]] constexpr double surprisal_bits(double logprob) { return 0 - (logprob / std::numbers::ln2); }
[[nodiscard]] inline std::optional<double> surprisal_bits(const std::optional<double>& logprob) {
  return logprob ? std::optional(surprisal_bits(*logprob)) : std::nullopt;
}

struct TokenScore {
  Token token;
  int start = 0;
  int end = 0;
  std::optional<double> logprob;
  std::optional<int> rank;
  std::optional<int> rank_above;
  std::optional<double> entropy_bits;
  std::optional<double> unexpectedness;
  std::vector<ScoredToken> top;

  void visit_fields(FieldVisitor& field) {
    field.record("TokenScore",
                 "A token of the scored text. One that was not scored has null for each number.");
    token.visit_fields(field);
    field("logprob", logprob, "Natural log of its probability there.");
    field("start", start, "In code points of `prompt`. The pieces of one character share its offsets.");
    field("end", end);
    field("rank", rank, "1 plus the number of strictly likelier tokens.");
    field("rank_above", rank_above,
          "Where a server shows only its k likeliest tokens and this is not among them, that k. `rank` is "
          "then null.");
    field.derived("surprisal", surprisal_bits(logprob), "In bits.");
    field("entropy", entropy_bits, "Of the distribution in its place, in bits.");
    field("unexpectedness", unexpectedness,
          "Surprisal less entropy, over the standard deviation of surprisal in its place. Null where that is "
          "0.");
    field("top", top, "The likeliest tokens in its place, best first.");
  }
};

struct WordScore {
  std::string text;
  int start = 0;
  int end = 0;
  int first_token = 0;
  int token_count = 0;
  std::optional<double> logprob;
  std::optional<double> boundary_logprob;

  void visit_fields(FieldVisitor& field) {
    field.record("WordScore", "A word of the scored text, or a region of whole words.");
    field("text", text);
    field("start", start);
    field("end", end);
    field("first_token", first_token, "Its index among all the text's tokens, omitted ones included.");
    field("token_count", token_count);
    field("logprob", logprob, "The plain sum over its tokens.");
    field(
        "boundary_logprob", boundary_logprob,
        "With the word-boundary correction of Pimentel and Meister (2024). Null where that is not defined.");
  }
};

struct Region {
  WordScore score;
  std::optional<int> source_row;
  PlaceholderValues values;

  void visit_fields(FieldVisitor& field) {
    field.record("Region",
                 "A part of a text that was a row of the table, or stood between marks. It may be empty.");
    score.visit_fields(field);
    field.optional("source_row", source_row, "The line of its own row.");
    field.optional("values", values, "That row's cells.");
  }
};

struct ScoreSummary {
  int scored_tokens = 0;
  std::optional<double> logprob;
  std::optional<double> perplexity;
  std::vector<int> rank_bands = std::vector<int>(4);
  int unranked_tokens = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("ScoreSummary", "Over all the tokens that were scored.");
    field("logprob", logprob);
    field("perplexity", perplexity);
    field("scored_tokens", scored_tokens);
    field("rank_bands", rank_bands, "How many have rank 1 to 10, to 100, to 1,000, and beyond.");
    field("unranked_tokens", unranked_tokens,
          "Scored tokens that are in no band, because they have only `rank_above`.");
    if (field.is_reading() && (logprob.has_value() != perplexity.has_value() || rank_bands.size() != 4))
      refuse_damaged("a summary is incomplete");
  }
};

struct Suggestion {
  enum class Kind : std::uint8_t { replace, comma, remove };
  // `delete` cannot be the name of a value.
  friend Names names_of(Kind /*kind*/) {
    static constexpr std::array<std::string_view, 3> names{"replace", "comma", "delete"};
    return names;
  }

  Kind kind = Kind::replace;
  int word_start = 0;
  int start = 0;
  int end = 0;
  std::string replacement;
  std::string sentence;
  double gain_bits = 0;

  void visit_fields(FieldVisitor& field) {
    field.record("Suggestion",
                 "An edit that makes its sentence likelier: `replacement` in place of the text from `start` "
                 "to `end`.");
    field("kind", kind);
    field("word_start", word_start, "Where the word that it is for starts.");
    field("start", start);
    field("end", end);
    field("replacement", replacement);
    field("sentence", sentence, "The sentence after the edit.");
    field("gain", gain_bits, "By how many bits the whole sentence's surprisal falls.");
  }
};

NAMED_ENUM(CorrectionKind, spelling, inflection, confusable, article, preposition, missing_word, extra_word,
           doubled_word, comma, apostrophe, capital, split, join)

struct TextCorrection {
  int start = 0;
  int end = 0;
  std::string replacement;
  CorrectionKind kind = CorrectionKind::spelling;
  double gain_bits = 0;
  double margin_bits = 0;
  std::string rule;
  double causal_bits = 0;
  std::optional<double> masked_bits;

  void visit_fields(FieldVisitor& field) {
    field.record(
        "Correction",
        "`replacement` in place of the text from `start` to `end`, which are equal for an insertion.");
    field("start", start);
    field("end", end);
    field("replacement", replacement);
    field("kind", kind);
    field("gain_bits", gain_bits, "A weighted mean of the two models' gains.");
    field("margin_bits", margin_bits, "The gain that it needed.");
    field("rule", rule, "Why it was tried, which decides its margin and the weights.");
    field("causal_bits", causal_bits,
          "How far the surprisal falls, from the edit to 12 tokens after it, with the corrections that were "
          "made before it.");
    field("masked_bits", masked_bits,
          "The same for the changed words, each masked. Null without a masked model.");
  }
};

struct TextRange {
  int start = 0;
  int end = 0;

  void visit_fields(FieldVisitor& field) {
    field("start", start);
    field("end", end);
  }
};

struct WordDifference {
  std::string text;
  int start = 0;
  int end = 0;
  double surprisal_bits = 0;
  double other_surprisal_bits = 0;

  [[nodiscard]] double difference_bits() const { return surprisal_bits - other_surprisal_bits; }

  void visit_fields(FieldVisitor& field) {
    field.record("WordDifference",
                 "A word, or a run of words that a token of either model joins, under two models.");
    field("text", text);
    field("start", start);
    field("end", end);
    field("surprisal", surprisal_bits, "Under this condition's model, in bits.");
    field("other_surprisal", other_surprisal_bits);
    field.derived("difference", difference_bits(), "This model's less the other's.");
  }
};

// How many of a text's tokens or words end at or before the offset. For 0, none.
template <typename Item>
[[nodiscard]] int count_before(const std::vector<Item>& items, int offset) {
  return offset == 0
             ? 0
             : static_cast<int>(std::ranges::upper_bound(items, offset, {}, &Item::end) - items.begin());
}

struct ModelComparison {
  int other = 0;
  std::vector<WordDifference> words;
  std::vector<WordDifference> largest;
  int omit_before = 0;  // As in its condition.

  void visit_fields(FieldVisitor& field) {
    field.record("ModelComparison", "How this condition differs from another with the same text.");
    field("other", other, "The index of the text's first condition.");
    field.tail("words", words, count_before(words, omit_before), "Those that both models scored, in order.");
    field("largest", largest, "The ten largest disagreements in the whole text, largest first.");
  }
};

NAMED_ENUM(ScoreMethod, causal, pll_word, pll_token)

struct ScoreCondition : Condition {
  std::string context;
  ScoreMethod method = ScoreMethod::causal;
  std::optional<int> window;
  std::optional<int> stride;
  std::vector<TokenScore> tokens;
  std::vector<WordScore> words;
  ScoreSummary summary;
  std::optional<int> source_row;
  std::optional<WordScore> region;
  std::vector<Region> regions;
  std::string column;
  std::optional<std::vector<Suggestion>> suggestions;
  std::optional<std::vector<TextCorrection>> corrections;
  std::vector<TextCorrection> near_misses;
  std::vector<TextRange> unchecked;
  std::optional<ModelComparison> comparison;
  int omit_before = 0;  // JSON leaves out what ends at or before this offset.

  void visit_fields(FieldVisitor& field) {
    int omitted_tokens = count_before(tokens, omit_before);
    field.record("ScoreCondition", "One text with one model, and its scores.");
    visit_shared_fields(field,
                        {.prompt_help = "The text, with its placeholders filled.",
                         .values_help = "The value of each placeholder, or the cells of a table's row. Of "
                                        "joined rows, those that they share.",
                         .ids_help = "The start token, the context and the text. With a masked model, the "
                                     "text's own tokens. Null where a server takes only text; "
                                     "`prompt_tokens` then has pieces of text, which need not be tokens.",
                         .tokens_help = "Those of them that come before the text.",
                         .further_ids = token_ids()});
    field("context", context);
    field("source_row", source_row, "The line of the table on which its row begins.");
    field("method", method, "Left to right, or pseudo-log-likelihood with a masked model.");
    field("window", window, "Null with a masked model.");
    field("stride", stride);
    field("summary", summary);
    field("region", region, "The row's critical region.");
    field.optional("regions", regions, "With `join_by` or `region_mark`, all of its parts in order.");
    field.optional("column", column, "Where several columns were scored, the one that has this text.");
    field("suggestions", suggestions, "Best first. Null unless asked for.");
    field.optional("corrections", corrections, "From proofreading, in order. They never overlap.");
    field.optional("near_misses", near_misses,
                   "If asked for, the edits that both models judged and that fell short. They may overlap.");
    field.optional("unchecked", unchecked,
                   "The sentences that seem to be in another language, and were not proofread.");
    field("comparison", comparison, "For each of a text's conditions but the first.");
    field("omitted_tokens", omitted_tokens, "How many tokens `omit_before` left out of `tokens`.");
    field.tail("words", words, count_before(words, omit_before));
    field.tail("tokens", tokens, omitted_tokens, "The text's own, without the start token or the context.");
    if (field.is_reading()) check(omitted_tokens);
  }

  // The surprisal of its critical region, or of all of it.
  [[nodiscard]] std::optional<double> studied_bits(bool of_region) const {
    return surprisal_bits(of_region ? (region ? region->logprob : std::nullopt) : summary.logprob);
  }
  [[nodiscard]] std::vector<TokenId> token_ids() const;
  void check(int omitted_tokens) const;
};

struct ScoreDocument final : DocumentOf<ScoreDocument, ScoreCondition> {
  static constexpr std::string_view kind = "score";

  std::optional<ModelReference> masked_model;

  void visit_fields(FieldVisitor& field) override {
    field.record("ScoreDocument", "The result of `score`.");
    visit_head(field, kind, "ScoreRequest");
    field.optional("masked_model", masked_model, "The one that proofreading used.");
    field("conditions", conditions);
    for (const ScoreCondition& each : conditions) {
      if (field.is_reading() && each.comparison) require_index(each.comparison->other, conditions.size());
    }
    visit_studies(field, [&](const Member& member) {
      require_index(member.condition, conditions.size());
      if (member.region) require_index(*member.region, conditions[member.condition].regions.size());
    });
  }

  [[nodiscard]] std::string_view operation() const override { return "score"; }
  [[nodiscard]] bool has_regions() const {
    return std::ranges::any_of(
        conditions, [](const ScoreCondition& each) { return each.region || !each.regions.empty(); });
  }
  [[nodiscard]] std::vector<Unit> units() const override {
    return with_study_units({{"text"},
                             {"word"},
                             {"token"},
                             {.name = "region", .is_blank = !has_regions()},
                             {.name = "correction", .is_missing = !is_proofread()}});
  }
  [[nodiscard]] bool is_proofread() const {
    return std::ranges::any_of(conditions,
                               [](const ScoreCondition& each) { return each.corrections.has_value(); });
  }
  [[nodiscard]] std::vector<ModelReference*> helper_models() override {
    return masked_model ? std::vector{&*masked_model} : std::vector<ModelReference*>();
  }
  [[nodiscard]] std::optional<std::string> plain_text(const ViewOptions& view) const override;
  [[nodiscard]] NamedTexts cells_of(const Member& member) const override;
  [[nodiscard]] CsvTable table(std::string_view unit) const override;
  [[nodiscard]] std::optional<std::string> picture(const ViewOptions& view,
                                                   const Terminal& terminal) const override;
  void trim(std::span<const std::string> kept_columns, const ShortenPaths& shorten) override;
};

}  // namespace otherwords
