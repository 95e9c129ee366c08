#include "request/labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/utf8.h"
#include "text/visible.h"

namespace otherwords {
namespace {

std::string values_label(const PlaceholderValues& values) {
  std::vector<std::string> labels;
  for (const auto& [name, value] : values) labels.push_back(label_for(value));
  return fmt::to_string(fmt::join(labels, ", "));
}

// Names each conversation by its length, and numbers those that are equally long.
class ConversationNames {
 public:
  const std::string& of(const Conversation& turns) {
    const auto known = std::ranges::find(names_, turns, &Named::first);
    if (known != names_.end()) return known->second;
    std::string name = turns.empty() ? "no messages"
                                     : fmt::format("{} message{}", turns.size(), turns.size() > 1 ? "s" : "");
    if (const int use = ++uses_[name]; use > 1) name += fmt::format(" ({})", use);
    return names_.emplace_back(turns, name).second;
  }

 private:
  using Named = std::pair<Conversation, std::string>;

  std::vector<Named> names_;
  std::map<std::string, int> uses_;
};

void mark_differences(std::span<const Setting> first, std::span<const Setting> own,
                      std::vector<bool>& differs) {
  for (std::size_t i = 0; i < first.size(); ++i)
    if (own[i].label != first[i].label || own[i].value != first[i].value) differs[i] = true;
}

}  // namespace

std::string label_for(std::string_view text) {
  constexpr std::size_t longest_characters = 200;
  return text.empty() ? "(empty)" : make_edges_visible(shortened(text, longest_characters));
}

std::string quoted_setting(std::string_view name, const std::string& text) {
  return text.empty() ? fmt::format("no {}", name)
                      : fmt::format("{} \"{}\"", name, make_edges_visible(shortened(text, 40)));
}

void label_conditions(std::span<PlannedCondition> planned,
                      const std::function<std::vector<Setting>(std::size_t)>& settings_of) {
  if (planned.empty()) return;
  ConversationNames conversations;
  const auto all_settings = [&](std::size_t i) {
    const PlannedCondition& each = planned[i];
    const std::string& model = each.condition.model.server ? each.condition.model.id : each.model_name;
    const std::string& system = each.frame_pattern->system;
    const std::string turns = conversations.of(each.frame_pattern->messages);
    std::vector<Setting> settings = settings_of(i);
    settings.insert(settings.begin(), {model, "model", model});
    settings.push_back({quoted_setting("system", system), "system", system});
    settings.push_back({turns, "messages", turns});
    return settings;
  };
  const Condition first = planned.front().condition;
  const std::vector<Setting> first_settings = all_settings(0);
  std::vector<bool> differs(first_settings.size());
  bool one_prompt = true;
  bool one_pattern = true;
  for (std::size_t i = 0; i < planned.size(); ++i) {
    const Condition& each = planned[i].condition;
    one_prompt = one_prompt && each.prompt == first.prompt && each.values == first.values;
    one_pattern = one_pattern && each.pattern == first.pattern;
    mark_differences(first_settings, all_settings(i), differs);
  }
  std::unordered_map<std::string, int> uses;
  for (std::size_t i = 0; i < planned.size(); ++i) {
    Condition& condition = planned[i].condition;
    std::vector<std::string> parts;
    condition.levels.clear();
    if (!one_prompt)
      parts.push_back(one_pattern && !condition.values.empty() ? values_label(condition.values)
                                                               : label_for(condition.prompt));
    if (!one_pattern) condition.levels.emplace_back("prompt", condition.pattern);
    for (std::size_t part = 0; Setting & own : all_settings(i)) {
      if (!differs[part++]) continue;
      parts.push_back(std::move(own.label));
      if (!own.name.empty()) condition.levels.emplace_back(std::move(own.name), std::move(own.value));
    }
    condition.label = parts.empty() ? label_for(condition.prompt) : fmt::to_string(fmt::join(parts, " · "));
    if (const int use = ++uses[condition.label]; use > 1) condition.label += fmt::format(" ({})", use);
  }
}

}  // namespace otherwords
