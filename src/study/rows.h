#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace otherwords {

enum class ColumnKind : std::uint8_t {
  data,         // Of the user's table. It is a factor only if the user says so.
  region,       // The same, and it differs between the parts of one text.
  placeholder,  // A factor wherever it differs, as the next two are.
  setting,      // Such as the model.
  series,       // Such as the answer. Its levels are shown side by side, and not compared.
  item,         // The items, unless a column of the user's names them.
};

// What a study's measures are taken of, as a table in which a kind describes each text, region or output.
// Each value is held once.
class StudyRows {
 public:
  struct Column {
    std::string name;
    ColumnKind kind = ColumnKind::data;
    std::deque<std::string> values;  // In order of first appearance.
    std::vector<int> codes;          // For each row, the index of its value.
    std::unordered_map<std::string_view, int> code_of;

    [[nodiscard]] bool is_ours() const { return kind >= ColumnKind::setting; }
    [[nodiscard]] const std::string& at(std::size_t row) const { return values[codes[row]]; }
    void fill_to(std::size_t rows, std::string_view value);
  };

  // `text` stands for the row where its item is listed. `label` names its own item, if that has a name.
  void begin_row(std::string_view text, std::string label = "");
  // In the last row. The first value counts, and a row that gets none has an empty one.
  void set(std::string_view name, std::string_view value, ColumnKind kind = ColumnKind::data);

  [[nodiscard]] std::size_t size() const { return texts_.size(); }
  [[nodiscard]] const std::string& text(std::size_t row) const { return texts_[row]; }
  [[nodiscard]] const std::string& label(std::size_t row) const { return labels_[row]; }

  // Ends the rows. A column of ours is renamed if the user has one of its name.
  [[nodiscard]] const std::deque<Column>& finish();

 private:
  std::deque<Column> columns_;
  std::vector<std::string> texts_;
  std::vector<std::string> labels_;
};

}  // namespace otherwords
