#include "hub/repo_cache.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <utility>

#include "hub/names.h"

namespace otherwords::hub {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folder_prefix = "models--";

std::string folder_name(std::string repo_id) {
  if (const std::size_t slash = repo_id.find('/'); slash != std::string::npos)
    repo_id.replace(slash, 1, "--");
  return std::string(folder_prefix) + repo_id;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

void try_to_write(const fs::path& path, const std::string& content) {
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  const fs::path draft = fmt::format("{}.{:x}.tmp", path.string(), std::random_device()());
  std::ofstream file(draft);
  file << content;
  file.close();
  if (file) fs::rename(draft, path, error);
  if (!file || error) fs::remove(draft, error);
}

}  // namespace

RepoCache::RepoCache(fs::path root, const std::string& repo_id)
    : root_(std::move(root)), folder_(root_ / folder_name(repo_id)) {}

std::optional<std::string> RepoCache::commit_of(const std::string& revision) const {
  if (is_commit(revision)) return file_names(revision).empty() ? std::nullopt : std::optional(revision);
  std::string commit;
  std::ifstream(ref_path(revision)) >> commit;
  return is_commit(commit) ? std::optional(commit) : std::nullopt;
}

std::optional<fs::path> RepoCache::find(const std::string& commit, const std::string& name) const {
  const fs::path path = folder_ / "snapshots" / commit / name;
  return is_file(path) ? std::optional(path) : std::nullopt;
}

bool RepoCache::is_known_absent(const std::string& commit, const std::string& name) const {
  return is_file(folder_ / ".no_exist" / commit / name);
}

bool RepoCache::has_in_any_commit(const std::string& name) const {
  std::error_code ignored;
  for (const auto& snapshot : fs::directory_iterator(folder_ / "snapshots", ignored)) {
    if (is_file(snapshot.path() / name)) return true;
  }
  return false;
}

std::vector<std::string> RepoCache::file_names(const std::string& commit) const {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : fs::recursive_directory_iterator(folder_ / "snapshots" / commit, ignored)) {
    if (is_file(entry.path()))
      names.push_back(entry.path().lexically_relative(folder_ / "snapshots" / commit));
  }
  return names;
}

void RepoCache::note_commit(const std::string& revision, const std::string& commit) const {
  // No line break: `huggingface_hub` would take it for part of the commit.
  if (revision != commit) try_to_write(ref_path(revision), commit);
}

void RepoCache::note_absent(const std::string& commit, const std::string& name) const {
  try_to_write(folder_ / ".no_exist" / commit / name, "");
}

fs::path RepoCache::ref_path(const std::string& revision) const { return folder_ / "refs" / revision; }

fs::path RepoCache::blob_path(const std::string& etag) const { return folder_ / "blobs" / etag; }

fs::path RepoCache::lock_path(const std::string& etag) const {
  return root_ / ".locks" / folder_.filename() / (etag + ".lock");
}

void RepoCache::prepare_for_blobs() const {
  for (const fs::path& folder : {folder_ / "blobs", root_ / ".locks" / folder_.filename()}) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) throw write_error(error);
  }
  // Tells backup programs to skip the folder.
  const fs::path tag = root_ / "CACHEDIR.TAG";
  if (!is_file(tag)) try_to_write(tag, "Signature: 8a477f597d28d172789f06886806bc55\n");
}

fs::path RepoCache::link(const std::string& commit, const std::string& name, const std::string& etag) const {
  fs::path path = folder_ / "snapshots" / commit / name;
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (error) throw write_error(error);
  if (is_file(path)) return path;

  fs::remove(path, error);  // A link whose blob was deleted.
  fs::create_symlink(blob_path(etag).lexically_relative(path.parent_path()), path, error);
  // Some file systems have no links.
  if (error == std::errc::operation_not_permitted || error == std::errc::operation_not_supported) {
    fs::rename(blob_path(etag), path, error);
  }
  if (!is_file(path)) throw write_error(error);
  return path;
}

Error RepoCache::write_error(const std::error_code& cause) const {
  const bool is_full = cause == std::errc::no_space_on_device || cause.value() == EDQUOT;
  return {
      ErrorCode::failed,
      fmt::format("Cannot write to the model cache at '{}' ({}); {}, or set HF_HUB_CACHE to another folder.",
                  root_.string(), cause.message(), is_full ? "free some space" : "make it writable")};
}

std::vector<std::string> cached_repo_ids(const fs::path& root) {
  std::vector<std::string> ids;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(root, ignored)) {
    std::string id = entry.path().filename();
    if (!id.starts_with(folder_prefix)) continue;
    id.erase(0, folder_prefix.size());
    if (const std::size_t dashes = id.find("--"); dashes != std::string::npos) id.replace(dashes, 2, "/");
    if (is_repo_id(id)) ids.push_back(id);
  }
  return ids;
}

}  // namespace otherwords::hub
