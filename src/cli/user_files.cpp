#include "cli/user_files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <system_error>

#include "core/error.h"
#include "text/utf8.h"

namespace otherwords {
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

[[noreturn]] void cannot_write(ErrorCode code, const std::string& path, const std::string& reason) {
  throw Error(code, fmt::format("{} cannot be written ({}); choose another place for it.", path, reason));
}

}  // namespace

std::string read_text_file(const std::string& path, std::size_t most_bytes) {
  const std::string name = path == "-" ? "Standard input" : path;
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  std::istream& input = path == "-" ? std::cin : file;

  std::string bytes;
  std::array<char, 65536> block{};
  while (input && bytes.size() <= most_bytes) {
    bytes.append(block.data(), input.read(block.data(), block.size()).gcount());
  }
  if (bytes.size() > most_bytes) {
    throw Error(ErrorCode::too_large, fmt::format("{} is larger than the limit of {} MB; give a part of it.",
                                                  name, most_bytes / 1'000'000));
  }
  if (!input.eof()) {
    throw Error(ErrorCode::bad_request,
                fmt::format("{} cannot be read ({}); check its path.", name, last_system_error()));
  }
  if (bytes.starts_with("PK\3\4")) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("{} is a zip file, as .xlsx, .ods and .docx are; save it as CSV or text, in UTF-8.",
                    name));
  }
  require_utf8(bytes, name);
  if (bytes.find('\0') != std::string::npos) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format("{} has zero bytes, as UTF-16 and binary files do; save it as UTF-8 text.", name));
  }

  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  // A file whose only line break is CR, as from an old Mac.
  if (bytes.find('\n') == std::string::npos) std::ranges::replace(bytes, '\r', '\n');
  std::string text;
  for (std::size_t i = bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0; i < bytes.size();
       ++i) {
    if (bytes[i] != '\r' || bytes[i + 1] != '\n') text += bytes[i];
  }
  return text;
}

void check_writable(const std::string& path) {
  std::error_code missing;
  if (std::filesystem::is_directory(path, missing))
    cannot_write(ErrorCode::bad_request, path, "it is a folder");
  const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
  if (access(folder.c_str(), W_OK) != 0) cannot_write(ErrorCode::bad_request, path, last_system_error());
}

void write_file(const std::string& path, std::string_view content) {
  const std::string partial = fmt::format("{}.{}.partial", path, getpid());
  std::ofstream file(partial, std::ios::binary);
  file << content;
  file.close();
  if (file && std::rename(partial.c_str(), path.c_str()) == 0) return;
  const std::string reason = last_system_error();
  std::remove(partial.c_str());
  cannot_write(ErrorCode::failed, path, reason);
}

void write_standard_output(std::string_view content) {
  if (std::fwrite(content.data(), 1, content.size(), stdout) != content.size() || std::fflush(stdout) != 0) {
    cannot_write(ErrorCode::failed, "The output", last_system_error());
  }
}

}  // namespace otherwords
