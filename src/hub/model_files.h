#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/monitor.h"

namespace otherwords {

// When each file was last written. The earliest time stands for a file that is not there.
using FileStamps = std::map<std::filesystem::path, std::filesystem::file_time_type>;

[[nodiscard]] bool are_current(const FileStamps& stamps);

// The files of one model: a folder, or one commit of a Hub repository, fetched as they are asked for.
// Names are relative, such as "1_Pooling/config.json"; one that would leave the model is refused.
// For one thread at a time.
//
// Without the Hub, a file that is not cached counts as absent once the weights are cached (or, for a
// tokenizer's files, the vocabulary). So ask for the small files first, and for those last.
class ModelFiles {
 public:
  virtual ~ModelFiles() = default;

  // As the user gave it, without any `@revision`.
  [[nodiscard]] virtual const std::string& id() const = 0;
  // The commit. A folder has none.
  [[nodiscard]] virtual std::optional<std::string> revision() const = 0;

  // The file's size, without downloading it; nothing if the model has no such file.
  [[nodiscard]] virtual std::optional<std::uint64_t> size_bytes(const std::string& name) = 0;
  // The whole file on disk, downloaded if need be; nothing if the model has no such file.
  [[nodiscard]] virtual std::optional<std::filesystem::path> find(const std::string& name) = 0;
  // As `find`, but a missing file is an Error.
  [[nodiscard]] std::filesystem::path require(const std::string& name);

  // Those in the cache, or with `asks_hub` all of them. A folder lists none.
  [[nodiscard]] virtual std::vector<std::string> names(bool /*asks_hub*/) { return {}; }

  // The files that were asked for so far, if they can change.
  [[nodiscard]] virtual FileStamps stamps() const { return {}; }

 protected:
  // Why `find` gave nothing for this name.
  [[nodiscard]] virtual Error missing_file_error(const std::string& name) const;
};

struct HubOptions {
  bool offline = false;  // HF_HUB_OFFLINE has the same effect.
  // Asks the Hub for the revision's commit even if the cache knows one. The cache moves to a new commit
  // once that has the config, and the vocabulary and weights if the old one had them.
  bool refresh = false;
  std::map<std::string, std::string> revisions;  // By Hub id, in place of its main branch.
  // If set, no other folder is opened, nor even looked for.
  std::optional<std::vector<std::string>> only_folders;
};

// Of `owner/name:Q8_0` what follows the colon, and of a path that ends in .gguf the file's name. Else
// nothing.
[[nodiscard]] std::optional<std::string> gguf_choice(const std::string& model);

// `model` is a folder, or a Hub id with an optional `@revision`. For a GGUF file it gives the folder or the
// repository. The result reports to `monitor`.
[[nodiscard]] std::unique_ptr<ModelFiles> open_model_files(const std::string& model,
                                                           const HubOptions& options, const Monitor& monitor);

// The models in the standard cache that have a config.json, sorted. Makes no request.
[[nodiscard]] std::vector<std::string> cached_model_ids();

}  // namespace otherwords
