#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

// How users name a server and a model on it.
namespace otherwords::remote {

struct Preset {
  std::string_view name;
  std::string_view url;
  std::string_view key_variable;  // Empty for a program that one runs oneself.
};

[[nodiscard]] std::span<const Preset> presets();
[[nodiscard]] const Preset* preset_named(std::string_view name);
[[nodiscard]] const Preset* preset_at(std::string_view url);

// `URL#model` or `server:model`.
struct ModelAddress {
  std::string url;
  std::string server;
  std::string model;  // Empty stands for a server's only model.
};

// Nothing for a Hub id or a folder.
[[nodiscard]] std::optional<ModelAddress> parse_model_address(const std::string& name);

// Without a final slash or a route such as /chat/completions. Refuses a URL that could hold a key, and does
// not repeat it.
[[nodiscard]] std::string checked_url(std::string url);

[[nodiscard]] bool is_on_this_machine(const std::string& url);

}  // namespace otherwords::remote
