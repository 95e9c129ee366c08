#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/language_model.h"
#include "core/tokenizer.h"
#include "record/csv.h"
#include "study/study.h"
#include "terminal/terminal.h"

namespace otherwords {

struct RunContext;

inline constexpr int document_format = 1;

[[nodiscard]] std::string_view program_version();

// Placeholder names with their values, in the order given.
using PlaceholderValues = NamedTexts;

// What stands around the prompt in a chat.
struct ChatFrame {
  std::string system;
  Conversation messages;
  std::string prefill;

  bool operator==(const ChatFrame&) const = default;

  [[nodiscard]] std::string contents() const;
};

// One prompt with one model: what a condition has in every kind of document.
struct Condition {
  std::string label;
  std::string prompt;
  PlaceholderValues values;
  ModelReference model;
  std::vector<Token> prompt_tokens;
  int start_tokens = 0;
  bool chat = false;
  std::string pattern;  // The prompt before its placeholders were filled.
  ChatFrame frame;
  NamedTexts row;
  std::optional<int> row_line;
  NamedTexts levels;

  // What a kind may say otherwise.
  struct Variation {
    std::string_view prompt_help = "The prompt with its placeholders filled.";
    std::string_view values_help = "The value of each placeholder.";
    std::string_view ids_help =
        "Exactly what the model read, with any start token. Null where a server takes only text; "
        "`prompt_tokens` then has pieces of text, which need not be tokens.";
    std::string_view tokens_help = "The same tokens with their text.";
    std::vector<TokenId> further_ids;  // Read after the prompt's tokens.
    bool may_be_imported = false;      // Its model and its tokens may then be unknown.
  };

  void visit_shared_fields(FieldVisitor& field, const Variation& own);
};

// The cells of its row of values, its other placeholders, and whatever of its chat and prompt differs from
// other conditions'.
[[nodiscard]] NamedTexts own_cells(const Condition& condition);

// What a document's table may have a row for.
struct Unit {
  std::string_view name;
  bool is_missing = false;  // From this document, though others of its kind have it.
  bool is_blank = false;    // Its table can be had, but has no values, so no menu offers it.
};

// What reading a file took from its text, so that a corrected one can be written as it was.
struct TextSource {
  std::string name;
  bool ends_line = true;
  bool has_carriage_returns = false;
  bool has_byte_order_mark = false;
};

// How the command line shows a document.
struct ViewOptions {
  std::string per;  // A unit, or empty for the usual.
  std::string rank_by = "auto";
  bool diff = false;
  std::vector<TextSource> sources;
};

// Takes the folders off each absolute path in a text.
using ShortenPaths = std::function<void(std::string&)>;

// What an operation returns. Each kind's folder has a subclass, and all that spans kinds goes through this.
struct Document {
  std::string version{program_version()};
  JsonText request;
  bool complete = true;
  std::vector<std::string> warnings;
  std::optional<std::vector<std::string>> warning_codes;
  std::vector<Study> studies;  // One for each measure, or none.

  Document() = default;
  Document(const Document&) = default;
  Document(Document&&) = default;
  Document& operator=(const Document&) = default;
  Document& operator=(Document&&) = default;
  virtual ~Document() = default;

  virtual void visit_fields(FieldVisitor& field) = 0;
  [[nodiscard]] virtual std::unique_ptr<Document> clone() const = 0;

  // The name of the one that makes it.
  [[nodiscard]] virtual std::string_view operation() const = 0;
  [[nodiscard]] virtual std::vector<Condition*> all_conditions() = 0;
  [[nodiscard]] std::vector<const Condition*> all_conditions() const;
  // Embedders and classifiers.
  [[nodiscard]] virtual std::vector<ModelReference*> helper_models() { return {}; }

  [[nodiscard]] virtual std::vector<Unit> units() const = 0;
  // `unit` is one that is not missing, or empty for the usual.
  [[nodiscard]] virtual CsvTable table(std::string_view unit) const = 0;
  // Those of the user's that its studies go by.
  [[nodiscard]] std::vector<std::string> studied_columns() const;
  // What the user's table says of the source of a study's value.
  [[nodiscard]] virtual NamedTexts cells_of(const Member& member) const = 0;
  // Nothing where the table is the better picture.
  [[nodiscard]] virtual std::optional<std::string> picture(const ViewOptions& view,
                                                           const Terminal& terminal) const = 0;

