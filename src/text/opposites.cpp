#include "text/opposites.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "core/embedded_file.h"
#include "text/english.h"

namespace otherwords {
std::span<const EmbeddedFile> embedded_opposites();
}

namespace otherwords::english {
namespace {

// WordNet has no prepositions. A language model wrote these.
constexpr std::string_view closed_class_opposites =
    "before|after\nover,above|under,below,beneath\nto,toward,towards|from\nin,into,inside,within|out,"
    "outside\n"
    "for|against\nhere|there\nall,every|some,few\n";

// The two groups of a line are the poles 2n and 2n + 1.
std::unordered_map<std::string_view, std::vector<int>> read_poles() {
  std::unordered_map<std::string_view, std::vector<int>> poles;
  int pole = 0;
  for (std::string_view rest : {embedded_opposites().front().content, closed_class_opposites}) {
    while (rest.starts_with('#')) rest.remove_prefix(rest.find('\n') + 1);
    for (std::size_t end = 0; (end = rest.find_first_of(",|\n")) != std::string_view::npos;
         rest.remove_prefix(end + 1)) {
      poles[rest.substr(0, end)].push_back(pole);
      if (rest[end] != ',') ++pole;
    }
  }
  return poles;
}

}  // namespace

std::vector<int> poles_of(std::string_view key) {
  static const std::unordered_map<std::string_view, std::vector<int>> poles = read_poles();
  std::vector<int> found;
  for (const std::string& base : possible_bases(key)) {
    if (const auto known = poles.find(base); known != poles.end())
      found.insert(found.end(), known->second.begin(), known->second.end());
  }
  std::ranges::sort(found);
  return found;
}

bool are_opposed(std::span<const int> a, std::span<const int> b) {
  return std::ranges::any_of(a, [&](int pole) { return std::ranges::binary_search(b, pole ^ 1); });
}

}  // namespace otherwords::english
