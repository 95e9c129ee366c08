#include "sandbox.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace otherwords::hub {
namespace {

namespace fs = std::filesystem;

void assign(const std::string& name, const std::optional<std::string>& value) {
  if (value) {
    setenv(name.c_str(), value->c_str(), 1);
  } else {
    unsetenv(name.c_str());
  }
}

bool affects_downloads(const std::string& name) {
  return name.starts_with("HF_") || name.starts_with("HUGGING") || name.starts_with("SSL_CERT_") ||
         name.ends_with("_CA_BUNDLE") || name.ends_with("_proxy") || name.ends_with("_PROXY") ||
         name == "TRANSFORMERS_OFFLINE" || name == "XDG_CACHE_HOME";
}

}  // namespace

Sandbox::Sandbox() {
  std::string pattern = fs::temp_directory_path() / "otherwords-hub-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("Cannot make " + pattern);
  home = pattern;

  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string assignment = *entry;
    names.push_back(assignment.substr(0, assignment.find('=')));
  }
  for (const std::string& name : names) {
    if (affects_downloads(name)) set_variable(name, std::nullopt);
  }
  set_variable("HOME", home);
  // Whatever a test forgets, it does not reach the real Hub.
  set_variable("HF_ENDPOINT", "unset");
}

Sandbox::~Sandbox() {
  for (const auto& [name, value] : saved_variables_) assign(name, value);
  std::error_code ignored;
  fs::remove_all(home, ignored);
}

void Sandbox::set_variable(const std::string& name, const std::optional<std::string>& value) {
  const char* old = std::getenv(name.c_str());
  saved_variables_.emplace(name, old != nullptr ? std::optional<std::string>(old) : std::nullopt);
  assign(name, value);
}

void write_file(const fs::path& path, const std::string& content) {
  fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << content;
}

std::string read_file(const fs::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

testing::AssertionResult fails_with(const std::function<void()>& work, ErrorCode code,
                                    const std::vector<std::string>& phrases) {
  try {
    work();
  } catch (const Error& error) {
    const std::string message = error.what();
    const auto has = [&](const std::string& phrase) { return message.find(phrase) != std::string::npos; };
    const bool is_one_sentence = message.ends_with('.') && !has(". ") && !has("\n");
    if (error.code() == code && is_one_sentence && std::ranges::all_of(phrases, has) && !has("hf_secret")) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "code " << static_cast<int>(error.code()) << ": " << message;
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace otherwords::hub
