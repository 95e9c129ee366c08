#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace otherwords {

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

 private:
  void begin_cell();

  std::string content_;
  bool row_has_cells_ = false;
};

}  // namespace otherwords
