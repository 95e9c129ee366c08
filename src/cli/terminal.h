#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace otherwords {

enum class Style : std::uint8_t { plain, strong, faint };

// What a stream can show.
struct Terminal {
  bool interactive = false;
  bool colour = false;
  int columns = 100;

  [[nodiscard]] static Terminal of(std::FILE* stream);

  [[nodiscard]] std::string styled(Style style, std::string_view text) const;
};

// Lines of CSV that a terminal shows and never obeys.
[[nodiscard]] std::string visible_lines(std::string_view csv);

// Such as "21%", "0.4%" or "3e-07%". Never rounds to 0% or 100%.
[[nodiscard]] std::string percent(double logprob);

}  // namespace otherwords
