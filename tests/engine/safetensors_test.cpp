#include "engine/weights/safetensors.h"

#include <gmock/gmock.h>

#include "support/memory_source.h"

namespace otherwords {
namespace {

std::string file_with(const std::string& header, std::size_t data_bytes) {
  const std::uint64_t size = header.size();
  return std::string(reinterpret_cast<const char*>(&size), sizeof size) + header +
         std::string(data_bytes, '\0');
}

TensorMap read(const std::string& file) { return read_safetensors(std::make_shared<MemorySource>(file)); }

const std::string good_header = R"({"__metadata__":{"format":"pt"},)"
                                R"("a":{"dtype":"F16","shape":[2,3],"data_offsets":[8,20]},)"
                                R"("b":{"dtype":"I64","shape":[],"data_offsets":[0,8]}})";

TEST(Safetensors, ListsTensorsWhereTheyLie) {
  const TensorMap tensors = read(file_with(good_header, 20));
  ASSERT_EQ(tensors.size(), 2);
  EXPECT_EQ(tensors.at("a").type, ElementType::float16);
  EXPECT_THAT(tensors.at("a").shape, testing::ElementsAre(2, 3));
  EXPECT_EQ(tensors.at("a").offset_bytes, 8 + good_header.size() + 8);
  EXPECT_EQ(tensors.at("b").type, std::nullopt);
}

TEST(Safetensors, RefusesAFileCutAnywhere) {
  const std::string file = file_with(good_header, 20);
  for (std::size_t size = 0; size < file.size(); ++size)
    EXPECT_THROW(read(file.substr(0, size)), DamagedWeights) << size;
}

TEST(Safetensors, RefusesImpossibleHeaders) {
  for (
      const char* header : {
          R"([])",
          R"({"a":3})",
          R"({"a":{"dtype":"F32","shape":[2],"data_offsets":[0,4]}})",
          R"({"a":{"dtype":"F32","shape":[-1],"data_offsets":[0,4]}})",
          R"({"a":{"dtype":"F32","shape":[1],"data_offsets":[8,4]}})",
          R"({"a":{"dtype":"F32","shape":[1],"data_offsets":[0]}})",
          R"({"a":{"dtype":"F32","shape":[4611686018427387905],"data_offsets":[0,4]}})",
          R"({"a":{"dtype":"F32","shape":[1],"data_offsets":[18446744073709551608,18446744073709551612]}})",
          R"({"a":{"dtype":"F32","shape":[2],"data_offsets":[0,8]},"b":{"dtype":"F32","shape":[1],"data_offsets":[4,8]}})",
      }) {
    EXPECT_THROW(read(file_with(header, 16)), DamagedWeights) << header;
  }
}

}  // namespace
}  // namespace otherwords
