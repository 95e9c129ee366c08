#include "engine/weights/weight_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "engine/weights/file_source.h"
#include "engine/weights/safetensors.h"
#include "engine/weights/torch_archive.h"
#include "hub/hub_settings.h"
#include "hub/json_file.h"
#include "hub/names.h"

namespace otherwords {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view index_suffix = ".index.json";
// In order of preference.
constexpr auto usual_names =
    std::to_array<const char*>({"model.safetensors", "model.safetensors.index.json", "pytorch_model.bin",
                                "pytorch_model.bin.index.json"});

bool is_safetensors(std::string_view name) { return name.ends_with(".safetensors"); }

std::optional<std::string> name_in_config(ModelFiles& files) {
  const nlohmann::json config = read_json_file(files, "config.json");
  const auto entry = config.find("transformers_weights");
  if (entry == config.end() || entry->is_null()) return std::nullopt;
  std::string name = entry->is_string() ? entry->get<std::string>() : "";
  if (is_safetensors(name) || name.ends_with(".safetensors.index.json")) return name;
  throw damaged_file_error(files, "config.json",
                           "its transformers_weights is not a safetensors file or index");
}

std::set<std::string> shard_names(ModelFiles& files, const std::string& index_name) {
  const nlohmann::json index = read_json_file(files, index_name);
  const auto map = index.find("weight_map");
  if (map == index.end() || !map->is_object() || map->empty())
    throw damaged_file_error(files, index_name, "it has no weight_map of tensors to files");
  std::set<std::string> names;
  for (const nlohmann::json& entry : *map) {
    if (!entry.is_string()) throw damaged_file_error(files, index_name, "a tensor has no file name");
    const auto& name = entry.get_ref<const std::string&>();
    if (!hub::is_relative_name(name) || !(is_safetensors(name) || name.ends_with(".bin"))) {
      throw damaged_file_error(files, index_name,
                               fmt::format("'{}' is not a weight file within the model", shown_name(name)));
    }
    names.insert(name);
  }
  return names;
}

std::uint64_t required_size(ModelFiles& files, const std::string& name) {
  if (const auto size = files.size_bytes(name)) return *size;
  // This fails too, and knows whether the file is missing or the Hub is out of reach.
  return fs::file_size(files.require(name));
}

WeightFiles files_named_by(ModelFiles& files, const std::string& name) {
  WeightFiles weights{.names = {name}, .size_bytes = required_size(files, name)};
  if (!name.ends_with(index_suffix)) return weights;
  const std::set<std::string> shards = shard_names(files, name);
  weights = {.names = {shards.begin(), shards.end()}};
  for (const std::string& shard : shards) weights.size_bytes += required_size(files, shard);
  return weights;
}

// A repository's files are not listed, but those of GGUF files are named so by custom.
bool holds_gguf(const ModelFiles& files) {
  if (files.revision()) return files.id().ends_with("GGUF") || files.id().ends_with("gguf");
  std::error_code ignored;
  return std::ranges::any_of(
      fs::directory_iterator(hub::expand_home(files.id()), ignored),
      [](const fs::directory_entry& file) { return file.path().extension() == ".gguf"; });
}

// What a message says of a weight file. It outlives the ModelFiles, and any thread may use it.
class FileLabel {
 public:
  FileLabel(const ModelFiles& files, const std::string& name, const fs::path& path)
      : subject_(fmt::format("{} of {}", name, files.id())),
        // In the cache, the name is a link, and deleting only that would bring the same bytes back.
        remedy_(files.revision() ? fmt::format("delete {} to download it again", canonical(path).string())
                                 : "replace it with a whole copy") {}

  [[nodiscard]] Error error(const DamagedWeights& damage) const {
    return {ErrorCode::damaged_file,
            fmt::format("{} is damaged ({}); {}.", subject_, damage.what(), remedy_)};
  }

  [[nodiscard]] Error error(const UnsupportedWeights& refusal) const {
    return {ErrorCode::unsupported,
            fmt::format("{} {}; use a copy in safetensors, or, if you trust this one, load it in Python and "
                        "save it with transformers' save_pretrained.",
                        subject_, refusal.what())};
  }

