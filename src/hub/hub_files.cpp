#include "hub/hub_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <vector>

#include "hub/blob_download.h"
#include "hub/hub_client.h"
#include "hub/repo_cache.h"

namespace otherwords::hub {
namespace {

namespace fs = std::filesystem;

// Every model has it, so asking for it is how a revision is resolved.
constexpr const char* config_name = "config.json";

// The cache has a folder for each name of a model. The one that was asked for comes first.
std::vector<RepoCache> caches_of(const std::string& id, const fs::path& root) {
  std::vector<RepoCache> caches{RepoCache(root, id)};
  for (const std::string& other : ids_of_same_repo(id)) {
    if (other != id) caches.emplace_back(root, other);
  }
  return caches;
}

bool is_config(std::string_view name) { return name == config_name; }

bool is_weights(std::string_view name) {
  return name.ends_with(".safetensors") || name.ends_with(".bin") || name.ends_with(".gguf");
}

bool is_vocabulary(std::string_view name) { return name == "tokenizer.json" || name.starts_with("vocab."); }

bool belongs_to_tokenizer(std::string_view name) {
  return is_vocabulary(name) || name.find("token") != std::string_view::npos || name == "merges.txt" ||
         name == "chat_template.jinja" || name.ends_with(".model");
}

// Shards are named like `model-00001-of-00003.safetensors`.
bool has_all_weights(const std::vector<std::string>& names) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    const std::size_t at = name.rfind("-of-");
    if (!is_weights(name) || at == std::string::npos) return is_weights(name);
    const std::string ending = name.substr(at);
    const auto is_sibling = [&](const std::string& other) { return other.ends_with(ending); };
    return std::ranges::count_if(names, is_sibling) >= std::strtol(&ending[4], nullptr, 10);
  });
}

class HubFiles final : public ModelFiles {
 public:
  HubFiles(const Repo& repo, const Settings& settings, const Monitor& monitor)
      : id_(repo.id),
        asked_revision_(repo.revision),
        monitor_(monitor),
        client_(repo, settings, monitor),
        caches_(caches_of(id_, settings.cache)) {
    if (resolve_from_cache(repo.revision)) {
      if (!settings.refresh) return;
      former_commit_ = commit_;
    }
    resolve_from_hub(repo.revision);
  }

  [[nodiscard]] const std::string& id() const override { return id_; }
  [[nodiscard]] std::optional<std::string> revision() const override { return commit_; }

  std::optional<std::uint64_t> size_bytes(const std::string& name) override {
    if (const auto path = find_cached(name)) return fs::file_size(*path);
    if (const auto file = find_remote(name)) return file->size_bytes;
    return std::nullopt;
  }

  std::optional<fs::path> find(const std::string& name) override {
    if (auto path = find_cached(name)) return path;
    const auto file = find_remote(name);
    if (!file) return std::nullopt;
    fs::path path = download_blob(id_, *file, client_, caches_.front(), monitor_);
    // A repository of adapters or GGUF files has no config by which it was pinned.
    if (former_commit_ || name.ends_with(".gguf") || name == "adapter_config.json") move_ref_when_safe();
    return path;
  }

  std::vector<std::string> names(bool asks_hub) override {
    return asks_hub ? client_.list_files(commit_) : cached_names(commit_);
  }

 private:
  [[nodiscard]] Error missing_file_error(const std::string& name) const override {
    const auto presumed = presumed_absent_.find(name);
    return presumed != presumed_absent_.end() ? presumed->second : ModelFiles::missing_file_error(name);
  }

  bool resolve_from_cache(const std::string& revision) {
    for (RepoCache& cache : caches_) {
      if (const auto commit = cache.commit_of(revision)) {
        commit_ = *commit;
        std::swap(cache, caches_.front());  // New files join those that are there.
        return true;
      }
    }
    return false;
  }

  void resolve_from_hub(const std::string& revision) {
    const Lookup lookup = client_.look_up(revision, config_name);
    if (!lookup.commit) {
      const bool blames_revision = lookup.is_unknown_revision || revision != Repo().revision;
      throw blames_revision ? client_.unknown_revision_error(revision) : client_.unknown_model_error();
    }
    commit_ = *lookup.commit;
    hub_has_commit_ = true;
    looked_up_[config_name] = lookup.file;
    // A repository that is not a model yet may become one, so it is not pinned.
    if (lookup.file) move_ref_when_safe();
  }

