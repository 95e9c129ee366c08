#include "engine/weights/safetensors.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace otherwords {
namespace {

using Json = nlohmann::json;

constexpr std::uint64_t length_bytes = 8;
constexpr std::uint64_t most_header_bytes = 100'000'000;  // The format's own limit.

std::optional<ElementType> element_type_named(const std::string& name) {
  if (name == "F32") return ElementType::float32;
  if (name == "F16") return ElementType::float16;
  if (name == "BF16") return ElementType::bfloat16;
  return std::nullopt;
}

// Nothing for a type that is narrower than a byte, or newer than this list.
std::optional<std::uint64_t> element_size_named(const std::string& name) {
  if (name == "F64" || name == "I64" || name == "U64" || name == "C64") return 8;
  if (name == "F32" || name == "I32" || name == "U32") return 4;
  if (name == "F16" || name == "BF16" || name == "I16" || name == "U16") return 2;
  if (name == "BOOL" || name == "I8" || name == "U8" || name.starts_with("F8_")) return 1;
  return std::nullopt;
}

std::vector<std::uint64_t> whole_numbers(const Json& entry, const char* key) {
  const auto list = entry.find(key);
  if (list == entry.end() || !list->is_array() ||
      !std::ranges::all_of(*list, [](const Json& item) { return item.is_number_unsigned(); })) {
    throw DamagedWeights(fmt::format("a tensor's {} is not a list of whole numbers", key));
  }
  return list->get<std::vector<std::uint64_t>>();
}

std::string read_header(const ByteSource& source) {
  std::uint64_t header_bytes = 0;
  if (source.size_bytes() < length_bytes) throw DamagedWeights("it is cut short");
  source.read(0, std::as_writable_bytes(std::span(&header_bytes, 1)));
  if (header_bytes > most_header_bytes) throw DamagedWeights("it is not in the safetensors format");
  if (header_bytes > source.size_bytes() - length_bytes) throw DamagedWeights("it is cut short");
  std::string header(header_bytes, '\0');
  source.read(length_bytes, std::as_writable_bytes(std::span(header)));
  return header;
}

}  // namespace

TensorMap read_safetensors(const std::shared_ptr<const ByteSource>& source) {
  const std::string text = read_header(*source);
  const Json header = Json::parse(text, nullptr, false);
  if (!header.is_object()) throw DamagedWeights("its header is not a JSON object");
  const std::uint64_t data_start = length_bytes + text.size();

  TensorMap tensors;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> extents;
  for (const auto& [name, entry] : header.get_ref<const Json::object_t&>()) {
    if (name == "__metadata__") continue;
    const auto type_name = entry.find("dtype");
    if (type_name == entry.end() || !type_name->is_string()) throw DamagedWeights("a tensor has no type");
    const std::vector<std::uint64_t> offsets = whole_numbers(entry, "data_offsets");
    if (offsets.size() != 2 || offsets[0] > offsets[1])
      throw DamagedWeights("a tensor has impossible offsets");
    if (offsets[1] > source->size_bytes() - data_start) throw DamagedWeights("it is cut short");

    Tensor tensor{.type = element_type_named(*type_name),
                  .type_name = shown_name(type_name->get_ref<const std::string&>()),
                  .shape = whole_numbers(entry, "shape"),
                  .source = source,
                  .offset_bytes = data_start + offsets[0]};
    const auto element_size = element_size_named(tensor.type_name);
    if (element_size && tensor_bytes(tensor.shape, *element_size) != offsets[1] - offsets[0]) {
      throw DamagedWeights(fmt::format("the size of {} does not fit its shape", shown_name(name)));
    }
    extents.emplace_back(offsets[0], offsets[1]);
    tensors.emplace(name, std::move(tensor));
  }

  std::ranges::sort(extents);
  const auto overlap = [](const auto& earlier, const auto& later) { return earlier.second > later.first; };
  if (std::ranges::adjacent_find(extents, overlap) != extents.end())
    throw DamagedWeights("two tensors overlap");
  return tensors;
}

}  // namespace otherwords
