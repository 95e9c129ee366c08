#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "engine/weights/tensor.h"

namespace otherwords {

// A file that make_fixtures.py wrote.
inline std::string fixture_bytes(const std::string& name) {
  std::ifstream file(std::filesystem::path(WEIGHT_FIXTURES) / name, std::ios::binary);
  EXPECT_TRUE(file) << name;
  return {std::istreambuf_iterator<char>(file), {}};
}

inline std::vector<float> values_of(const Tensor& tensor) {
  const std::size_t size = element_bytes(tensor.type.value());
  std::vector<std::byte> bytes(tensor_bytes(tensor.shape, size));
  tensor.source->read(tensor.offset_bytes, bytes);
  std::vector<float> values;
  for (std::size_t at = 0; at < bytes.size(); at += size) values.push_back(widen(*tensor.type, &bytes[at]));
  return values;
}

template <typename Exception>
auto throws_with(const std::string& message_part) {
  return testing::ThrowsMessage<Exception>(testing::HasSubstr(message_part));
}

}  // namespace otherwords