  // For a .txt file. Only a proofread text has one.
  [[nodiscard]] virtual std::optional<std::string> plain_text(const ViewOptions& /*view*/) const {
    return std::nullopt;
  }

  // For sharing, removes what only this kind holds of the user's files and paths.
  virtual void trim(std::span<const std::string> /*kept_columns*/, const ShortenPaths& /*shorten*/) {}
  [[nodiscard]] virtual bool has_other_graphs() const { return false; }
  // Further word graphs for an HTML file, which can compute none.
  [[nodiscard]] virtual std::vector<JsonText> other_graphs(const RunContext& /*context*/,
                                                           const ShortenPaths& /*shorten*/) const {
    return {};
  }

 protected:
  // The fields that every document begins with.
  void visit_head(FieldVisitor& field, std::string_view kind, std::string_view request_schema);
  // After the conditions. `check` refuses a member that the document does not have.
  void visit_studies(FieldVisitor& field, const std::function<void(const Member&)>& check);
  [[nodiscard]] std::vector<Unit> with_study_units(std::vector<Unit> own) const;
};

[[nodiscard]] bool is_study_unit(std::string_view unit);

// The base of a kind's document, `Self`.
template <typename Self, typename OwnCondition>
struct DocumentOf : Document {
  std::vector<OwnCondition> conditions;

  [[nodiscard]] std::unique_ptr<Document> clone() const override {
    return std::make_unique<Self>(static_cast<const Self&>(*this));
  }

  using Document::all_conditions;
  [[nodiscard]] std::vector<Condition*> all_conditions() override {
    std::vector<Condition*> all(conditions.size());
    std::ranges::transform(conditions, all.begin(), [](Condition& each) { return &each; });
    return all;
  }

  [[nodiscard]] NamedTexts cells_of(const Member& member) const override {
    return own_cells(conditions[member.condition]);
  }

 private:
  friend Self;
  DocumentOf() = default;
};

// Whether this JSON, which has been checked, claims to be a document.
[[nodiscard]] bool is_own_document(std::string_view json);

// Nothing unless `file` is an exported page.
[[nodiscard]] std::optional<std::string_view> find_viewer_data(std::string_view file);
// The checked JSON of the document in a JSON or HTML file.
[[nodiscard]] std::string document_in_file(std::string_view file);

// The `kind` of checked JSON. Refuses what is no document, or has another format.
[[nodiscard]] std::string document_kind(std::string_view json);

// Reads checked JSON of the document's own kind into it.
void read_into(Document& document, std::string_view json);

// Refuses a unit that the document lacks.
[[nodiscard]] CsvTable document_table(const Document& document, std::string_view unit);

// Its own picture where that has few conditions, and then its studies. Nothing where the table is better.
[[nodiscard]] std::optional<std::string> document_picture(const Document& document, const ViewOptions& view,
                                                          const Terminal& terminal);

// Before any row: puts the columns of `own_cells` first, if there is a table of values or a chat that
// differs.
void lead_with_cells(CsvTable& csv, std::span<const Condition* const> conditions);

template <typename OwnCondition>
void lead_with_cells(CsvTable& csv, std::span<const OwnCondition> conditions) {
  std::vector<const Condition*> all(conditions.size());
  std::ranges::transform(conditions, all.begin(), [](const Condition& each) { return &each; });
  lead_with_cells(csv, std::span<const Condition* const>(all));
}

// Begins a row with those, and with the columns `condition`, `label`, `prompt` and `model`.
CsvTable& begin_row(CsvTable& csv, std::optional<std::size_t> index, const Condition& condition);

// Refuses a result that records more tokens, alternatives included, than could be opened again.
void require_document_memory(std::uint64_t recorded_tokens, std::string_view remedy);

// The same for a result that is being planned, every so often.
class GrowingDocument {
 public:
  explicit GrowingDocument(std::string_view remedy) : remedy_(remedy) {}

  void add_tokens(std::uint64_t count);
  void add_bytes(std::uint64_t count);

 private:
  std::string_view remedy_;
  std::uint64_t bytes_ = 0;
  std::uint64_t checked_bytes_ = 0;
};

// The largest file that there is memory to open. The two limits go together, so that whatever is written can
// be opened.
[[nodiscard]] std::size_t largest_document_bytes();

}  // namespace otherwords
