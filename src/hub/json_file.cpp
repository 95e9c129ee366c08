#include "hub/json_file.h"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "hub/names.h"

namespace otherwords {
namespace {

// Copying or printing a value recurses, so a deeper one could overflow the stack.
constexpr int max_depth = 64;
// Far above any real tokenizer.json.
constexpr std::uint64_t max_file_bytes = 500'000'000;

}  // namespace

nlohmann::json read_json_file(ModelFiles& files, const std::string& name) {
  if (!files.find(name)) return nullptr;
  const auto limit_depth = [&](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
    if (depth > max_depth) throw damaged_file_error(files, name, "it is nested too deeply");
    return true;
  };
  nlohmann::json value =
      nlohmann::json::parse(read_whole_file(files, name), limit_depth, /*allow_exceptions=*/false);
  if (!value.is_structured()) throw damaged_file_error(files, name, "it is not a JSON object or list");
  return value;
}

nlohmann::json read_json_object(ModelFiles& files, const std::string& name) {
  nlohmann::json value = read_json_file(files, name);
  if (value.is_array()) throw damaged_file_error(files, name, "it is not a JSON object");
  return value.is_null() ? nlohmann::json::object() : value;
}

std::string read_whole_file(ModelFiles& files, const std::string& name) {
  const std::filesystem::path path = files.require(name);
  const std::uint64_t size_bytes = std::filesystem::file_size(path);
  if (size_bytes > max_file_bytes) throw damaged_file_error(files, name, "it is far too large");
  std::string bytes(size_bytes, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size_bytes))) {
    throw Error(ErrorCode::failed, fmt::format("Cannot read '{}'; check its permissions.", path.string()));
  }
  return bytes;
}

Error damaged_file_error(ModelFiles& files, const std::string& name, const std::string& cause) {
  std::string remedy = "replace it with a sound copy";
  if (const auto path = files.revision() ? files.find(name) : std::nullopt) {
    // Deleting only the snapshot's link would bring the same blob back.
    remedy =
        fmt::format("delete '{}' to download it again", std::filesystem::weakly_canonical(*path).string());
  }
  return {ErrorCode::damaged_file,
          fmt::format("{} of '{}' is damaged ({}); {}.", name, files.id(), hub::excerpt(cause), remedy)};
}

}  // namespace otherwords
