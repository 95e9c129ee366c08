#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tables/records.h"

namespace otherwords {

// Which paths of a file's records hold what.
struct ColumnRoles {
  std::vector<std::string> all;
  std::string text;
  std::optional<std::string> prompt;
  std::optional<std::string> item;    // Only for a study.
  std::vector<std::string> by;        // Those that the user chose.
  std::vector<std::string> settings;  // Such as a temperature, which a condition had better not mix.
};

[[nodiscard]] std::vector<std::string> list_columns(const RecordSource& source);
[[noreturn]] void refuse_missing_column(const RecordSource& source, const std::string& field,
                                        const std::string& path);

// For a file of no known format. Judges by the first records. Where it cannot tell, its error carries the
// candidates.
[[nodiscard]] ColumnRoles find_column_roles(const RecordSource& source, const ImportOptions& options);

}  // namespace otherwords
