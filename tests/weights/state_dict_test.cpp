#include "engine/weights/state_dict.h"

#include <limits>

#include "support/memory_source.h"
#include "weights/tensor_values.h"

namespace otherwords {
namespace {

using Numbers = std::vector<std::int64_t>;

constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();

// Pickles are written out here, since PyTorch would not write most of them.
std::string number(std::int64_t value) {
  return "\x8a\x08" + std::string(reinterpret_cast<const char*>(&value), sizeof value);
}

std::string text(const std::string& value) {
  const std::uint32_t size = value.size();
  return "X" + std::string(reinterpret_cast<const char*>(&size), sizeof size) + value;
}

std::string tuple(const Numbers& values) {
  std::string pickle = "(";
  for (const std::int64_t value : values) pickle += number(value);
  return pickle + "t";
}

std::string repeated(const std::string& part, int count) {
  std::string whole;
  while (count-- > 0) whole += part;
  return whole;
}

struct View {
  std::int64_t offset = 0;
  Numbers shape = {2, 3};
  Numbers strides = {3, 1};
  std::int64_t storage_elements = 6;
};

std::string tensor(const View& view) {
  return "ctorch._utils\n_rebuild_tensor_v2\n((" + text("storage") + "ctorch\nFloatStorage\n" + text("0") +
         text("cuda:0") + number(view.storage_elements) + "tQ" + number(view.offset) + tuple(view.shape) +
         tuple(view.strides) + "\x89}tR";
}

std::string dict_with(const View& view) { return "}" + text("a") + tensor(view) + "s"; }

// The one storage holds six floats.
auto reading(const std::string& pickle) {
  return [pickle] {
    Storage storage{std::make_shared<MemorySource>(std::string(24, '\0')), 0, 24};
    return read_state_dict(pickle, {.find = [&](const std::string&) { return storage; }});
  };
}

TEST(StateDict, AcceptsViewsUpToTheEndOfTheStorage) {
  EXPECT_EQ(reading(dict_with({}) + ".")().at("a").offset_bytes, 0);
  EXPECT_EQ(reading(dict_with({5, {1}, {largest}}) + ".")().at("a").offset_bytes, 20);
  EXPECT_THAT(values_of(reading(dict_with({99, {0, 3}}) + ".")().at("a")), testing::IsEmpty());
}

TEST(StateDict, RefusesImpossibleViews) {
  for (const auto& [view, cause] : std::vector<std::pair<View, std::string>>{
           {{.offset = 1}, "outside its storage"},
           {{.offset = largest}, "outside its storage"},
           {{.offset = 6, .shape = {}, .strides = {}}, "outside its storage"},
           {{.shape = {3, 3}}, "outside its storage"},
           {{.strides = {4, 1}}, "outside its storage"},
           {{.storage_elements = 5}, "outside its storage"},
           {{.storage_elements = 7}, "cut short"},
           {{.storage_elements = largest}, "cut short"},
           {{.strides = {largest, largest}}, "impossible strides"},
           {{.shape = {largest, 3}, .strides = {0, 0}}, "impossible shape"},
           {{.strides = {1, 1}}, "overlaps itself"},
           {{.offset = -1}, "wrongly"},
           {{.shape = {-2, 3}}, "wrongly"},
           {{.offset = 3, .strides = {-3, 1}}, "wrongly"},
           {{.strides = {1}}, "wrongly"},
           {{.shape = Numbers(17, 1), .strides = Numbers(17, 1)}, "wrongly"},
       }) {
    EXPECT_THAT(reading(dict_with(view) + "."), throws_with<DamagedWeights>(cause));
  }
}

TEST(StateDict, RefusesARepeatedOrEndlessName) {
  EXPECT_THAT(reading(dict_with({}) + text("a") + tensor({}) + "s."), throws_with<DamagedWeights>("a twice"));
  EXPECT_THROW(reading("}" + text(std::string(2000, 'a')) + tensor({}) + "s.")(), DamagedWeights);
}

TEST(StateDict, RefusesAPickleCutAnywhere) {
  const std::string pickle = dict_with({}) + ".";
  for (std::size_t size = 0; size < pickle.size(); ++size)
    EXPECT_THAT(reading(pickle.substr(0, size)), throws_with<DamagedWeights>("cut short")) << size;
}

TEST(StateDict, RefusesOtherGlobalsByNameEvenIfUnused) {
  for (const auto& [pickle, name] : std::map<std::string, std::string>{
           {"cos\nsystem\n", "os.system"},
           {"(ios\nsystem\n", "os.system"},
           {text("subprocess") + text("run") + "\x93", "subprocess.run"},
           {"ctorch\nload\n", "torch.load"},
           {"ctorch\n\n", "torch.,"},
           {"ctorch.storage\n_load_from_bytes\n", "torch.storage._load_from_bytes"},
           {"c\x1b[2J\n\xff\n", "?[2J.?"},
           {"\x8f", "builtins.set"},
       }) {
    EXPECT_THAT(reading(pickle + dict_with({}) + "."), throws_with<UnsupportedWeights>("refers to " + name));
  }
}

TEST(StateDict, RefusesMalformedPickles) {
  for (const char* pickle : {".", "t.", "h\x01.", "q\x01.", "N(\x85.", "}(Nu.", "]NNs.", "N)R.", "N}b.",
                             "NN\x93.", "ccollections\nOrderedDict\nN\x85R."}) {
    EXPECT_THAT(reading(pickle), throws_with<DamagedWeights>("malformed")) << pickle;
  }
  EXPECT_THAT(reading("\x82\x01."), throws_with<DamagedWeights>("opcode 0x82"));
}

TEST(StateDict, SurvivesDepthCyclesAndDoubling) {
  const std::string deep = ")" + repeated("\x85", 300'000);
  const std::string cycle =
      "]q\x01h\x01"
      "a";
  const std::string doubling = ")" + repeated("q\x01h\x01\x86", 200);
  for (const std::string& value : {deep, cycle, doubling})
    EXPECT_EQ(reading(dict_with({}) + text("b") + value + "s.")().size(), 1);
  EXPECT_THAT(reading(repeated("(", 1'000'001)), throws_with<UnsupportedWeights>("opcodes"));
}

}  // namespace
}  // namespace otherwords
