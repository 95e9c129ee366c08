#include "hub/model_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "hub/folder_files.h"
#include "hub/hub_files.h"
#include "hub/hub_settings.h"
#include "hub/names.h"
#include "hub/repo_cache.h"

namespace otherwords {
namespace {

// `owner/name` could be either, so only what can never be a Hub id counts.
bool is_written_as_path(const std::string& model) {
  const std::string id = model.substr(0, model.find_first_of(":@"));
  return id.starts_with('/') || id.starts_with('.') || id.starts_with('~') || id.ends_with('/') ||
         std::ranges::count(id, '/') > 1 || id.ends_with(".gguf");
}

hub::Repo parse_repo(const std::string& model) {
  const std::size_t at = model.find('@');
  hub::Repo repo{.id = model.substr(0, gguf_choice(model) ? model.find(':') : at)};
  if (at != std::string::npos) repo.revision = model.substr(at + 1);
  if (!hub::is_repo_id(repo.id) || !hub::is_relative_name(repo.revision)) {
    throw Error(ErrorCode::bad_request,
                fmt::format("'{}' is neither a folder nor a Hub id; write an id as owner/name or "
                            "owner/name@revision.",
                            hub::printable(model)));
  }
  return repo;
}

}  // namespace

std::filesystem::path ModelFiles::require(const std::string& name) {
  if (auto path = find(name)) return *path;
  throw missing_file_error(name);
}

Error ModelFiles::missing_file_error(const std::string& name) const {
  return {ErrorCode::not_found,
          fmt::format("The model '{}' has no {}; choose a model that has this file.", id(), name)};
}

std::optional<std::string> gguf_choice(const std::string& model) {
  const std::filesystem::path path = hub::expand_home(model);
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) return std::nullopt;
  const std::string id = model.substr(0, model.find('@'));
  const std::size_t colon = id.find(':');
  if (colon != std::string::npos && id.find('/') < colon && !is_written_as_path(model))
    return id.substr(colon + 1);
  return model.ends_with(".gguf") ? std::optional(path.filename()) : std::nullopt;
}

std::unique_ptr<ModelFiles> open_model_files(const std::string& model, const HubOptions& options,
                                             const Monitor& monitor) {
  const std::filesystem::path path = hub::expand_home(model);
  std::error_code ignored;
  if (!options.only_folders || std::ranges::count(*options.only_folders, model) > 0) {
    const bool is_folder = std::filesystem::is_directory(path, ignored);
    const bool is_file_in_folder = path.has_parent_path() && std::filesystem::exists(path, ignored);
    if (!is_folder && model.ends_with(".gguf") && is_written_as_path(model))
      return hub::open_folder(model, std::filesystem::absolute(path).parent_path());
    if (is_folder || is_file_in_folder || is_written_as_path(model)) return hub::open_folder(model, path);
  } else if (is_written_as_path(model)) {
    throw Error(ErrorCode::forbidden,
                "A shared server loads only the folders that it was started with; choose one of those, or "
                "name this one with serve --model.");
  }
  const auto pinned = options.revisions.find(model);
  const hub::Repo repo = parse_repo(pinned == options.revisions.end() ? model : model + "@" + pinned->second);

  hub::Settings settings = hub::settings_from_environment();
  settings.offline = settings.offline || options.offline;
  settings.refresh = options.refresh;
  return hub::open_repo(repo, settings, monitor);
}

std::vector<std::string> cached_model_ids() {
  const std::filesystem::path root = hub::settings_from_environment().cache;
  std::set<std::string> ids;
  for (const std::string& id : hub::cached_repo_ids(root)) {
    if (hub::RepoCache(root, id).has_in_any_commit("config.json"))
      ids.insert(hub::ids_of_same_repo(id).front());
  }
  return {ids.begin(), ids.end()};
}

}  // namespace otherwords
