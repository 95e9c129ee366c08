#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/record.h"

// One measure of items under factors: each cell's mean, and the effects. docs/studies.md has the methods.
// Every interval is at 95%.
namespace otherwords {

NAMED_ENUM(MeasureUnit, bits, share, words, number)
NAMED_ENUM(FactorRole, compared, region, group)
NAMED_ENUM(TestMethod, none, paired_t, welch_t, mcnemar, fisher, pearson)

struct Factor {
  std::string name;
  FactorRole role = FactorRole::compared;
  std::vector<std::string> levels;
  std::vector<std::string> labels;
  std::vector<std::string> examples;

  void visit_fields(FieldVisitor& field) {
    field.record("Factor", "A column whose values part a study into cells.");
    field("name", name);
    field("role", role,
          "Effects are differences between the levels of a `compared` factor, within each level of the "
          "others. A `region` has the parts of a text, in order.");
    field("levels", levels, "In order of first appearance.");
    field("labels", labels, "A short, visible name for each level.");
    field.optional("examples", examples, "For regions, the words of each in the first text.");
    if (!field.is_reading()) return;
    require_size(labels.size(), levels.size());
    if (!examples.empty()) require_size(examples.size(), levels.size());
  }
};

struct StudyItem {
  std::string id;
  std::string label;
  std::string text;

  void visit_fields(FieldVisitor& field) {
    field.record("StudyItem");
    field("id", id, "Its value in the column of items.");
    field("label", label);
    field("text", text, "The start of its first text or prompt.");
  }
};

// Where in the document a value comes from.
struct Member {
  int condition = 0;
  std::optional<int> output;
  std::optional<int> region;
  std::optional<int> answer;

  void visit_fields(FieldVisitor& field) {
    field.record("Member", "Indices of a condition, and of one of its outputs, regions or answers.");
    field("condition", condition);
    field.optional("output", output);
    field.optional("region", region);
    field.optional("answer", answer);
  }
};

struct ItemValue {
  int item = 0;
  double value = 0;
  std::optional<double> margin_bits;
  std::vector<std::optional<double>> covariates;
  std::vector<Member> members;

  void visit_fields(FieldVisitor& field) {
    field.record("ItemValue", "One item's mean in one cell.");
    field("item", item, "Its index in the study's `items`.");
    field("value", value);
    field.optional("margin_bits", margin_bits,
                   "Of a minimal pair: the bad text's surprisal less the good one's.");
    field.optional("covariates", covariates, "Its mean in each of the study's `covariates`.");
    field("members", members, "Of a minimal pair, the good text and then the bad one.");
    if (field.is_reading() && members.empty()) refuse_damaged("an item's value has no source");
  }
};

struct Cell {
  NamedTexts levels;
  std::string label;
  std::optional<double> mean;
  std::optional<double> low;
  std::optional<double> high;
  int observations = 0;
  int no_outcome = 0;
  std::vector<ItemValue> values;

  void visit_fields(FieldVisitor& field) {
    field.record("Cell", "One combination of levels.");
    field("levels", levels, "The value of each factor.");
    field("label", label);
    field("mean", mean, "Over its items, each of which counts once. Null if it has none.");
    field("low", low, "Null with too few items.");
    field("high", high);
    field.derived("items", values.size());
    field("observations", observations, "How many texts, pairs or outputs its items have.");
    field("no_outcome", no_outcome, "How many of those outputs have no outcome.");
    field("values", values, "In the order of the items.");
  }
};

struct Estimate {
  double estimate = 0;
  std::optional<double> low;
  std::optional<double> high;
  std::optional<double> p_value;
  std::optional<double> p_adjusted;
  int items = 0;
  TestMethod method = TestMethod::none;
  std::string label;
  std::string sentence;

