#include "hub/hub_settings.h"

#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <initializer_list>
#include <optional>

#include "core/environment.h"

namespace otherwords::hub {
namespace {

namespace fs = std::filesystem;

// The first of these variables that is set and not empty.
std::optional<std::string> variable(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (std::string value = environment_variable(name); !value.empty()) return value;
  }
  return std::nullopt;
}

bool is_on(std::initializer_list<const char*> names) {
  std::string value = variable(names).value_or("");
  std::ranges::transform(value, value.begin(), [](unsigned char c) { return std::toupper(c); });
  return value == "1" || value == "ON" || value == "YES" || value == "TRUE";
}

fs::path folder_variable(std::initializer_list<const char*> names, const fs::path& fallback) {
  const auto value = variable(names);
  return value ? expand_home(*value) : fallback;
}

std::chrono::seconds timeout_variable(const char* name, std::chrono::seconds fallback) {
  // People write huge numbers for "never", and libcurl counts milliseconds in 32 bits.
  constexpr double longest_seconds = 24 * 60 * 60;
  const double seconds = std::strtod(variable({name}).value_or("").c_str(), nullptr);
  if (std::isnan(seconds) || seconds <= 0) return fallback;
  return std::chrono::seconds(std::lround(std::ceil(std::min(seconds, longest_seconds))));
}

std::string read_token(const fs::path& home) {
  if (is_on({"HF_HUB_DISABLE_IMPLICIT_TOKEN"})) return {};
  std::string token = variable({"HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"}).value_or("");
  if (token.empty()) std::ifstream(folder_variable({"HF_TOKEN_PATH"}, home / "token")) >> token;
  // A line break would end the header that carries the token.
  std::erase_if(token, [](unsigned char c) { return c <= ' '; });
  return token;
}

fs::path home_folder() {
  if (const auto home = variable({"HOME"})) return *home;
  passwd entry{};
  passwd* found = nullptr;
  std::array<char, 4096> buffer{};
  getpwuid_r(getuid(), &entry, buffer.data(), buffer.size(), &found);
  return found != nullptr ? found->pw_dir : "~";
}

}  // namespace

Certificates certificates_from_environment() {
  Certificates certificates{.folder = variable({"SSL_CERT_DIR"}).value_or("")};
  const std::string bundle = variable({"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"}).value_or("");
  std::error_code ignored;
  (fs::is_directory(bundle, ignored) ? certificates.folder : certificates.file) = bundle;
  return certificates;
}

Settings settings_from_environment() {
  const fs::path user_cache = folder_variable({"XDG_CACHE_HOME"}, home_folder() / ".cache");
  const fs::path home = folder_variable({"HF_HOME"}, user_cache / "huggingface");

  Settings settings;
  settings.cache = fs::absolute(folder_variable({"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"}, home / "hub"));
  settings.endpoint = variable({"HF_ENDPOINT"}).value_or(settings.endpoint);
  while (settings.endpoint.ends_with('/')) settings.endpoint.pop_back();
  settings.token = read_token(home);
  settings.offline = is_on({"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"});
  settings.certificates = certificates_from_environment();
  settings.metadata_timeout = timeout_variable("HF_HUB_ETAG_TIMEOUT", settings.metadata_timeout);
  settings.download_timeout = timeout_variable("HF_HUB_DOWNLOAD_TIMEOUT", settings.download_timeout);
  return settings;
}

fs::path expand_home(const std::string& path) {
  if (path != "~" && !path.starts_with("~/")) return path;
  return home_folder().string() + path.substr(1);
}

}  // namespace otherwords::hub
