#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "core/record.h"

namespace otherwords {

// Each front end maps these once: to an exit status in cli/, to an HTTP status in server/. docs/documents.md
// says what each means.
NAMED_ENUM(ErrorCode, bad_request, too_large, not_found, forbidden, unsupported, damaged_file, network, busy,
           conflict, cancelled, failed)

struct Choices {
  struct Option {
    std::string value;
    std::optional<int> outputs;
    std::optional<std::string> example;
    std::vector<std::string> values;

    void visit_fields(FieldVisitor& visitor) {
      visitor("value", value);
      visitor("outputs", outputs, "How many outputs it has.");
      visitor("example", example, "The start of its first text, or of the first rows as they would be read.");
      visitor.optional("values", values, "In place of `value`, where the field takes several together.");
    }
  };

  std::string field;
  std::vector<Option> options;

  void visit_fields(FieldVisitor& visit) {
    visit.record("Choices", "The values of a request's field among which the user must choose.");
    visit("field", field);
    visit("options", options);
  }
};

struct Problem {
  ErrorCode code = ErrorCode::failed;
  std::string message;
  std::string field_name;
  std::string model;
  std::string cause;
  std::optional<Choices> choices;
  std::optional<int> file;

  void visit_fields(FieldVisitor& field) {
    field.record("Problem", "Why a request failed.");
    field("code", code);
    field("message", message, "The cause and the remedy.");
    field.optional("field", field_name, "The field of the request that it concerns.");
    field.optional("model", model, "The model that it concerns, of several in a request.");
    field.optional("cause", cause, "Beside choices: the message without its remedy.");
    field.optional("choices", choices);
    field.optional("file", file, "The number of the imported file that it concerns, from 1.");
  }
};

// The one exception that users see. Its message is one sentence with the cause and the remedy.
class Error : public std::runtime_error {
 public:
  explicit Error(Problem problem)
      : std::runtime_error(problem.message), problem_(std::make_shared<Problem>(std::move(problem))) {}
  Error(ErrorCode code, std::string message, std::string_view field = {})
      : Error(Problem{code, std::move(message), std::string(field)}) {}

  [[nodiscard]] ErrorCode code() const { return problem_->code; }
  [[nodiscard]] const Problem& problem() const { return *problem_; }

 private:
  std::shared_ptr<const Problem> problem_;
};

// For input that allows several readings. The remedy names flags, and the page offers the options in its
// place.
[[noreturn]] inline void ask(const std::string& field, const std::string& cause, const std::string& remedy,
                             std::vector<Choices::Option> options) {
  throw Error({.code = ErrorCode::bad_request,
               .message = cause + "; " + remedy + ".",
               .field_name = field,
               .cause = cause + ".",
               .choices = Choices{field, std::move(options)}});
}

// Runs `work`, whose errors concern this field of the request unless they name another.
decltype(auto) concerning(std::string_view field, const auto& work) {
  try {
    return work();
  } catch (const Error& error) {
    Problem problem = error.problem();
    if (problem.field_name.empty() && problem.code != ErrorCode::cancelled) problem.field_name = field;
    throw Error(std::move(problem));
  }
}

// The same, for work on one line of the user's table.
decltype(auto) concerning_line(std::optional<int> line, const auto& work) {
  try {
    return work();
  } catch (const Error& error) {
    Problem problem = error.problem();
    if (line && problem.code != ErrorCode::cancelled)
      problem.message.insert(problem.message.size() - 1, " (line " + std::to_string(*line) + ")");
    throw Error(std::move(problem));
  }
}

// Programs go by these, since a warning's text may be reworded. `unknown` is for one from a document that has
// no codes.
NAMED_ENUM(WarningCode, unknown, stopped, failed, waiting, table_reading, file_name, lookalike,
           trailing_space, unfilled_placeholder, unused_template, unread_chat_text, mixed_chat, unused_option,
           omitted_end_token, server_limit, server_values, server_output, server_prompt, server_registry,
           unencrypted_key, empty_rows, seam, window, mixed_methods, article, unspaced_script, retokenized,
           repeated_candidate, premise, cut_replies, atypical, unmerged, no_statistics, graph_sample,
           embedder_language, borrowed_tokenizer, drift, merge_levels, unnamed_labels, long_branch,
           substitute_classifier, split_words, bad_region, study, language, proposed_words, listed_candidates)

struct Warning {
  WarningCode code = WarningCode::unknown;
  std::string field;  // The field of the request that it concerns, if any.
  std::string text;

  bool operator==(const Warning&) const = default;
};

}  // namespace otherwords