  // An interrupted refresh must leave the model that was there usable without the Hub.
  void move_ref_when_safe() {
    if (former_commit_) {
      const std::vector<std::string> before = cached_names(*former_commit_);
      const std::vector<std::string> now = cached_names(commit_);
      for (const auto is_kind : {is_config, is_vocabulary}) {
        if (std::ranges::any_of(before, is_kind) && std::ranges::none_of(now, is_kind)) return;
      }
      if (has_all_weights(before) && !has_all_weights(now)) return;
    }
    caches_.front().note_commit(asked_revision_, commit_);
    former_commit_.reset();
  }

  [[nodiscard]] std::vector<std::string> cached_names(const std::string& commit) const {
    std::set<std::string> names;
    for (const RepoCache& cache : caches_) {
      for (const std::string& name : cache.file_names(commit)) names.insert(name);
    }
    return {names.begin(), names.end()};
  }

  [[nodiscard]] std::optional<fs::path> find_cached(const std::string& name) const {
    check_file_name(id_, name);
    for (const RepoCache& cache : caches_) {
      if (auto path = cache.find(commit_, name)) return path;
    }
    return std::nullopt;
  }

  std::optional<RemoteFile> find_remote(const std::string& name) {
    if (const auto known = looked_up_.find(name); known != looked_up_.end()) return known->second;
    const auto knows_absent = [&](const RepoCache& cache) { return cache.is_known_absent(commit_, name); };
    if (std::ranges::any_of(caches_, knows_absent)) return std::nullopt;

    // One failure is enough to wait for when the cache can do without the Hub.
    if (!presumed_absent_.empty() && can_presume_absent(name)) {
      presumed_absent_.emplace(name, presumed_absent_.begin()->second);
      return std::nullopt;
    }
    try {
      return looked_up_.emplace(name, ask_hub(name)).first->second;
    } catch (const Error& error) {
      if (error.code() == ErrorCode::cancelled || !can_presume_absent(name)) throw;
      presumed_absent_.emplace(name, error);
      return std::nullopt;
    }
  }

  std::optional<RemoteFile> ask_hub(const std::string& name) {
    const Lookup lookup = client_.look_up(commit_, name);
    // Other programs trust the cache too, so a bare 404 counts only from a server that has the commit.
    hub_has_commit_ = hub_has_commit_ || lookup.commit || client_.look_up(commit_, config_name).commit;
    if (!hub_has_commit_ || lookup.is_unknown_revision) throw stale_commit_error();
    if (!lookup.file) caches_.front().note_absent(commit_, name);
    return lookup.file;
  }

  [[nodiscard]] Error stale_commit_error() const {
    if (asked_revision_ == commit_) return client_.unknown_revision_error(commit_);
    return {
        ErrorCode::not_found,
        fmt::format("The Hub no longer has the cached commit of '{}'; delete '{}' to get the current one.",
                    id_, caches_.front().ref_path(asked_revision_).string())};
  }

  // `transformers` does not always record which files a model lacks. If the main file of a kind is cached,
  // whoever fetched it also fetched the lesser files that exist.
  [[nodiscard]] bool can_presume_absent(const std::string& name) const {
    if (name == config_name) return false;
    const auto is_main_file = belongs_to_tokenizer(name) ? is_vocabulary : is_weights;
    return std::ranges::any_of(cached_names(commit_), is_main_file);
  }

  std::string id_;
  std::string asked_revision_;
  Monitor monitor_;
  HubClient client_;
  std::vector<RepoCache> caches_;  // All are read; the first is written.
  std::string commit_;
  std::optional<std::string> former_commit_;  // Where the ref stays during a refresh.
  bool hub_has_commit_ = false;
  std::map<std::string, std::optional<RemoteFile>> looked_up_;
  std::map<std::string, Error> presumed_absent_;  // With the reason that the Hub could not be asked.
};

}  // namespace

std::unique_ptr<ModelFiles> open_repo(const Repo& repo, const Settings& settings, const Monitor& monitor) {
  return std::make_unique<HubFiles>(repo, settings, monitor);
}

}  // namespace otherwords::hub
