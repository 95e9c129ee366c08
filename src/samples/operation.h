#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "request/earlier.h"
#include "request/limits.h"
#include "request/request.h"
#include "request/study_options.h"
#include "request/word_embeddings.h"
#include "samples/document.h"
#include "tables/records.h"

namespace otherwords {

// What a study takes for an output's outcome, and for right.
struct OutcomeOptions {
  std::string extract;
  bool extract_last = false;
  std::string expect;
  std::string check = "none";
  std::vector<std::string> own_outcome;
  bool diversity = false;

  Fields outcome_fields() {
    return {
        option(&extract, {.name = "extract",
                          .help = "An output's outcome is what this regular expression captures: its first "
                                  "group that matched, or else the whole match."}),
        option(&extract_last, {.name = "extract_last", .help = "Take the last match, not the first."}),
        option(
            &expect,
            {.name = "expect",
             .help = "An output is right if its outcome is this or, where there are no outcomes, if it has "
                     "this as whole words. <NAME> is filled from the row, and | parts alternatives."}),
        option(&check, {.name = "check",
                        .choices = {"none", "json"},
                        .help = "Measure the share of outputs that are valid JSON. Without expect, those are "
                                "the right ones."}),
        option(&own_outcome,
               {.name = "own_outcome",
                .help = "Each output's outcome from your own code, in the document's order. true and "
                        "false are verdicts, and '' is none."}),
        option(&diversity,
               {.name = "diversity", .help = "Make a study of how much each item's outputs differ."})};
  }

  [[nodiscard]] bool has_measures() const {
    return !extract.empty() || extract_last || !expect.empty() || check != "none" || !own_outcome.empty() ||
           diversity;
  }
};

// How outputs become a graph, statistics and studies, wherever they came from.
struct AnalysisOptions : OutcomeOptions {
  std::string outline = "auto";
  std::string split = "word";
  std::optional<double> merge = 0.5;
  bool merge_contrasts = false;
  std::string embedder = usual_embedder;
  std::string stop_words;
  std::vector<std::string> phrase;
  std::vector<std::string> pattern;
  std::vector<GivenList> list;
  bool no_statistics = false;

  Fields analysis_fields() {
    return Fields{
               option(
                   &outline,
                   {.name = "outline",
                    .choices = {"auto", "on", "off"},
                    .help = "Whether to find the passages that recur. auto does so if most outputs have 150 "
                            "words or more. Beside their outline, the graph has only a sample of many long "
                            "outputs."}),
               option(&split, {.name = "split",
                               .choices = choices_of<Split>(),
                               .help = "What the graph is made of. Phrases end at commas and the like; "
                                       "tokens are the model's."}),
               option(
                   &merge,
                   {.name = "merge",
                    .minimum = 0,
                    .maximum = 1,
                    .choices = {"exact"},
                    .help =
                        "Words merge if their similarity, less a penalty for distance, is above this. exact "
                        "merges equal words, ignoring case and punctuation, and needs no model."}),
               option(&merge_contrasts,
                      {.name = "merge_contrasts",
                       .help = "Let opposites, negations, different numbers, names, grades and "
                               "genders, and words that tell the conditions apart merge too."}),
               option(&embedder, {.name = "embedder",
                                  .help = "The sentence-transformers model that judges similarity."}),
               option(
                   &stop_words,
                   {.name = "stop_words",
                    .from_file = true,
                    .help =
                        "The words that merge by their neighbours, in place of the English list, parted by "
                        "white space or commas. Over HTTP, the file's content."}),
               option(&phrase, {.name = "phrase",
                                .help = "Count the outputs that have these whole words, in any letter case. "
                                        "| parts alternatives."}),
               option(
                   &pattern,
                   {.name = "pattern",
                    .help =
                        "Count the outputs in which this regular expression is found. (?i) ignores case."}),
               option(&list,
                      {.name = "list",
                       .help = "Count the outputs that have any entry of this word list: a built-in list's "
                               "name, or a file."}),
               option(&no_statistics,
                      {.name = "no_statistics",
                       .help = "Give the graph alone, without phrases, tests, diversity and modes, "
                               "for which whole outputs must be embedded."})} +
           outcome_fields();
  }

  // So that `--per passage` is not refused after the run.
  void prepare_outline(const ViewOptions& view) {
    if (outline == "auto" && is_outline_unit(view.per)) outline = "on";
  }
};

// Those in which one condition may differ from another.
struct SamplingOptions : Prompts {
  int count = 30;
  std::optional<int> length;
  std::vector<double> temperature{1};
  SamplerSettings sampler;  // But for its temperature.
  std::vector<std::string> stop;

  SamplingOptions() { chat = "auto"; }

  Fields fields() {
    return prompt_fields() +
           Fields{
               option(&count, {.name = "count",
                               .letter = 'c',
                               .minimum = 1,
                               .maximum = limits::samples,
                               .help = "How many outputs each condition has. With the same seed, a larger "
                                       "count only adds to them."}),
               option(&length, {.name = "length",
                                .letter = 'n',
                                .minimum = 1,
                                .maximum = limits::new_tokens,
                                .help = "The most new tokens. Unless you choose, 40, or 256 for chat."}),
               option(&temperature,
                      {.name = "temperature",
                       .minimum = 0,
                       .maximum = 100,
                       .help = "Divides the logits: 1 samples the model's own distribution, and 0 takes the "
                               "likeliest token. Give several to compare them."})} +
           truncation_fields(sampler) +
           Fields{option(&stop,
                         {.name = "stop",
                          .help = "End an output where it first has this text, which is left out of it."})};
  }
};

[[nodiscard]] inline Field outputs_per_field(ViewOptions& view) {
  return per_field(view.per, SamplesDocument(),
                   "Give CSV in place of the picture, with a row for each of these. A .csv file has outputs "
                   "unless you choose.");
}

struct SampleRequest final : Request, SamplingOptions, AnalysisOptions, StudyOptions, Sequel {
  std::vector<JsonText> condition;
  std::optional<std::int64_t> seed;
  std::vector<int> test_fork;
  int fork_samples = 60;

