#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "request/conditions.h"

namespace otherwords {

// One thing besides the prompt, the chat's frame and the model that may set a condition apart.
struct Setting {
  std::string label;
  std::string name;  // With `value`, its level in a study. Empty where there is none.
  std::string value;
};

[[nodiscard]] std::string label_for(std::string_view text);

// Such as `system "Be brief."`, or `no system`.
[[nodiscard]] std::string quoted_setting(std::string_view name, const std::string& text);

// Gives each its label and its levels, from whatever differs between them. All have the same kinds of
// setting.
void label_conditions(std::span<PlannedCondition> planned,
                      const std::function<std::vector<Setting>(std::size_t)>& settings_of);

}  // namespace otherwords
