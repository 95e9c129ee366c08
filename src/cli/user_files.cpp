#include "cli/user_files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include "core/error.h"
#include "core/platform.h"
#include "core/utf8.h"
#include "ops/export.h"
#include "request/document.h"
#include "store/history.h"
#include "text/pattern.h"

namespace otherwords {
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

[[noreturn]] void cannot_write(ErrorCode code, const std::string& path, const std::string& reason) {
  throw Error(code, fmt::format("{} cannot be written ({}); choose another place for it.", path, reason));
}

using FileIdentity = std::pair<dev_t, ino_t>;

// By identity, since a link or a redirection gives a file other names.
std::set<FileIdentity>& files_read() {
  static std::set<FileIdentity> files;
  return files;
}

std::optional<struct stat> status_of(const std::filesystem::path& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

// Follows links, even to a file that is not there yet.
std::filesystem::path final_target(std::filesystem::path path) {
  constexpr int most_links = 40;
  std::error_code missing;
  for (int links = 0; links < most_links && std::filesystem::is_symlink(path, missing); ++links)
    path = path.parent_path() / std::filesystem::read_symlink(path);
  return std::filesystem::absolute(path);
}

bool is_part_of_a_model(const std::filesystem::path& path) {
  const auto is_beside = [&](const char* name) { return status_of(path.parent_path() / name).has_value(); };
  std::string start;
  std::getline(std::ifstream(path), start, ':');
  return path.extension() == ".json" && start != R"({"format")" && is_beside("config.json") &&
         (is_beside("tokenizer.json") || is_beside("tokenizer_config.json"));
}

// Closes the file, and leaves errno set if it fails.
bool write_all(int file, const std::function<void(const TextSink&)>& give) {
  if (file < 0) return false;
  int failure = 0;
  const TextSink sink = [&](std::string_view content) {
    while (!content.empty() && failure == 0) {
      const ssize_t written = write(file, content.data(), content.size());
      if (written < 0) failure = errno;
      content.remove_prefix(std::max<ssize_t>(written, 0));
    }
  };
  try {
    give(sink);
  } catch (...) {
    close(file);
    throw;
  }
  if (close(file) != 0) return false;
  errno = failure;
  return failure == 0;
}

// Null unless the file begins as our own JSON does.
std::unique_ptr<Document> read_mapped_document(const std::string& path) {
  const auto status = status_of(path);
  if (!status || !S_ISREG(status->st_mode) || std::cmp_greater(status->st_size, available_memory_bytes()))
    return nullptr;
  const auto size = static_cast<std::size_t>(status->st_size);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  void* const start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (file >= 0) close(file);
  if (start == MAP_FAILED) return nullptr;
  const std::shared_ptr<void> mapping(start, [size](void* mapped) { munmap(mapped, size); });
  const std::string_view json(static_cast<const char*>(start), size);
  if (!json.starts_with(R"({"format")")) return nullptr;
  files_read().emplace(status->st_dev, status->st_ino);
  // Pages that have been read would stay on this process's account until the system ran short.
  const std::jthread releaser([&](const std::stop_token& stop) {
    while (size > limits::text_bytes && !stop.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(40));
      madvise(start, size, MADV_DONTNEED);
    }
  });
  check_json(json, "The document");
  return read_document(json);
}

}  // namespace

std::string read_text_file(const std::string& path, const FileOptions& options) {
  const std::string name = path == "-" ? "Standard input" : path;
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  std::istream& input = path == "-" ? std::cin : file;

  if (const auto status = status_of(path == "-" ? "/dev/stdin" : path))
    files_read().emplace(status->st_dev, status->st_ino);
  std::string bytes;
  std::error_code unknown;
  if (const std::uintmax_t size = std::filesystem::file_size(path, unknown); size <= options.most_bytes)
    bytes.reserve(size);
  std::array<char, 65536> block{};
  while (input && bytes.size() <= options.most_bytes) {
    bytes.append(block.data(), input.read(block.data(), block.size()).gcount());
  }
  if (!input.eof() && bytes.size() <= options.most_bytes) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} cannot be read ({}); check its path.", name, last_system_error()));
  }
  return text_of_file(decode_lossily(name), bytes, options);
}

