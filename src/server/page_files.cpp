#include "server/page_files.h"

#include "core/embedded_file.h"

namespace otherwords {

std::span<const EmbeddedFile> embedded_page();

namespace {

const char* media_type_of(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".txt")) return "text/plain; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  if (name.ends_with(".json")) return "application/json";
  if (name.ends_with(".woff2")) return "font/woff2";
  return "application/octet-stream";
}

}  // namespace

std::optional<PageFile> find_page_file(std::string_view path) {
  if (!path.starts_with('/')) return std::nullopt;
  const std::string_view name = path == "/" ? "index.html" : path.substr(1);
  for (const EmbeddedFile& file : embedded_page()) {
    if (file.name == name) return PageFile{file.content, media_type_of(name)};
  }
  return std::nullopt;
}

ViewerFiles viewer_files() {
  const auto content = [](std::string_view path) {
    return find_page_file(path).value_or(PageFile()).content;
  };
  return {content("/viewer.html"), content("/print-fonts.css")};
}

}  // namespace otherwords
