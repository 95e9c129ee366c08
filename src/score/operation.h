#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "request/earlier.h"
#include "request/limits.h"
#include "request/request.h"
#include "request/study_options.h"
#include "score/marks.h"

namespace otherwords {

// A table of texts, and what its columns hold.
struct TableOptions {
  std::string table;
  std::string header = "auto";
  std::vector<std::string> column;
  std::string good;
  std::string bad;
  std::string context_column;
  bool no_context = false;
  std::string region_column;
  std::vector<std::string> join_by;
  std::optional<std::string> region_mark;
  bool may_ask = true;  // Not where a saved run is made again, which was read as its request says.

  Fields table_fields() {
    return {
        option(&table, {.name = "table",
                        .from_file = true,
                        .help = "Score each row of this table, in place of a text: CSV, TSV, JSON, JSON "
                                "Lines, plain lines or a workbook. Over HTTP, the file's content."}),
        header_field(header),
        option(
            &column,
            {.name = "column",
             .one_is_plain = true,
             .help = "The table's column of texts, if that is not obvious. Give several to score them all."}),
        option(&good, {.name = "good",
                       .help = "In a table with a minimal pair in each row, the column of the texts that "
                               "should be likelier."}),
        option(&bad, {.name = "bad", .help = "The column of the other text of each pair."}),
        option(&context_column, {.name = "context_column",
                                 .help = "The column that is read before each text. Unless you choose, one "
                                         "of prose with a name such as context."}),
        option(&no_context,
               {.name = "no_context", .help = "Take no column for a context, whatever its name."}),
        option(
            &region_column,
            {.name = "region_column",
             .help =
                 "The column with each text's critical words, or with their places from 1, as in 4 or 4-6."}),
        option(&join_by, {.name = "join_by",
                          .help = "Rows with equal values in these columns are one text, and each row gets "
                                  "its own scores. * joins all rows, and '' scores each alone."}),
        option(&region_mark, {.name = "region_mark",
                              .help = "This mark parts each text into regions, and is not read by the model. "
                                      "With '' there is none."})};
  }
};

struct ProofreadOptions {
  std::string masked_model = "FacebookAI/roberta-base";
  std::string dictionary;
  double caution = 0;
  bool near_misses = false;

  Fields proofread_fields() {
    return {
        option(&masked_model, {.name = "masked_model",
                               .help = "In proofreading, the model that judges each correction from both "
                                       "sides. With '' there is none."}),
        option(
            &dictionary,
            {.name = "dictionary",
             .from_file = true,
             .help =
                 "Words of your own, which are never corrected and may be offered: a file with one on each "
                 "line. Over HTTP, the file's content."}),
        option(
            &caution,
            {.name = "caution",
             .minimum = -4,
             .maximum = 20,
             .help = "How many more bits a correction must gain. Above 0 there are fewer false alarms, and "
                     "below it fewer misses."}),
        option(&near_misses, {.name = "near_misses",
                              .help = "Also record the corrections that were judged and fell short."})};
  }
};

struct ScoreRequest : Request, PromptOptions, TableOptions, ProofreadOptions, StudyOptions, Sequel {
  std::vector<std::string> text;
  std::string context;
  bool no_space = false;
  std::vector<TokenId> prompt_token_ids;
  std::optional<int> context_tokens;
  int window = 0;
  int stride = 0;
  std::string pll = "word";
  int neighbours = 0;
  std::string words = "unicode";
  std::string boundaries = "auto";
  int top = 5;
  std::string measure = "unexpectedness";
  double threshold = 0;
  bool proofread = false;
  bool suggest = false;
  std::vector<int> suggest_at;
  int omit_before = 0;

  ScoreRequest() { reasoning = "off"; }