  Fields fields() override {
    return SamplingOptions::fields() +
           Fields{
               option(
                   &condition,
                   {.name = "condition",
                    .members = default_fields<SamplingOptions>,
                    .help =
                        R"(One of the conditions to compare, as a JSON object with the options above that are its own, such as {"prompt": "Hi", "top_p": 0.9}.)"}),
               option(&seed, {.name = "seed",
                              .minimum = 0,
                              .maximum = limits::largest_seed,
                              .help = "The same seed gives the same outputs. Unless you choose, one is "
                                      "chosen and recorded."}),
               engine_field(runs_on), device_field(runs_on), max_requests_field()} +
           analysis_fields() + study_fields() +
           Fields{
               option(
                   &test_fork,
                   {.name = "test_fork",
                    .minimum = 1,
                    .maximum = 10,
                    .help = "Test the fork with this number, by sampling again from just before it and just "
                            "after it."}),
               option(&fork_samples, {.name = "fork_samples",
                                      .minimum = 10,
                                      .maximum = limits::samples,
                                      .help = "How many samples a fork's test has on each side."})} +
           sequel_fields() +
           Fields{option(&more, {.name = "more",
                                 .recorded = false,
                                 .minimum = 0,
                                 .maximum = limits::samples,
                                 .help = "Raise each condition's count by this, and keep all of the earlier "
                                         "document's outputs."})};
  }

  [[nodiscard]] Fields view_fields(ViewOptions& view) const override { return {outputs_per_field(view)}; }
  void prepare(const ViewOptions& view, Destination /*destination*/,
               std::span<const FieldMember> /*given*/) override {
    prepare_outline(view);
    prepare_study(view);
  }
  std::unique_ptr<Document> run(RunContext& context) override;

  // The options with those of one of `condition` put over them.
  [[nodiscard]] SamplingOptions overridden_by(const JsonText& own) const;
};

// Those in which one imported file may differ from another.
struct ImportFields : ImportOptions {
  Fields import_fields() {
    return {
        option(&column,
               {.name = "column",
                .help = "The column with the outputs, if that is not obvious, or a path "
                        "into nested JSON such as choices.*.message.content. It overrides a known format."}),
        option(&by, {.name = "by",
                     .help = "Make a condition, and in a study a level, of each value of this column. Unless "
                             "you choose, they are "
                             "the models and settings that differ, and the prompts if those are few."}),
        header_field(header),
        option(&parted_by,
               {.name = "parted_by",
                .choices = {"auto", "lines", "blank-lines", "separators"},
                .help = "What parts the outputs in plain text. A separator is a line such as ---."})};
  }
};

struct PerFileOptions : ImportFields {
  int file = 0;

  Fields fields() {
    return Fields{option(
               &file, {.name = "file", .minimum = 1, .maximum = 1e6, .help = "The file's number, from 1."})} +
           import_fields();
  }
};

struct GraphRequest final : Request, ImportFields, AnalysisOptions {
  std::vector<GivenFile> file;
  std::vector<JsonText> per_file;
  std::vector<std::string> only;
  std::string model = PromptOptions().model.front();
  std::int64_t seed = 0;
  std::string outcome;
  std::vector<std::string> carry;
  StudyOptions design;  // Its `by` is the import's.

  Fields fields() override {
    Fields study = design.study_fields();
    std::erase_if(study, [&](const Field& field) { return field.member == FieldMember(&design.by); });
    field_of(study, &design.item).help =
        "The column that names a study's items, by which differences are paired. Unless you choose, the "
        "prompts or the log's ids.";
    return Fields{
               option(&file, {.name = "file",
                              .positional = true,
                              .from_file = true,
                              .help = "Outputs as text, a table, JSON, a service's or an evaluation's log, "
                                      "or a document of ours. Several files are compared."})} +
           import_fields() +
           Fields{
               option(
                   &per_file,
                   {.name = "per_file",
                    .members = default_fields<PerFileOptions>,
                    .help =
                        R"(The options above for one file alone, as a JSON object such as {"file": 2, "column": "reply"}.)"}),
               option(&only, {.name = "only",
                              .help = "Keep only the conditions with this label, or this part of one."}),
               option(&model, {.name = "model",
                               .letter = 'm',
                               .help = "When splitting by token, whose tokenizer splits the outputs that "
                                       "came without tokens."}),
               option(&seed, {.name = "seed",
                              .minimum = 0,
                              .maximum = limits::largest_seed,
                              .help = "For the permutations, and for samples of very many outputs."})} +
           analysis_fields() +
           Fields{
               option(&outcome,
                      {.name = "outcome",
                       .help = "The column with each output's outcome. If it has only words such as true and "
                               "false, or 1 and 0, those are verdicts."}),
               option(&carry,
                      {.name = "carry",
                       .help = "Keep this column with each output, and in the CSV. * keeps them all."})} +
           study;
  }

  [[nodiscard]] Fields view_fields(ViewOptions& view) const override { return {outputs_per_field(view)}; }
  void prepare(const ViewOptions& view, Destination /*destination*/,
               std::span<const FieldMember> /*given*/) override {
    prepare_outline(view);
    design.prepare_study(view);
  }

  // An import is replayed from the outputs that its document holds.
  void prepare_replay(const Document& saved) override;
  std::unique_ptr<Document> run(RunContext& context) override;
};

[[nodiscard]] Operation sample_operation();
[[nodiscard]] Operation graph_operation();

}  // namespace otherwords
