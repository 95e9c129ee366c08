#pragma once

#include <span>
#include <string_view>
#include <vector>

// English opposites, from Princeton University's WordNet 3.1.
namespace otherwords::english {

// The sides that a matching key takes in pairs of opposed meanings, in any of its senses, whatever its
// inflection.
[[nodiscard]] std::vector<int> poles_of(std::string_view key);

// For two results of `poles_of`.
[[nodiscard]] bool are_opposed(std::span<const int> a, std::span<const int> b);

}  // namespace otherwords::english
