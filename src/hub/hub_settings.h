#pragma once

#include <chrono>
#include <filesystem>
#include <string>

namespace otherwords::hub {

// Empty means the system's own.
struct Certificates {
  std::string file;
  std::string folder;
};

struct Settings {
  std::filesystem::path cache;
  std::string endpoint = "https://huggingface.co";
  std::string token;  // Empty if there is none. Never part of a message.
  bool offline = false;
  bool refresh = false;  // As in HubOptions.
  Certificates certificates;
  // How long a server may stay silent.
  std::chrono::seconds metadata_timeout{10};
  std::chrono::seconds download_timeout{10};
  // Doubles with each failure in a row.
  std::chrono::milliseconds first_retry_delay{250};
};

// Reads the variables that `huggingface_hub` reads, in its order of preference.
[[nodiscard]] Settings settings_from_environment();

// libcurl reads none of their variables itself.
[[nodiscard]] Certificates certificates_from_environment();

// Replaces a leading `~` with the user's home folder.
[[nodiscard]] std::filesystem::path expand_home(const std::string& path);

}  // namespace otherwords::hub