TextSource source_of_file(const std::string& path, std::string_view text) {
  TextSource source{path == "-" ? "text" : decode_lossily(path), text.ends_with('\n')};
  std::error_code ignored;
  std::string line;
  // A pipe cannot be read again.
  if (std::ifstream file; path != "-" && std::filesystem::is_regular_file(path, ignored)) {
    file.open(path);
    std::getline(file, line);
  }
  source.has_carriage_returns = line.ends_with('\r');
  source.has_byte_order_mark = line.starts_with("\xEF\xBB\xBF");
  return source;
}

void check_writable(const std::string& path) {
  if (const auto status = status_of(path)) {
    const bool is_file = S_ISREG(status->st_mode);
    if (S_ISDIR(status->st_mode)) cannot_write(ErrorCode::bad_request, path, "it is a folder");
    if (is_file && files_read().contains({status->st_dev, status->st_ino}))
      cannot_write(ErrorCode::bad_request, path, "it is an input of this command");
    if (is_file && is_part_of_a_model(path))
      cannot_write(ErrorCode::bad_request, path, "it is part of a model");
    if (access(path.c_str(), W_OK) != 0) cannot_write(ErrorCode::bad_request, path, last_system_error());
    if (!is_file) return;
  }
  if (access(final_target(path).parent_path().c_str(), W_OK) != 0)
    cannot_write(ErrorCode::bad_request, path, last_system_error());
}

void write_file(const std::string& path, std::string_view content) {
  write_file_in_pieces(path, [&](const TextSink& sink) { sink(content); });
}

void write_file_in_pieces(const std::string& path, const std::function<void(const TextSink&)>& write) {
  const auto old = status_of(path);
  // A pipe cannot be replaced, and a file with several names would be parted from them.
  if (old && (!S_ISREG(old->st_mode) || old->st_nlink > 1)) {
    if (write_all(open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC), write)) return;
    cannot_write(ErrorCode::failed, path, last_system_error());
  }
  const std::string target = final_target(path);
  const std::string temporary = fmt::format("{}.{}.partial", target, getpid());
  const int file = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666);
  if (old && file >= 0) {
    // Where the group cannot be kept, its rights do not pass to ours.
    const bool same_group = fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, -1, old->st_gid) == 0;
    fchmod(file, old->st_mode & (same_group ? 0777U : 0707U));
  }
  try {
    if (write_all(file, write) && std::rename(temporary.c_str(), target.c_str()) == 0) return;
  } catch (...) {
    std::remove(temporary.c_str());
    throw;
  }
  const std::string reason = last_system_error();
  if (file >= 0) std::remove(temporary.c_str());
  cannot_write(ErrorCode::failed, path, reason);
}

void write_standard_output(std::string_view content) {
  if (std::fwrite(content.data(), 1, content.size(), stdout) != content.size() || std::fflush(stdout) != 0) {
    cannot_write(ErrorCode::failed, "The output", last_system_error());
  }
}

RunName parse_run_name(const std::string& text) {
  if (!Pattern(R"(\A[^@]{1,40}@[0-9]{1,9}\z)").is_found_in(text)) return {text};
  const std::size_t at = text.find('@');
  return {text.substr(0, at), std::stoi(text.substr(at + 1))};
}

std::string open_document(const std::string& name) {
  if (name.empty()) throw Error(ErrorCode::bad_request, "There is no document; give a file, or a run's id.");
  if (name.find_first_of("./-") != std::string::npos || access(name.c_str(), F_OK) == 0)
    return document_in_file(
        read_text_file(name, {.use = FileUse::prose, .most_bytes = largest_document_bytes()}));
  const RunName run = parse_run_name(name);
  return document_in_file(load_run(run.id, run.version).document.text);
}

std::unique_ptr<Document> read_saved_document(const std::string& name) {
  std::unique_ptr<Document> mapped = name == "-" ? nullptr : read_mapped_document(name);
  return mapped ? std::move(mapped) : read_document(open_document(name));
}

}  // namespace otherwords
