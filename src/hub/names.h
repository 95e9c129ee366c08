#pragma once

#include <string>
#include <string_view>
#include <vector>

// Names come from users, model files and servers, and end up in paths and URLs.
namespace otherwords::hub {

struct Repo {
  std::string id;
  std::string revision = "main";
};

[[nodiscard]] bool is_repo_id(std::string_view id);
// True for a file name or revision that stays inside the folder that it is appended to.
[[nodiscard]] bool is_relative_name(std::string_view name);
[[nodiscard]] bool is_commit(std::string_view text);
[[nodiscard]] bool is_etag(std::string_view text);
[[nodiscard]] bool is_lowercase_hex(std::string_view text);

// The Hub's oldest models also go by their names without an owner. The full id comes first.
[[nodiscard]] std::vector<std::string> ids_of_same_repo(const std::string& id);

// Throws unless `is_relative_name(name)`.
void check_file_name(const std::string& model, const std::string& name);

// With control characters replaced, for a message.
[[nodiscard]] std::string printable(std::string text);
// The same, cut short: a library's message can quote any amount of a file.
[[nodiscard]] std::string excerpt(std::string text);

}  // namespace otherwords::hub
