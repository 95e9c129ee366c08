#include "tables/delimited_records.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "tables/table_cells.h"

namespace otherwords {
namespace {

// RFC 4180, but a cell that only begins with a quotation mark, as in `"No," he said`, is read as it stands.
// Libraries either refuse that or let it swallow the rows below, and they count no lines.
class RecordReader {
 public:
  RecordReader(std::string_view content, Dialect dialect) : rest_(content), dialect_(dialect) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }

  Record next() {
    Record record{.line = line_, .begins_quoted = at_quote()};
    for (bool goes_on = true; goes_on;) {
      const bool begins_quoted = at_quote();
      std::optional<std::string> cell = begins_quoted ? read_quoted_cell() : std::nullopt;
      if (cell && cell->find('"') != std::string::npos) record.has_doubled_quote = true;
      if (!cell && begins_quoted && record.bare_quote_line == 0) record.bare_quote_line = line_;
      record.cells.push_back(cell ? *std::move(cell) : read_plain_cell());
      goes_on = rest_.starts_with(dialect_.separator);
      if (!at_end()) advance(1);
    }
    return record;
  }

 private:
  [[nodiscard]] bool at_quote() const { return dialect_.quoting && rest_.starts_with('"'); }

  [[nodiscard]] bool ends_cell(std::size_t at) const {
    return at == rest_.size() || rest_[at] == dialect_.separator || rest_[at] == '\n' || rest_[at] == '\r';
  }

  void advance(std::size_t bytes) {
    for (; bytes > 0; --bytes, rest_.remove_prefix(1)) {
      if (rest_.front() == '\n' || (rest_.front() == '\r' && !rest_.starts_with("\r\n"))) ++line_;
    }
  }

  std::string read_plain_cell() {
    std::size_t end = 0;
    while (!ends_cell(end)) ++end;
    return std::string(std::exchange(rest_, rest_.substr(end)).substr(0, end));
  }

  // Nothing, and no move, unless the cell ends with its closing quotation mark.
  std::optional<std::string> read_quoted_cell() {
    std::string cell;
    for (std::size_t begin = 1, quote = 0; (quote = rest_.find('"', begin)) != std::string_view::npos;
         begin = quote + 2) {
      cell += rest_.substr(begin, quote - begin);
      if (ends_cell(quote + 1)) {
        advance(quote + 1);
        return cell;
      }
      if (rest_[quote + 1] != '"') break;
      cell += '"';
    }
    return std::nullopt;
  }

  std::string_view rest_;
  Dialect dialect_;
  int line_ = 1;
};

bool is_empty(const Record& record, Dialect dialect) {
  if (record.extent() == 0) return true;
  return dialect.separator == no_character && !record.begins_quoted &&
         record.cells.front().find_first_not_of(",; \t") == std::string::npos;
}

}  // namespace

std::size_t Record::extent() const {
  return cells.rend() - std::find_if_not(cells.rbegin(), cells.rend(), cells::is_blank);
}

std::vector<Record> read_records(std::string_view content, Dialect dialect, std::size_t most) {
  std::vector<Record> records;
  RecordReader reader(content, dialect);
  while (!reader.at_end() && records.size() < most) {
    Record record = reader.next();
    if (!is_empty(record, dialect)) records.push_back(std::move(record));
  }
  return records;
}

}  // namespace otherwords
