#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/record.h"

namespace otherwords {

// Whether the first character is only there to keep a spreadsheet from running the rest as a formula.
[[nodiscard]] bool is_guarded(std::string_view cell);

// Builds RFC 4180 text a row at a time. A cell is set by its column's name, and the first value that it gets
// counts. An unknown value is an empty cell.
//
//   CsvTable csv({"condition", "text", "score"}, Beam());
//   for (const Beam& beam : beams) csv.set("condition", 0).set_fields(beam).end_row();
class CsvTable : private FieldVisitor {
 public:
  // These columns, and then those that the rows' record declares with `column`.
  template <typename Record>
  CsvTable(std::span<const std::string_view> names, Record blank) : FieldVisitor(Pass::describe) {
    for (const std::string_view name : names) columns_.push_back({name, std::string(name)});
    blank.visit_fields(*this);
    set_pass(Pass::write);
  }

  template <typename Record>
  CsvTable(std::initializer_list<std::string_view> names, Record blank)
      : CsvTable(std::span(names.begin(), names.size()), std::move(blank)) {}

  // Before any row: puts the user's own columns first, and renames those of ours that they would repeat.
  void lead_with(std::span<const std::string> headings);
  // Sets those of them that the cells name.
  CsvTable& set_leading(const NamedTexts& cells);
  // Before any row. Returns its index.
  std::size_t append_column(std::string heading);

  template <typename Value>
  CsvTable& set(std::string_view name, Value value) {
    derived(name, std::move(value));
    return *this;
  }

  // For the columns that have only a heading.
  template <typename Value>
  void set_at(std::size_t index, Value value) {
    current_ = index;
    visit(value);
  }

  // Sets the columns that have the names of the record's own plain fields.
  template <typename Record>
  CsvTable& set_fields(const Record& record) {
    const_cast<Record&>(record).visit_fields(*this);
    return *this;
  }

  void end_row();

  [[nodiscard]] std::string text() const;

  // Excel needs a byte order mark to read it as UTF-8, which R takes for a part of the first name.
  [[nodiscard]] std::string file(bool for_excel) const { return (for_excel ? "\xEF\xBB\xBF" : "") + text(); }

  // The same table as a JSON list of rows, with each text as it was given.
  [[nodiscard]] std::string rows_json() const;

 private:
  struct Column {
    std::string_view name;
    std::string heading;
    std::optional<std::string> cell;
  };

  bool enter_field(const FieldInfo& info) override;
  bool enter_record() override { return false; }
  std::size_t enter_list(std::size_t /*size*/) override { return 0; }
  bool visit_null(bool is_null, bool is_text) override;
  void visit_integer(std::int64_t& value, std::int64_t lowest, std::int64_t highest) override;
  void visit_plain(bool& value) override;
  void visit_plain(double& value) override;
  void visit_plain(std::string& value) override;

  std::vector<Column> columns_;
  std::size_t leading_ = 0;
  std::size_t current_ = 0;
  std::string rows_;
};

}  // namespace otherwords
