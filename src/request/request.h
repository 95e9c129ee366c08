#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "request/document.h"
#include "request/field.h"
#include "request/run_context.h"

namespace otherwords {

// Jobs wait only for those in their own lane, so that typing is scored during a long run. A text stays in
// one lane as it is edited, where its keys and values are.
enum class Lane : std::uint8_t { runs, short_texts, long_texts };

// Where the command line will put a document. JSON is written in pieces.
enum class Destination : std::uint8_t { terminal, table, json, elsewhere };

// The base of an operation's request, which is read once and then used by its members' names.
struct Request {
  Request() = default;
  Request(const Request&) = default;
  Request& operator=(const Request&) = default;
  virtual ~Request() = default;

  [[nodiscard]] virtual Fields fields() = 0;

  // As its document has it.
  [[nodiscard]] virtual JsonText recorded() { return recorded_fields(fields()); }

  // Leaves out the warnings and the request. A choice that it makes, such as a seed, goes into this request.
  [[nodiscard]] virtual std::unique_ptr<Document> run(RunContext& context) = 0;

  [[nodiscard]] virtual bool gives_plain_text() const { return false; }
  // Whether the run never comes back to what the model has read, so that a process for it alone needs no
  // cache.
  [[nodiscard]] virtual bool reads_once() const { return false; }
  [[nodiscard]] virtual Lane lane() const { return Lane::runs; }

  // Takes from a saved document what its recorded request lacks.
  virtual void prepare_replay(const Document& /*saved*/) {}

  // For the command line: its options for showing the document, and a look at them before the run. `given`
  // has the members that the user set.
  [[nodiscard]] virtual Fields view_fields(ViewOptions& /*view*/) const { return {}; }
  virtual void prepare(const ViewOptions& /*view*/, Destination /*destination*/,
                       std::span<const FieldMember> /*given*/) {}
};

// A row of the table in ops/operations.cpp: `otherwords NAME`, `POST /api/NAME` and a function in Python.
struct Operation {
  std::string_view name;
  std::string_view schema;  // Its schemas are this followed by Request, Document and Event.
  std::string_view summary;
  std::string_view kind;         // Of its documents.
  std::string_view file_hint;    // Other options that take a file of texts, as in " or --table".
  std::string_view file_option;  // Reads the positional field from a file, if that is text.
  std::unique_ptr<Request> (*new_request)() = nullptr;
  std::unique_ptr<Document> (*new_document)() = nullptr;
  std::vector<Visit> events;  // Besides those that every stream has.
};

template <typename Base, typename Own>
[[nodiscard]] std::unique_ptr<Base> make() {
  return std::make_unique<Own>();
}

// A choice among the units of such a document, as `--per`.
[[nodiscard]] inline Field per_field(std::string& per, const Document& like, std::string_view help) {
  Field field{.name = "per", .help = help};
  for (const Unit& unit : like.units()) field.choices.push_back(unit.name);
  return option(&per, field);
}

}  // namespace otherwords
