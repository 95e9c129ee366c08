#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "study/study.h"

// A study's levels, numbers and single results in words. Everything here is visible text.
namespace otherwords {

[[nodiscard]] std::string short_label(std::string_view text);
// A number or an empty value gets its column's name.
[[nodiscard]] std::string level_label(std::string_view column, std::string_view level);
// Short, and no two the same.
[[nodiscard]] std::vector<std::string> level_labels(std::string_view column,
                                                    std::span<const std::string> levels);

// Such as "1 item" and "3,000 items".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

// A mean, such as "4.52" or "91.2%".
[[nodiscard]] std::string mean_text(double mean, MeasureUnit unit);
// A difference of shares is in percentage points. Neither has a unit.
[[nodiscard]] std::string difference_text(double difference, MeasureUnit unit);
[[nodiscard]] std::string_view difference_unit(MeasureUnit unit);
// Such as "[3.42, 5.63]", or nothing.
[[nodiscard]] std::string interval_text(std::optional<double> low, std::optional<double> high,
                                        MeasureUnit unit);
// Such as "4.52 bits [3.42, 5.63]".
[[nodiscard]] std::string mean_with_interval(const Cell& cell, MeasureUnit unit);
[[nodiscard]] std::string estimate_with_interval(const Estimate& estimate, MeasureUnit unit);
// Such as "0.03" or "< 0.001".
[[nodiscard]] std::string p_text(double p);

[[nodiscard]] inline bool is_clear(const Estimate& each) {
  return each.p_adjusted && *each.p_adjusted < 0.05;
}

// `names` has the sentence's opening, and the levels of a and b.
[[nodiscard]] std::string describe_difference(const Effect& effect, const StudyMeasure& measure,
                                              const std::array<std::string, 3>& names, bool is_adjusted);
[[nodiscard]] std::string describe_interaction(const Interaction& interaction, const StudyMeasure& measure,
                                               std::string_view opening, bool is_adjusted);
[[nodiscard]] std::string describe_correlation(const Correlation& correlation, const Study& study,
                                               bool is_adjusted);

}  // namespace otherwords
