#pragma once

#include <ctime>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "core/tokenizer.h"
#include "hub/model_files.h"

namespace otherwords::hub {

// A model's Jinja template. Whatever is wrong with it is an Error only when it is rendered.
class ChatTemplate {
 public:
  // `setting` is `chat_template` of tokenizer_config.json, and `variables` are the special tokens by role.
  ChatTemplate(ModelFiles& files, const nlohmann::json& setting,
               std::map<std::string, std::string> variables);

  [[nodiscard]] bool exists() const { return source_ || defect_; }
  // The messages, the generation prompt, and the prefill. The prompt's texts are valid UTF-8.
  [[nodiscard]] std::string render(const ChatPrompt& prompt, std::time_t now) const;

 private:
  [[nodiscard]] Error unusable_error(const std::string& cause) const;

  std::string model_;
  std::map<std::string, std::string> variables_;
  std::optional<std::string> source_;
  std::optional<std::string> defect_;
};

// The variables by which templates are told a ChatPrompt's `reasoning`.
[[nodiscard]] nlohmann::json reasoning_variables(const std::string& reasoning);

}  // namespace otherwords::hub
