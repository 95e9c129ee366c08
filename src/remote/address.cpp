#include "remote/address.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>

#include "core/error.h"
#include "hub/http_client.h"
#include "text/pattern.h"

namespace otherwords::remote {

std::span<const Preset> presets() {
  static constexpr std::array<Preset, 8> all{
      {{"vllm", "http://127.0.0.1:8000", ""},
       {"sglang", "http://127.0.0.1:30000", ""},
       {"llama", "http://127.0.0.1:8080", ""},
       {"ollama", "http://127.0.0.1:11434", ""},
       {"openai", "https://api.openai.com/v1", "OPENAI_API_KEY"},
       {"gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"},
       {"anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"},
       {"openrouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"}}};
  return all;
}

const Preset* preset_named(std::string_view name) {
  const auto found = std::ranges::find(presets(), name, &Preset::name);
  return found == presets().end() ? nullptr : &*found;
}

const Preset* preset_at(std::string_view url) {
  const auto found = std::ranges::find(presets(), url, &Preset::url);
  return found == presets().end() ? nullptr : &*found;
}

std::optional<ModelAddress> parse_model_address(const std::string& name) {
  if (name.find("://") != std::string::npos) {
    const std::size_t hash = name.find('#');
    return ModelAddress{.url = checked_url(name.substr(0, hash)),
                        .model = hash == std::string::npos ? "" : name.substr(hash + 1)};
  }
  const std::size_t colon = name.find(':');
  std::error_code ignored;
  if (colon == std::string::npos || !is_server_name(std::string_view(name).substr(0, colon)) ||
      std::filesystem::is_directory(name, ignored)) {
    return std::nullopt;
  }
  return ModelAddress{.server = name.substr(0, colon), .model = name.substr(colon + 1)};
}

std::string checked_url(std::string url) {
  if (url.find_first_of("@?#") != std::string::npos) {
    throw Error(ErrorCode::bad_request,
                "A server's URL is recorded in documents, so it cannot have a password, a query or a #; put "
                "a key in an environment variable, and name that with servers add --key-env.");
  }
  if (!hub::host_of(url)) {
    throw Error(ErrorCode::bad_request,
                "That is not a server's URL; write it as in http://127.0.0.1:8000, with http or https.");
  }
  while (url.ends_with('/')) url.pop_back();
  for (const std::string_view route : {"/chat/completions", "/completions", "/models"}) {
    if (url.ends_with(route)) return url.substr(0, url.size() - route.size());
  }
  return url;
}

bool is_on_this_machine(const std::string& url) {
  std::string host = hub::host_of(url).value_or("");
  if (host.starts_with("[::1]")) return true;
  host = host.substr(0, host.find(':'));
  return host == "localhost" || host == "0.0.0.0" ||
         (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos);
}

}  // namespace otherwords::remote
