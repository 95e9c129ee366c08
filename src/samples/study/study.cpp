#include "samples/study/study.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "samples/statistics/describe_outputs.h"
#include "study/wording.h"

namespace otherwords {
namespace {

void note_missing_outcomes(std::string_view consequence, Summary& summary) {
  std::size_t missing = 0;
  std::size_t all = 0;
  for (const Cell& cell : summary.study.cells) {
    missing += cell.no_outcome;
    all += cell.observations;
  }
  if (missing > 0)
    summary.study.notes.push_back(fmt::format("{} of {} {} no outcome, and {}.", fmt::group_digits(missing),
                                              counted(all, "output"), missing == 1 ? "has" : "have",
                                              consequence));
}

StudyMeasure share_measure(std::string name, const std::string& of, std::string meaning) {
  return {std::move(name), "Share of " + of, MeasureUnit::share, std::move(meaning), "the share of " + of};
}

}  // namespace

OutputStudies::OutputStudies(const AnalysisOptions& request, DesignChoices choices,
                             std::string outcome_column, SamplesDocument& document, std::size_t outputs)
    : request_(&request),
      choices_(std::move(choices)),
      judge_(request, std::move(outcome_column)),
      phrases_(phrase_measures(request)) {
  judge_.require_count(outputs);
  // Their expected answers help to tell which of them are one item.
  if (document.imported) notes_on_imports_ = judge_.judge(document.conditions);
  const std::span<const SampleCondition> conditions = document.conditions;
  for (int i = 0; i < std::ssize(conditions); ++i) {
    if (!document.imported) {
      rows_.push_back({i});
      std::ignore = concerning_line(conditions[i].row_line,
                                    [&] { return judge_.expected_answer(own_cells(conditions[i])); });
    }
    for (int output = 0; document.imported && output < std::ssize(conditions[i].outputs); ++output)
      rows_.push_back({i, output});
  }
  describe_ = [conditions](const Member& source, StudyRows& rows) {
    begin_study_row(rows, conditions[source.condition], conditions[source.condition].prompt);
  };
  std::vector<std::string> pairing_notes;
  if (document.imported) describe_ = describe_imports(conditions, pairing_notes);
  design_ = design_with({});
  if (!design_.is_item_chosen) std::ranges::move(pairing_notes, std::back_inserter(design_.notes));
}

Design OutputStudies::design_with(std::span<const std::string> outcomes) const {
  StudyRows rows;
  for (const Member& source : rows_) {
    if (outcomes.empty()) describe_(source, rows);
    for (const std::string& outcome : outcomes) {
      describe_(source, rows);
      rows.set("outcome", outcome, ColumnKind::series);
    }
  }
  return make_design(std::move(rows), choices_);
}

// What a stop left unfinished is not an output yet.
std::vector<OutputStudies::Source> OutputStudies::whole_outputs(const SamplesDocument& document) const {
  std::vector<Source> sources;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    const SampleCondition& condition = document.conditions[rows_[row].condition];
    if (rows_[row].output) {
      sources.push_back({row, rows_[row], &condition.outputs[*rows_[row].output]});
      continue;
    }
    for (int i = 0; i < std::ssize(condition.outputs); ++i) {
      if (condition.outputs[i].finish || condition.model.server)
        sources.push_back({row, {rows_[row].condition, i}, &condition.outputs[i]});
    }
  }
  return sources;
}

Summary OutputStudies::summarize_each(std::span<const Source> sources, StudyMeasure measure,
                                      const std::function<void(const Output&, Observation&)>& observe) const {
  std::vector<Observation> observations;
  for (const Source& each : sources)
    observe(*each.output, observations.emplace_back(Observation{each.row, {}, {each.member}}));
  return summarize(design_, std::move(measure), "output", observations);
}

Summary OutputStudies::summarize_verdicts(std::span<const Source> sources) const {
  const bool expects = !request_->expect.empty();
  std::string meaning = "An output is right if the verdict that came with it says so.";
  if (expects)
    meaning = judge_.finds_outcomes()
                  ? "An output is right if its outcome is the expected answer, whatever its letter case and "
                    "punctuation."
                  : "An output is right if it has the expected answer anywhere, as whole words.";
  // A column such as `refused` has verdicts too, which are not about being right.
  const std::string& column = judge_.column();
  const bool is_own_measure =
      !expects && !column.empty() &&
      !Pattern("(?i)correct|right|pass|acc|match|score|verdict|success|value").is_found_in(column);
  const std::string of =
      is_own_measure ? fmt::format("outputs for which “{}” is true", short_label(column)) : "right answers";
  if (is_own_measure) meaning = "The measure is the share of " + of + ".";
  Summary summary = summarize_each(
      sources, share_measure("correct", of, meaning), [&](const Output& output, Observation& own) {
        own.value = output.correct == true ? 1 : 0;
        own.lacks_outcome = !output.correct || (expects && judge_.finds_outcomes() && !output.outcome);
      });
  note_missing_outcomes(is_own_measure ? "that counts as false" : "that counts as wrong", summary);
  return summary;
}

