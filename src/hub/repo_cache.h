#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "core/error.h"

namespace otherwords::hub {

// One repository's folder in the cache, laid out as `huggingface_hub` does it. Every change is atomic.
// Callers check names first (names.h).
class RepoCache {
 public:
  RepoCache(std::filesystem::path root, const std::string& repo_id);

  [[nodiscard]] std::optional<std::string> commit_of(const std::string& revision) const;
  [[nodiscard]] std::optional<std::filesystem::path> find(const std::string& commit,
                                                          const std::string& name) const;
  [[nodiscard]] bool is_known_absent(const std::string& commit, const std::string& name) const;
  [[nodiscard]] bool has_in_any_commit(const std::string& name) const;
  // The whole files at the top of a snapshot.
  [[nodiscard]] std::vector<std::string> file_names(const std::string& commit) const;

  // These two only save requests, so a cache that cannot be written is no error.
  void note_commit(const std::string& revision, const std::string& commit) const;
  void note_absent(const std::string& commit, const std::string& name) const;

  [[nodiscard]] std::filesystem::path ref_path(const std::string& revision) const;
  [[nodiscard]] std::filesystem::path blob_path(const std::string& etag) const;
  [[nodiscard]] std::filesystem::path lock_path(const std::string& etag) const;
  // Makes the folders of blobs and locks.
  void prepare_for_blobs() const;
  // Gives a whole blob its name in a snapshot.
  [[nodiscard]] std::filesystem::path link(const std::string& commit, const std::string& name,
                                           const std::string& etag) const;

  [[nodiscard]] Error write_error(const std::error_code& cause) const;

 private:
  std::filesystem::path root_;
  std::filesystem::path folder_;
};

// The model repositories that have a folder under `root`.
[[nodiscard]] std::vector<std::string> cached_repo_ids(const std::filesystem::path& root);

}  // namespace otherwords::hub
