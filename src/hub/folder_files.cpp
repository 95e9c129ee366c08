#include "hub/folder_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "hub/names.h"

namespace otherwords::hub {
namespace {

namespace fs = std::filesystem;

// Only "not there" is an answer; any other failure must not pass for an absent file.
fs::file_status status_of(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::status_known(status)) {
    throw Error(ErrorCode::failed, fmt::format("Cannot read '{}' ({}); check the path and its permissions.",
                                               printable(path.string()), error.message()));
  }
  return status;
}

fs::file_time_type stamp_of(const fs::path& path) {
  std::error_code absent;
  return fs::last_write_time(path, absent);
}

class FolderFiles final : public ModelFiles {
 public:
  FolderFiles(std::string id, fs::path folder) : id_(std::move(id)), folder_(std::move(folder)) {}

  [[nodiscard]] const std::string& id() const override { return id_; }
  [[nodiscard]] std::optional<std::string> revision() const override { return std::nullopt; }

  std::optional<std::uint64_t> size_bytes(const std::string& name) override {
    if (const auto path = find(name)) return fs::file_size(*path);
    return std::nullopt;
  }

  std::optional<fs::path> find(const std::string& name) override {
    check_file_name(id_, name);
    fs::path path = folder_ / name;
    stamps_.emplace(path, stamp_of(path));
    if (!fs::is_regular_file(status_of(path))) return std::nullopt;
    return path;
  }

  [[nodiscard]] FileStamps stamps() const override { return stamps_; }

 private:
  [[nodiscard]] Error missing_file_error(const std::string& name) const override {
    return {ErrorCode::not_found,
            fmt::format("The folder '{}' has no {}; save the model and its tokenizer there with "
                        "save_pretrained.",
                        id_, name)};
  }

  std::string id_;
  fs::path folder_;
  FileStamps stamps_;
};

}  // namespace

std::unique_ptr<ModelFiles> open_folder(const std::string& id, const fs::path& folder) {
  const fs::file_status status = status_of(folder);
  if (!fs::exists(status)) {
    throw Error(ErrorCode::not_found,
                fmt::format("The folder '{}' does not exist; check the path.", printable(id)));
  }
  if (!fs::is_directory(status)) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("'{}' is a file; give the folder that holds the model's config.json.", printable(id)));
  }
  return std::make_unique<FolderFiles>(id, fs::absolute(folder));
}

}  // namespace otherwords::hub

bool otherwords::are_current(const FileStamps& stamps) {
  return std::ranges::all_of(stamps,
                             [](const auto& file) { return hub::stamp_of(file.first) == file.second; });
}