// Numbers have a mean, and any other outcomes a share each.
Summary OutputStudies::summarize_outcomes(std::span<const Source> sources) const {
  constexpr std::size_t most_outcomes = 8;
  std::map<std::string, std::pair<int, std::string>> tally;
  bool are_numbers = true;
  for (const Source& each : sources) {
    const std::optional<std::string>& outcome = each.output->outcome;
    ++tally.try_emplace(outcome ? outcome_key(*outcome) : "", 0, outcome.value_or(no_outcome))
          .first->second.first;
    are_numbers = are_numbers && (!outcome || number_in(outcome_key(*outcome)));
  }
  if (are_numbers && tally.size() > tally.count("")) {
    Summary summary =
        summarize_each(sources,
                       {"outcome", "Mean outcome", MeasureUnit::number,
                        "The measure is the number that is each output's outcome.", "the outcome"},
                       [](const Output& output, Observation& own) {
                         own.lacks_outcome = !output.outcome;
                         if (output.outcome) own.value = number_in(outcome_key(*output.outcome));
                       });
    note_missing_outcomes("so no number for the means", summary);
    return summary;
  }
  std::vector<std::string> keys;
  for (const auto& [key, entry] : tally)
    if (!key.empty()) keys.push_back(key);
  std::ranges::stable_sort(keys, std::greater(), [&](const std::string& key) { return tally[key].first; });
  const bool has_others = keys.size() > most_outcomes;
  keys.resize(std::min(keys.size(), most_outcomes));
  if (tally.contains("") || keys.empty()) keys.emplace_back();
  std::vector<std::string> levels(keys.size());
  std::ranges::transform(keys, levels.begin(), [&](const std::string& key) {
    return key.empty() ? no_outcome : tally[key].second;
  });
  if (has_others) levels.emplace_back(other_outcomes);
  std::vector<Observation> observations;
  for (const Source& each : sources) {
    const std::optional<std::string>& outcome = each.output->outcome;
    const std::size_t own = std::ranges::find(keys, outcome ? outcome_key(*outcome) : "") - keys.begin();
    for (std::size_t level = 0; level < levels.size(); ++level)
      observations.push_back(
          {(each.row * levels.size()) + level, level == own ? 1 : 0, {each.member}, {}, !outcome});
  }
  return summarize(
      design_with(levels),
      share_measure("outcome", "outputs", "The measure is the share of outputs that have each outcome."),
      "output", observations);
}

// Of each item's outputs in one condition, at one size of subset, since the score falls as that grows.
Summary OutputStudies::summarize_diversity(std::span<const Source> sources) const {
  std::map<std::pair<int, int>, std::vector<const Source*>> groups;
  for (const Source& each : sources)
    groups[{each.member.condition, has_items() ? design_.rows[each.row].item : 0}].push_back(&each);
  std::size_t subset = usual_diversity_subset;
  for (const auto& [key, group] : groups)
    if (group.size() > 1) subset = std::min(subset, group.size());
  std::vector<Observation> observations;
  for (const auto& [key, group] : groups) {
    Observation& own = observations.emplace_back(Observation{group.front()->row});
    Vocabulary vocabulary;
    std::vector<Words> words;
    for (const Source* each : group) {
      own.members.push_back(each->member);
      words.push_back(vocabulary.read(each->output->text));
    }
    if (group.size() > 1) own.value = distinct_bigram_share(words, static_cast<int>(subset));
  }
  return summarize(
      design_,
      {"diversity", "Diversity", MeasureUnit::number,
       fmt::format("Diversity is the expected share of distinct word pairs in {} outputs of one prompt.",
                   subset),
       "diversity"},
      "prompt", observations);
}

void OutputStudies::add_to(SamplesDocument& document, RunContext& context) const {
  const std::vector<std::string> notes =
      document.imported ? notes_on_imports_ : judge_.judge(document.conditions);
  const std::vector<Source> sources = whole_outputs(document);
  const bool checks = request_->check == "json";
  const bool has_verdicts =
      std::ranges::any_of(sources, [](const Source& each) { return each.output->correct.has_value(); });
  const bool verdicts_are_own = !request_->expect.empty() || judge_.gives_verdicts(document.conditions);
  std::vector<Summary> summaries;
  if (verdicts_are_own || (has_verdicts && !checks)) summaries.push_back(summarize_verdicts(sources));
  if (checks)
    summaries.push_back(summarize_each(
        sources,
        share_measure("valid_json", "valid JSON",
                      "An output is valid if all of it is JSON, with nothing around it."),
        [](const Output& output, Observation& own) { own.value = output.valid_json == true ? 1 : 0; }));
  if (judge_.finds_outcomes() && !verdicts_are_own) summaries.push_back(summarize_outcomes(sources));
  for (const PhraseMeasure& phrase : phrases_) {
    const std::string with = fmt::format("outputs with “{}”", short_label(phrase.text));
    summaries.push_back(summarize_each(
        sources, share_measure("phrase", with, "The measure is the share of " + with + "."),
        [&](const Output& output, Observation& own) { own.value = phrase.holds(output.text) ? 1 : 0; }));
  }
  const bool is_plain = summaries.empty();
  if (request_->diversity || is_plain) {
    Summary diversity = summarize_diversity(sources);
    const auto has_interval = [](const Cell& cell) { return cell.low.has_value(); };
    if (request_->diversity || std::ranges::any_of(diversity.study.cells, has_interval))
      summaries.push_back(std::move(diversity));
  }
  if (is_plain && !request_->diversity)
    summaries.push_back(summarize_each(
        sources,
        {"length", "Mean length", MeasureUnit::words, "The measure is an output's length in words.",
         "length"},
        [](const Output& output, Observation& own) { own.value = Vocabulary().read(output.text).size(); }));
  std::ranges::copy(notes, std::back_inserter(summaries.front().study.notes));
  for (Summary& each : summaries) add_study(std::move(each), document, context);
}

}  // namespace otherwords
