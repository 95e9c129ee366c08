#pragma once

#include <string>
#include <string_view>

// The same in every locale.
namespace otherwords {

[[nodiscard]] std::string in_lower_case(std::string_view text);
// Only its first character changes.
[[nodiscard]] std::string capitalized(std::string_view text);

}  // namespace otherwords
