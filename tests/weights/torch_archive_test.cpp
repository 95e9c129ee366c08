#include "engine/weights/torch_archive.h"

#include <nlohmann/json.hpp>

#include "support/memory_source.h"
#include "weights/tensor_values.h"

namespace otherwords {
namespace {

using testing::ElementsAre;
using testing::Key;

TensorMap read(const std::string& bytes) { return read_torch_archive(std::make_shared<MemorySource>(bytes)); }

auto reading_archive(const std::string& bytes) {
  return [bytes] { return read(bytes); };
}

// With every `old` replaced.
std::string edited(const std::string& fixture, const std::string& old, const std::string& replacement) {
  std::string bytes = fixture_bytes(fixture);
  EXPECT_NE(bytes.find(old), std::string::npos);
  for (auto at = bytes.find(old); at != std::string::npos; at = bytes.find(old, at + 1))
    bytes.replace(at, old.size(), replacement);
  return bytes;
}

TEST(TorchArchive, ReadsViewsOfOneStorageAsTorchDoes) {
  const auto expected = nlohmann::json::parse(fixture_bytes("views.json"));
  for (const char* file : {"views.bin", "views_protocol_4.bin", "views_zip64.bin"}) {
    const TensorMap tensors = read(fixture_bytes(file));
    ASSERT_EQ(tensors.size(), expected.size()) << file;
    for (const auto& [name, tensor] : tensors) {
      EXPECT_EQ(nlohmann::json(tensor.shape), expected.at(name)["shape"]) << file << ' ' << name;
      EXPECT_EQ(nlohmann::json(values_of(tensor)), expected.at(name)["values"]) << file << ' ' << name;
    }
  }
}

TEST(TorchArchive, LeavesContiguousTensorsInTheFile) {
  const auto file = std::make_shared<MemorySource>(fixture_bytes("views.bin"));
  const TensorMap tensors = read_torch_archive(file);
  for (const char* name : {"matrix", "tied", "offset", "scalar"}) EXPECT_EQ(tensors.at(name).source, file);
}

TEST(TorchArchive, ReadsThreeTypesAndListsTheRest) {
  const TensorMap tensors = read(fixture_bytes("types.bin"));
  ASSERT_EQ(tensors.size(), 7);
  for (const auto& [name, tensor] : tensors) EXPECT_EQ(tensor.type_name, name);
  EXPECT_THAT(values_of(tensors.at("float32")), ElementsAre(1.5, -2, 0.25, 3));
  EXPECT_THAT(values_of(tensors.at("bfloat16")), ElementsAre(1.5, -2, 0.25, 3));
  EXPECT_THAT(values_of(tensors.at("float16")), ElementsAre(1.5, 0.25, -2, 3));
  for (const char* name : {"bool", "uint8", "int64", "float8_e5m2"}) EXPECT_FALSE(tensors.at(name).type);
  EXPECT_THAT(tensors.at("int64").shape, ElementsAre(1, 3));
}

TEST(TorchArchive, ReadsParametersAndPassesOverOtherEntries) {
  const TensorMap tensors = read(fixture_bytes("module.bin"));
  ASSERT_THAT(tensors, ElementsAre(Key("bias"), Key("weight")));
  EXPECT_THAT(values_of(tensors.at("weight")), ElementsAre(1, 2));
  EXPECT_THAT(values_of(tensors.at("bias")), ElementsAre(3));
}

TEST(TorchArchive, FollowsTheByteOrderRecord) {
  const TensorMap big = read(fixture_bytes("big_endian.bin"));
  EXPECT_THAT(values_of(big.at("plain")), ElementsAre(1.5, -2, 0.25, 3));
  EXPECT_THAT(values_of(big.at("transposed")), ElementsAre(1.5, 0.25, -2, 3));
  const TensorMap unmarked = read(edited("views.bin", "byteorder", "otherfile"));
  EXPECT_THAT(values_of(unmarked.at("scalar")), ElementsAre(7));
  EXPECT_THAT(reading_archive(edited("views.bin", "little", "middle")),
              throws_with<DamagedWeights>("byte order"));
}

TEST(TorchArchive, SaysWhatItRefuses) {
  for (const auto& [file, cause] : std::map<std::string, std::string>{
           {"names_system.bin", "refers to posix.system"},
           {"names_eval.bin", "refers to builtins.eval"},
           {"whole_module.bin", "refers to torch.nn.modules.linear.Identity"},
           {"older_format.bin", "before 1.6"},
           {"compressed.bin", "compressed"},
           {"nested.bin", "not a state dict"},
           {"negated.bin", "negation"},
       }) {
    EXPECT_THAT(reading_archive(fixture_bytes(file)), throws_with<UnsupportedWeights>(cause)) << file;
  }
}

TEST(TorchArchive, RefusesMissingParts) {
  EXPECT_THAT(reading_archive(edited("views.bin", "data.pkl", "data.txt")),
              throws_with<DamagedWeights>("data.pkl"));
  EXPECT_THAT(reading_archive(edited("views.bin", "data/0", "data/1")),
              throws_with<DamagedWeights>("storage '0'"));
  EXPECT_THAT(reading_archive(fixture_bytes("matrix.safetensors")),
              throws_with<DamagedWeights>("PyTorch's format"));
}

TEST(TorchArchive, RefusesAnEntryThatReachesPastTheFile) {
  // The sizes and the offset in the storage's record of the central directory, which ends with its name.
  for (const std::vector<int>& fields : {std::vector{20}, {24}, {20, 24}, {42}}) {
    std::string bytes = fixture_bytes("views.bin");
    const std::size_t record = bytes.rfind("archive/data/0") - 46;
    for (const int field : fields) bytes[record + field + 2] = 1;
    EXPECT_THAT(reading_archive(bytes), throws_with<DamagedWeights>("archive/data/0 is not where"));
  }
}

TEST(TorchArchive, RefusesAFileCutAnywhere) {
  const std::string bytes = fixture_bytes("views.bin");
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THAT(reading_archive(bytes.substr(0, size)), throws_with<DamagedWeights>("cut short")) << size;
}

}  // namespace
}  // namespace otherwords
