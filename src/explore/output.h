#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/language_model.h"
#include "core/sampler.h"
#include "core/token.h"

namespace otherwords {

struct OutputToken {
  TokenId id = 0;
  double logprob = 0;
  int end = 0;  // In code points of the output's text. A token that is not in the text ends at its end.
};

struct Output {
  std::string text;
  std::optional<std::vector<OutputToken>> tokens;
  std::optional<double> logprob;
  std::optional<double> sampler_logprob;
  std::optional<Finish> finish;
  std::optional<int> source_line;
  std::optional<std::string> prompt;
  std::string reasoning;
  std::optional<int> place;
  std::string item;
  std::string target;
  std::optional<bool> correct;
  std::optional<std::string> outcome;
  std::optional<bool> valid_json;
  NamedTexts values;
  std::optional<int> outcome_start;
  bool is_judged = false;  // It is in a study, where an outcome that is missing is written as null.

  void visit_fields(FieldVisitor& field) {
    field.record("Output", "One text that a model wrote. What an import does not say is null.");
    field("text", text, "Without an end-of-text token or a stop string.");
    visit_tokens(field);
    field("logprob", logprob, "The sum of `token_logprobs`.");
    field("sampler_logprob", sampler_logprob,
          "The same sum under the distribution that was drawn from, after temperature and cuts.");
    field("finish", finish,
          "`length` means that it was cut off. Null if unknown, or if the run was stopped.");
    field("source_line", source_line, "The line of the imported file.");
    field("prompt", prompt, "Its own prompt, where an imported condition has several.");
    field.optional("reasoning", reasoning,
                   "What the model wrote before its reply. Absent if it showed none. Its tokens, where "
                   "known, end at 0.");
    field.optional("place", place,
                   "Its number among the outputs that were asked for, which decides its seed. Present only "
                   "after a gap, where a run was cut short.");
    field.optional("item", item, "Of an imported log: the id of the question that it answers.");
    field.optional("target", target, "The answer that `expect` or the log expected.");
    field.asked("outcome", outcome, is_judged,
                "In a study, what `extract`, `outcome` or `own_outcome` gave. Null if that was nothing.");
    field.optional("outcome_start", outcome_start, "Where `extract` found the outcome in the text.");
    field.asked("correct", correct, is_judged,
                "Whether it matches `expect`; without that, whether it passes `check`, or the verdict that "
                "came with it.");
    field.optional("valid_json", valid_json, "With `check`.");
    field.optional("values", values,
                   "Of an import: its record's cells in the columns that the request names.");
  }

  // As three lists, which is far shorter than a list of objects.
  void visit_tokens(FieldVisitor& field);
};

// Turns an output's tokens into its text as they come, and sees when it is over.
class OutputBuilder {
 public:
  void add(const DrawnToken& drawn, const SampleSettings& settings, std::span<const TokenId> end_of_text,
           Output& output);

 private:
  std::string bytes_;
  // The whole characters so far, which no later token changes.
  std::size_t settled_bytes_ = 0;
  std::size_t settled_text_bytes_ = 0;
  int settled_characters_ = 0;
};

// What a server wrote, as far as its first stop string.
[[nodiscard]] Output output_of(const WrittenOutput& written, const std::vector<std::string>& stop);

// Moves reasoning that a model wrote between markers, such as <think> and </think>, out of a reply's text.
// The prompt may have opened it. Its tokens stay, and end where the text begins.
void set_reasoning_apart(Output& output, std::span<const Token> prompt);

}  // namespace otherwords