  [[nodiscard]] Error pointer_error() const {
    return {ErrorCode::damaged_file,
            fmt::format("{} is a Git LFS pointer, not the weights; fetch them with `git lfs pull` in a clone "
                        "of the model.",
                        subject_)};
  }

 private:
  std::string subject_;
  std::string remedy_;
};

// A file can be cut short, or its disk fail, after its tensors were listed.
class LabelledSource final : public ByteSource {
 public:
  LabelledSource(std::shared_ptr<const ByteSource> source, std::shared_ptr<const FileLabel> label)
      : source_(std::move(source)), label_(std::move(label)) {}

  [[nodiscard]] std::uint64_t size_bytes() const override { return source_->size_bytes(); }

  void read(std::uint64_t offset, std::span<std::byte> into) const override {
    try {
      source_->read(offset, into);
    } catch (const DamagedWeights& damage) {
      throw label_->error(damage);
    }
  }

 private:
  std::shared_ptr<const ByteSource> source_;
  std::shared_ptr<const FileLabel> label_;
};

bool is_lfs_pointer(const ByteSource& source) {
  constexpr std::string_view signature = "version https://git-lfs";
  std::string start(std::min<std::uint64_t>(signature.size(), source.size_bytes()), '\0');
  source.read(0, std::as_writable_bytes(std::span(start)));
  return start == signature;
}

TensorMap open_weight_file(ModelFiles& files, const std::string& name) {
  const fs::path path = files.require(name);
  const auto label = std::make_shared<const FileLabel>(files, name, path);
  try {
    const std::shared_ptr<const ByteSource> source = open_file_source(path);
    if (is_lfs_pointer(*source)) throw label->pointer_error();
    TensorMap tensors = is_safetensors(name) ? read_safetensors(source) : read_torch_archive(source);
    // Tied tensors keep an equal source and offset, by which they are known without being read.
    const auto labelled = std::make_shared<const LabelledSource>(source, label);
    for (auto& [_, tensor] : tensors) {
      tensor.source =
          tensor.source == source ? labelled : std::make_shared<const LabelledSource>(tensor.source, label);
    }
    return tensors;
  } catch (const DamagedWeights& damage) {
    throw label->error(damage);
  } catch (const UnsupportedWeights& refusal) {
    throw label->error(refusal);
  }
}

}  // namespace

WeightFiles find_weight_files(ModelFiles& files) {
  if (const auto name = name_in_config(files)) return files_named_by(files, *name);
  for (const char* name : usual_names) {
    if (files.size_bytes(name)) return files_named_by(files, name);
  }
  refuse_other_formats(files);
  throw Error(
      ErrorCode::unsupported,
      fmt::format("{} has no model.safetensors or pytorch_model.bin, whole or in shards; choose a model "
                  "that has, or save this one with transformers' save_pretrained.",
                  files.id()));
}

TensorMap open_weight_files(ModelFiles& files, const WeightFiles& weights) {
  TensorMap tensors;
  for (const std::string& name : weights.names) {
    TensorMap shard = open_weight_file(files, name);
    tensors.merge(shard);
    // Merging leaves behind what was there already.
    if (shard.empty()) continue;
    throw Error(
        ErrorCode::damaged_file,
        fmt::format("{} has {} both in {} and in an earlier shard; use shards that were saved together.",
                    files.id(), shown_name(shard.begin()->first), name));
  }
  return tensors;
}

void refuse_other_formats(ModelFiles& files) {
  if (files.size_bytes("adapter_config.json")) {
    throw Error(ErrorCode::unsupported,
                fmt::format("{} is only an adapter, which our own engine cannot run; leave the engine at "
                            "auto, or merge it into its base model with peft's merge_and_unload.",
                            files.id()));
  }
  if (holds_gguf(files)) {
    throw Error(ErrorCode::unsupported,
                fmt::format("{0} has its weights only as GGUF; name one of its files, as in {0}{1}.",
                            files.id(), files.revision() ? ":Q4_K_M" : "/model.gguf"));
  }
}

}  // namespace otherwords
