#include "engine/weights/weight_files.h"

#include <cstdlib>
#include <set>

#include "engine/weights/safetensors.h"
#include "support/memory_source.h"
#include "weights/tensor_values.h"

namespace otherwords {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

// Notes which files would have been downloaded.
class WatchedFiles final : public ModelFiles {
 public:
  explicit WatchedFiles(const fs::path& folder) : files_(open_model_files(folder, {.offline = true}, {})) {}

  [[nodiscard]] const std::string& id() const override { return files_->id(); }
  [[nodiscard]] std::optional<std::string> revision() const override { return std::nullopt; }
  std::optional<std::uint64_t> size_bytes(const std::string& name) override {
    return files_->size_bytes(name);
  }
  std::optional<fs::path> find(const std::string& name) override {
    auto path = files_->find(name);
    if (path) fetched.insert(name);
    return path;
  }

  std::set<std::string> fetched;

 private:
  std::unique_ptr<ModelFiles> files_;
};

fs::path make_folder() {
  std::string pattern = fs::temp_directory_path() / "otherwords-weights-XXXXXX";
  return mkdtemp(pattern.data());
}

class WeightFolder : public testing::Test {
 protected:
  void TearDown() override { fs::remove_all(folder); }

  void write(const std::string& name, const std::string& bytes) const {
    std::ofstream(folder / name, std::ios::binary) << bytes;
  }

  void write_index(const std::string& name, const std::string& first, const std::string& second) const {
    write(name + ".index.json",
          R"({"weight_map":{"a":")" + first + R"(","b":")" + second + R"(","c":")" + first + R"("}})");
  }

  TensorMap open() { return open_weight_files(files, find_weight_files(files)); }

  void expect_refusal(ErrorCode code, const std::string& message_part) {
    EXPECT_THAT([this] { open(); }, testing::Throws<Error>(testing::AllOf(
                                        testing::Property(&Error::code, code),
                                        testing::Property(&Error::what, testing::HasSubstr(message_part)))));
  }

  fs::path folder = make_folder();
  WatchedFiles files{folder};
};

TEST_F(WeightFolder, PrefersFilesAsTransformersDoes) {
  for (const char* name : {"1.bin", "2.bin", "1.safetensors", "2.safetensors", "own.safetensors"})
    write(name, "");
  write_index("pytorch_model.bin", "2.bin", "1.bin");
  EXPECT_THAT(find_weight_files(files).names, ElementsAre("1.bin", "2.bin"));
  write("pytorch_model.bin", "");
  EXPECT_THAT(find_weight_files(files).names, ElementsAre("pytorch_model.bin"));
  write_index("model.safetensors", "1.safetensors", "2.safetensors");
  EXPECT_THAT(find_weight_files(files).names, ElementsAre("1.safetensors", "2.safetensors"));
  write("model.safetensors", "");
  EXPECT_THAT(find_weight_files(files).names, ElementsAre("model.safetensors"));
  write("config.json", R"({"transformers_weights":"own.safetensors"})");
  EXPECT_THAT(find_weight_files(files).names, ElementsAre("own.safetensors"));
  write("config.json", R"({"transformers_weights":"1.bin"})");
  expect_refusal(ErrorCode::damaged_file, "transformers_weights");
}

TEST_F(WeightFolder, SizesShardsBeforeFetchingOnlyThem) {
  const std::string first = fixture_bytes("matrix.safetensors");
  const std::string second = fixture_bytes("types.safetensors");
  write("1.safetensors", first);
  write("2.safetensors", second);
  write_index("model.safetensors", "1.safetensors", "2.safetensors");
  write("pytorch_model.bin", "unused");

  const WeightFiles weights = find_weight_files(files);
  EXPECT_EQ(weights.size_bytes, first.size() + second.size());
  EXPECT_THAT(files.fetched, ElementsAre("model.safetensors.index.json"));
  const TensorMap tensors = open_weight_files(files, weights);
  EXPECT_THAT(files.fetched, ElementsAre("1.safetensors", "2.safetensors", "model.safetensors.index.json"));
  EXPECT_EQ(values_of(tensors.at("matrix")).back(), 23);
  EXPECT_THAT(values_of(tensors.at("bfloat16")), ElementsAre(1.5, -2, 0.25, 3));
}

TEST_F(WeightFolder, NeedsEachShardAndEachTensorOnce) {
  write_index("pytorch_model.bin", "1.bin", "2.bin");
  write("1.bin", fixture_bytes("module.bin"));
  expect_refusal(ErrorCode::not_found, "has no 2.bin");
  write("2.bin", fixture_bytes("module.bin"));
  expect_refusal(ErrorCode::damaged_file, "has bias both in 2.bin and in an earlier shard");
  write("2.bin", fixture_bytes("views.bin"));
  EXPECT_EQ(open().size(), 12);
}

TEST_F(WeightFolder, RefusesADamagedIndex) {
  for (const char* index : {"", "[]", "{}", R"({"weight_map":{}})", R"({"weight_map":["1.bin"]})",
                            R"({"weight_map":{"a":1}})", R"({"weight_map":{"a":"1.b)"}) {
    write("model.safetensors.index.json", index);
    expect_refusal(ErrorCode::damaged_file, "model.safetensors.index.json of");
  }
  for (const std::string name : {"../1.bin", "/1.bin", "", "config.json"}) {
    write_index("model.safetensors", name, name);
    expect_refusal(ErrorCode::damaged_file, "'" + name + "' is not a weight file within the model");
  }
}

TEST_F(WeightFolder, SaysWhatStandsInPlaceOfWeights) {
  expect_refusal(ErrorCode::unsupported, "has no model.safetensors or pytorch_model.bin");
  write("tiny-q4.gguf", "GGUF");
  expect_refusal(ErrorCode::unsupported, "only as GGUF");
  write("adapter_config.json", "{}");
  expect_refusal(ErrorCode::unsupported, "only an adapter");
  write("pytorch_model.bin", fixture_bytes("older_format.bin"));
  expect_refusal(ErrorCode::unsupported, "before 1.6, which is not read; use a copy in safetensors");
  for (const std::string name : {"pytorch_model.bin", "model.safetensors"}) {
    write(name, "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 5\n");
    expect_refusal(ErrorCode::damaged_file, name + " of " + folder.string() + " is a Git LFS pointer");
  }
}

TEST_F(WeightFolder, GivesTiedTensorsOnePlace) {
  write("pytorch_model.bin", fixture_bytes("views.bin"));
  const TensorMap tensors = open();
  EXPECT_EQ(tensors.at("tied").source, tensors.at("matrix").source);
  EXPECT_EQ(tensors.at("tied").offset_bytes, tensors.at("matrix").offset_bytes);
}

TEST_F(WeightFolder, NamesAFileThatFailsAfterItWasOpened) {
  write("pytorch_model.bin", fixture_bytes("views.bin"));
  const TensorMap tensors = open();
  fs::resize_file(folder / "pytorch_model.bin", 10);
  for (const char* name : {"matrix", "transposed"}) {
    EXPECT_THAT(
        [&] { values_of(tensors.at(name)); },
        throws_with<Error>("pytorch_model.bin of " + folder.string() + " is damaged (it is cut short)"));
  }
}

TEST(Safetensors, ChecksTheSizeOfTypesThatItOnlyLists) {
  std::string bytes = fixture_bytes("types.safetensors");
  bytes.replace(bytes.find("I64"), 3, "I32");
  EXPECT_THAT([&] { return read_safetensors(std::make_shared<MemorySource>(bytes)); },
              throws_with<DamagedWeights>("the size of int64"));
}

}  // namespace
}  // namespace otherwords
