#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explore/output.h"
#include "request/document.h"
#include "samples/forks/forks.h"
#include "samples/graph/word_graph.h"
#include "samples/outline/outline.h"
#include "samples/statistics/statistics.h"

// Many outputs of each condition, with their word graph and their statistics.
namespace otherwords {

// Of imported outputs, the model's id may be empty and the prompt's tokens missing.
struct SampleCondition : Condition {
  std::optional<SampleSettings> settings;
  std::vector<Output> outputs;
  std::optional<Diversity> diversity;

  void visit_fields(FieldVisitor& field) {
    field.record("SampleCondition", "One prompt with one model and one setting, and its outputs.");
    visit_shared_fields(
        field,
        {.prompt_help = "The prompt with its placeholders filled. Empty if an import has none, or several.",
         .values_help = "The value of each placeholder, or of each column that an import was grouped by.",
         .may_be_imported = true});
    field("settings", settings);
    field("diversity", diversity);
    field("outputs", outputs);
  }
};

struct ImportSummary {
  struct Group {
    std::string label;
    int outputs = 0;
    bool chosen = false;

    void visit_fields(FieldVisitor& field) {
      field("label", label);
      field("outputs", outputs);
      field("chosen", chosen);
    }
  };

  struct File {
    std::string format;
    std::vector<std::string> columns;
    std::vector<std::string> factors;
    std::string column;
    std::vector<std::string> by;

    void visit_fields(FieldVisitor& field) {
      field.record("ImportedFile", "How one file was read.");
      field("format", format,
            "What it was taken for: a tool's or a service's format, or JSON, table, text or document.");
      field("columns", columns);
      field("factors", factors, "What a known format says of each output, which `by` can name too.");
      field("column", column, "The one that gave the outputs. Empty for a known format.");
      field("by", by);
    }
  };

  std::vector<std::string> columns;
  std::vector<std::string> text_columns;
  std::vector<std::string> by;
  std::vector<Group> groups;
  std::vector<File> files;
  std::optional<int> items;

  void visit_fields(FieldVisitor& field) {
    field.record("ImportSummary", "What an import found, so that the user can choose otherwise.");
    field("columns", columns, "Every column, or path to a plain value.");
    field("text_columns", text_columns, "Those that gave the outputs.");
    field("by", by, "Those that made the conditions.");
    field("groups", groups, "Every condition in the files, whether or not `only` chose it.");
    field.optional("files", files, "In the order of the request.");
    field.optional("items", items, "How many prompts there are, where they are items within the conditions.");
  }
};

[[nodiscard]] inline bool is_outline_unit(std::string_view unit) {
  return unit == "passage" || unit == "sentence";
}

// From `sample`, or from `graph` if it has `imported`.
struct SamplesDocument final : DocumentOf<SamplesDocument, SampleCondition> {
  static constexpr std::string_view kind = "samples";

  WordGraph graph;
  std::optional<ImportSummary> imported;
  std::optional<Statistics> statistics;
  std::optional<Outline> outline;
  std::vector<OutcomeGroup> outcomes;
  std::optional<std::vector<Fork>> forks;

  void visit_fields(FieldVisitor& field) override {
    if (imported) field.record("GraphDocument", "The result of `graph`.");
    field.record("SampleDocument", "The result of `sample`.");
    visit_head(field, kind, imported ? "GraphRequest" : "SampleRequest");
    field("statistics", statistics,
          "Null, like the four after it, with `no_statistics`, after a stop, and for more conditions than "
          "can be drawn. In that last case the graph is empty too.");
    field.part("phrases", statistics, &Statistics::phrases);
    field.part("comparisons", statistics, &Statistics::comparisons);
    field.part("modes", statistics, &Statistics::modes, "The largest first.");
    field.part("histogram", statistics, &Statistics::histogram,
               "At most the 200 commonest: numbers in rising order, or short answers by count. Empty if the "
               "outputs are neither.");
    if (imported) {
      field("imported", *imported);
    } else if (field.is_reading()) {
      field.optional("imported", imported);
    }
    field("conditions", conditions);
    field("graph", graph);
    field.optional("outline", outline);
    field.optional("outcomes", outcomes, "Where outputs have outcomes or verdicts. The verdicts come first.");
    field.optional(
        "forks", forks,
        "Up to 10, the surest first, and the earliest first among equals. Absent if no prompt has outputs "
        "whose outcomes differ.");
    visit_studies(field, [&](const Member& member) {
      require_index(member.condition, conditions.size());
      require_index(member.output.value_or(-1), conditions[member.condition].outputs.size());
    });
    if (field.is_reading()) settle();
  }

  [[nodiscard]] std::string_view operation() const override { return imported ? "graph" : "sample"; }
  [[nodiscard]] std::vector<ModelReference*> helper_models() override;
  [[nodiscard]] std::vector<Unit> units() const override;
  [[nodiscard]] NamedTexts cells_of(const Member& member) const override;
  [[nodiscard]] CsvTable table(std::string_view unit) const override;
  [[nodiscard]] std::optional<std::string> picture(const ViewOptions& view,
                                                   const Terminal& terminal) const override;
  void trim(std::span<const std::string> kept_columns, const ShortenPaths& shorten) override;
  [[nodiscard]] bool has_other_graphs() const override { return true; }
  [[nodiscard]] std::vector<JsonText> other_graphs(const RunContext& context,
                                                   const ShortenPaths& shorten) const override;

 private:
  // Checks what was read.
  void settle();
};

}  // namespace otherwords
