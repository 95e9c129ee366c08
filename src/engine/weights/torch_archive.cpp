#include "engine/weights/torch_archive.h"

#include <algorithm>

#include "engine/weights/state_dict.h"
#include "engine/weights/zip_directory.h"

namespace otherwords {
namespace {

// A tensor takes about 150 bytes of the pickle.
constexpr std::uint64_t most_pickle_bytes = 32'000'000;

// At most `most_bytes` of it. Like PyTorch, this ignores the checksum, which `torch.save` can leave out.
std::string read_start(const ByteSource& source, const ZipEntry& entry, std::uint64_t most_bytes) {
  std::string bytes(std::min(entry.size_bytes, most_bytes), '\0');
  source.read(entry.offset_bytes, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

void require_zip(const ByteSource& source) {
  constexpr std::string_view zip_signature = "PK\x03\x04";
  // The older format starts with a pickle of this number.
  constexpr std::string_view older_signature = "\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";
  const std::string start = read_start(source, {0, source.size_bytes()}, 32);
  if (start.starts_with(zip_signature)) return;
  if (start.find(older_signature) != std::string::npos)
    throw UnsupportedWeights("is in the format of PyTorch before 1.6, which is not read");
  throw DamagedWeights(zip_signature.starts_with(start) ? "it is cut short"
                                                        : "it is not in PyTorch's format");
}

std::endian byte_order_from(const ByteSource& source, const std::optional<ZipEntry>& record) {
  const std::string order = record ? read_start(source, *record, 16) : "little";
  if (order != "little" && order != "big") throw DamagedWeights("its byte order is neither little nor big");
  return order == "big" ? std::endian::big : std::endian::little;
}

}  // namespace

TensorMap read_torch_archive(const std::shared_ptr<const ByteSource>& source) {
  require_zip(*source);
  ZipDirectory zip(*source);
  // All entries are in one folder, named after the file as it was first saved.
  const std::string first_name = zip.first_name();
  const std::string folder = first_name.substr(0, first_name.find('/')) + '/';

  const std::optional<ZipEntry> pickle = zip.find(folder + "data.pkl");
  if (!pickle) throw DamagedWeights("it is a zip archive without PyTorch's data.pkl");
  if (pickle->size_bytes > most_pickle_bytes) throw UnsupportedWeights("has a pickle of over 32 MB");

  const auto find_storage = [&](const std::string& key) -> std::optional<Storage> {
    const std::optional<ZipEntry> entry = zip.find(folder + "data/" + key);
    if (!entry) return std::nullopt;
    return Storage{source, entry->offset_bytes, entry->size_bytes};
  };
  return read_state_dict(
      read_start(*source, *pickle, most_pickle_bytes),
      {.find = find_storage, .byte_order = byte_order_from(*source, zip.find(folder + "byteorder"))});
}

}  // namespace otherwords