  Fields fields() override {
    constexpr double longest_window = 1 << 24;
    Fields reading = reading_fields();
    field_of(reading, &chat).help =
        "Score the text as the assistant's reply in the model's chat template, with the context as the "
        "user's turn. auto does so if there is one.";
    return Fields{option(&text, {.name = "text",
                                 .positional = true,
                                 .help = "The text to score; give several to compare them."})} +
           table_fields() + reading +
           Fields{
               engine_field(runs_on),
               device_field(runs_on),
               max_requests_field(),
               option(&context, {.name = "context",
                                 .help = "Read before the text, and not scored. A space is put between them "
                                         "where one is missing. With chat, the user's turn. It may have "
                                         "placeholders, or name a table's columns."}),
               option(
                   &no_space,
                   {.name = "no_space",
                    .help =
                        "Put no space between the context and the text, as when the text finishes a word."}),
               option(&prompt_token_ids, {.name = "prompt_token_ids",
                                          .type = FieldType::token_ids,
                                          .help = "Exactly what the model reads, with any start token, in "
                                                  "place of a text and its context."}),
               option(&context_tokens,
                      {.name = "context_tokens",
                       .minimum = 0,
                       .maximum = longest_window,
                       .help = "How many of prompt_token_ids are read and not scored. Unless you choose, the "
                               "first; but all, if a text follows them."}),
               option(&window,
                      {.name = "window",
                       .minimum = 0,
                       .maximum = longest_window,
                       .help = "How many tokens the model reads at once, counting the start token; 0 is its "
                               "context, but at most 1024 without chat, unless prompt_token_ids is longer."}),
               option(&stride, {.name = "stride",
                                .minimum = 0,
                                .maximum = longest_window,
                                .help = "How many tokens the window moves at a time; 0 is half the window."}),
               option(&pll, {.name = "pll",
                             .choices = {"word", "token"},
                             .help = "With a masked model, hide each token and the later pieces of its word, "
                                     "or only the token."}),
               option(&neighbours, {.name = "neighbours",
                                    .minimum = 0,
                                    .maximum = 16,
                                    .help = "With a masked model, how many sentences on each side are read "
                                            "with the one that is scored."}),
               option(&words, {.name = "words",
                               .choices = {"unicode", "whitespace"},
                               .help = "Words are Unicode's, without punctuation, or whatever lies between "
                                       "spaces, as in reading-time data."}),
               option(
                   &boundaries,
                   {.name = "boundaries",
                    .choices = {"auto", "on", "off"},
                    .help = "Whether words also get the word-boundary correction, which takes a third longer "
                            "for short texts. auto leaves it out for minimal pairs."}),
               option(&top, {.name = "top",
                             .minimum = 0,
                             .maximum = 100,
                             .help = "How many alternatives to record for each token."}),
               option(&measure, {.name = "measure",
                                 .choices = choices_of<Measure>(),
                                 .help = "What flags a token, in the picture and for suggestions. The "
                                         "document always has every measure."}),
               option(&threshold,
                      {.name = "threshold",
                       .minimum = 0,
                       .maximum = 1e6,
                       .zero_is_auto = true,
                       .help = "A token is flagged above this. 0 is 2 for unexpectedness, 10 bits of "
                               "surprisal, 6 of entropy, or rank 200; the bands are fixed."}),
               option(&suggest, {.name = "suggest",
                                 .help = "For each flagged or misspelled word, look for edits that make its "
                                         "sentence likelier."}),
               option(&suggest_at,
                      {.name = "suggest_at",
                       .minimum = 0,
                       .maximum = limits::text_bytes,
                       .help = "Do so for the word at this offset, in code points, flagged or not."}),
               option(&omit_before, {.name = "omit_before",
                                     .minimum = 0,
                                     .maximum = limits::text_bytes,
                                     .help = "For editors: leave tokens and words that end at or before this "
                                             "offset out of the JSON."}),
               option(
                   &proofread,
                   {.name = "proofread",
                    .help = "Also find mistakes, with their corrections, as the command proofread does."})} +
           proofread_fields() + study_fields() + sequel_fields();
  }

  [[nodiscard]] Fields view_fields(ViewOptions& view) const override {
    return {per_field(view.per, ScoreDocument(),
                      "Give CSV in place of the picture, with a row for each of these. Unless you choose, a "
                      "table or a .csv file gives regions if there are any, else words.")};
  }

  void prepare_replay(const Document& /*saved*/) override { may_ask = false; }
  void prepare(const ViewOptions& view, Destination destination, std::span<const FieldMember> given) override;
  [[nodiscard]] bool gives_plain_text() const override { return proofread; }
  [[nodiscard]] bool reads_once() const override { return !proofread && !suggest && suggest_at.empty(); }
  [[nodiscard]] Lane lane() const override;
  std::unique_ptr<Document> run(RunContext& run_context) override;

  bool is_written_in_pieces = false;  // Then the document is never in memory as text.

  [[nodiscard]] bool has_rows() const { return !table.empty() || !vary_table.empty(); }

  // By surprisal, where a server cannot give the measure that was asked for.
  [[nodiscard]] Marking marking(std::span<const ScoreCondition> conditions) const;
};

// A score with the few options that proofreading needs. Its document has the whole score's request.
struct ProofreadRequest final : ScoreRequest {
  ProofreadRequest() { proofread = true; }

  Fields fields() override {
    Fields own = ScoreRequest::fields();
    const std::array<FieldMember, 6> kept{&text, &table, &header, &column, &model, &top};
    std::erase_if(own, [&](const Field& field) { return std::ranges::count(kept, field.member) == 0; });
    field_of(own, &text).help = "The text to proofread.";
    field_of(own, &table).help =
        "Proofread the text in each row of this table. Over HTTP, the file's content.";
    field_of(own, &model).help =
        "The causal model that judges each correction: a Hub id with an optional @revision, or a folder.";
    return own + proofread_fields();
  }

  [[nodiscard]] JsonText recorded() override { return recorded_fields(ScoreRequest::fields()); }

  [[nodiscard]] Fields view_fields(ViewOptions& view) const override {
    return {option(&view.diff, {.name = "diff", .help = "Print a proofread text's corrections as a patch."}),
            per_field(view.per, ScoreDocument(),
                      "Give CSV in place of the picture, with a row for each of these. A .csv file has "
                      "corrections unless you choose.")};
  }
};

[[nodiscard]] Operation score_operation();
[[nodiscard]] Operation proofread_operation();

}  // namespace otherwords
