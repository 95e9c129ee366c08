#pragma once

#include <optional>
#include <string>
#include <string_view>

// A page that holds its own document, as JSON in a script element that is never run.
namespace otherwords {

[[nodiscard]] std::string fill_viewer(std::string_view viewer, std::string_view data_json);

// Nothing unless `file` is such a page.
[[nodiscard]] std::optional<std::string_view> find_viewer_data(std::string_view file);

}  // namespace otherwords
