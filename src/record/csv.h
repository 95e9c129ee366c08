#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace otherwords {

// Whether the writer has put the first character there, to keep a spreadsheet from running the rest.
[[nodiscard]] bool is_guarded(std::string_view cell);

// Builds RFC 4180 text, a cell at a time. An unknown value is an empty cell.
class CsvWriter {
 public:
  // Text that a spreadsheet would run as a formula gets an apostrophe before it.
  CsvWriter& text(std::string_view value);
  CsvWriter& texts(std::initializer_list<std::string_view> values);
  // With the fewest digits that read back as the same number.
  CsvWriter& number(std::optional<double> value);
  void end_row();

  [[nodiscard]] const std::string& content() const { return content_; }

  // Excel needs a byte order mark to read it as UTF-8, which R takes for a part of the first name.
  [[nodiscard]] std::string file(bool for_excel) const {
    return (for_excel ? "\xEF\xBB\xBF" : "") + content_;
  }

  // The same table as a JSON list of rows, with each text as it was given.
  [[nodiscard]] std::string rows_json() const;

 private:
  void begin_cell();

  std::string content_;
  std::vector<std::size_t> apostrophes_;  // The places of those that were added.
  bool row_has_cells_ = false;
};

}  // namespace otherwords