  void visit_fields(FieldVisitor& field) {
    field("estimate", estimate);
    field("low", low, "Null, like `p_value`, with too few items. The interval is not adjusted.");
    field("high", high);
    field("p_value", p_value, "Two-sided.");
    field("p_adjusted", p_adjusted, "Holm's, for the number of tests in its list.");
    field("items", items, "How many it rests on.");
    field("method", method, "`paired_t` and `mcnemar` are paired by item.");
    field("label", label);
    field("sentence", sentence, "The result in plain words.");
  }
};

struct Effect : Estimate {
  int a = 0;
  int b = 0;
  int higher = 0;
  int lower = 0;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it is never called through its base.
  void visit_fields(FieldVisitor& field) {
    field.record("Effect", "Cell `a` less cell `b`, which differ in one factor.");
    field("a", a);
    field("b", b);
    Estimate::visit_fields(field);
    field("higher", higher, "In how many of the paired items `a` is higher.");
    field("lower", lower);
  }
};

struct Interaction : Estimate {
  std::vector<int> cells;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it is never called through its base.
  void visit_fields(FieldVisitor& field) {
    field.record("Interaction",
                 "Of a 2 by 2: the first cell less the second, less the third less the fourth.");
    field("cells", cells);
    Estimate::visit_fields(field);
    if (field.is_reading()) require_size(cells.size(), 4);
  }
};

struct Correlation : Estimate {
  int cell = 0;
  int covariate = 0;
  double spearman = 0;
  double slope = 0;
  double intercept = 0;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it is never called through its base.
  void visit_fields(FieldVisitor& field) {
    field.record("Correlation", "Pearson's r between a cell's items and a numeric column.");
    field("cell", cell);
    field("covariate", covariate, "The column's index in the study's `covariates`.");
    Estimate::visit_fields(field);
    field("spearman", spearman, "The same for their ranks.");
    field("slope", slope, "Of the least-squares line of the measure on the column.");
    field("intercept", intercept);
  }
};

struct CellsAndEffects {
  std::vector<Cell> cells;
  std::vector<Effect> effects;

  void visit_fields(FieldVisitor& field) {
    field.record("CellsAndEffects");
    field("cells", cells);
    field("effects", effects);
    if (!field.is_reading()) return;
    for (const Effect& effect : effects) {
      require_index(effect.a, cells.size());
      require_index(effect.b, cells.size());
    }
  }
};

struct StudyMeasure {
  std::string name;
  std::string title;
  MeasureUnit unit = MeasureUnit::number;
  std::string meaning;
  std::string noun;  // As a sentence names it. Documents do not have it.
};

struct Study : CellsAndEffects {
  StudyMeasure measure;
  std::string item;
  std::vector<Factor> factors;
  std::vector<std::string> covariates;
  std::vector<StudyItem> items;
  std::vector<Interaction> interactions;
  std::vector<Correlation> correlations;
  std::optional<CellsAndEffects> overall;
  std::string finding;
  std::optional<int> main_effect;
  std::vector<std::string> notes;
  std::string method;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): it is never called through its base.
  void visit_fields(FieldVisitor& field) {
    field.record("Study", "One measure of items under factors. Every interval is at 95%.");
    field.choice("measure", measure.name,
                 {"surprisal", "accuracy", "margin", "log_odds", "log_probability", "log_odds_within",
                  "log_chance_within", "correct", "valid_json", "outcome", "phrase", "diversity", "length"});
    field("title", measure.title, "The measure's name for a reader.");
    field("unit", measure.unit, "A share is from 0 to 1.");
    field("meaning", measure.meaning, "The measure in one sentence.");
    field("finding", finding, "The main result in one sentence.");
    field("main_effect", main_effect,
          "The index of the effect that the finding is about, if it is about one.");
    field("method", method, "How the figures were made, for a caption.");
    field("notes", notes, "What is missing or too scarce.");
    field("item", item, "The column of the items, or `row`, `text`, `prompt` or `output` if there is none.");
    field("factors", factors);
    field("covariates", covariates, "The numeric columns that the measure is correlated with.");
    CellsAndEffects::visit_fields(field);
    field("interactions", interactions);
    field("correlations", correlations);
    field("overall", overall,
          "The same items with the factors that part them into groups left out, such as each model over all "
          "paradigms. Null if there is no such factor.");
    field("items", items);
    if (field.is_reading()) check();
  }

  // The cells, and then those of `overall`.
  void for_each_cell(const std::function<void(const Cell&)>& visit) const;
  // Every text that may name a model.
  void for_each_text(const std::function<void(std::string&)>& visit);

 private:
  void check() const;
};

}  // namespace otherwords
