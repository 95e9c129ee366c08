// As in `transformers` 5, every class but the generic one keeps only the vocabulary, the merges and the added
// tokens of tokenizer.json, and builds its own steps. To add a class, write its function and its row here.
// tests/hub/record_tokenizers.py records what the tests expect.
#include "hub/tokenizer_classes.h"

#include <fmt/core.h>

#include <map>

#include "hub/json_file.h"
#include "hub/names.h"

namespace otherwords::hub {
namespace {

using nlohmann::json;

constexpr const char* end_of_text = "<|endoftext|>";
constexpr const char* generic_class = "TokenizersBackend";

bool flag(const json& settings, const char* name, bool fallback) {
  const json value = settings.value(name, json());
  return value.is_null() ? fallback : value.get<bool>();
}

json byte_level(const json& settings, bool splits_words = true) {
  return {{"type", "ByteLevel"},
          {"add_prefix_space", flag(settings, "add_prefix_space", false)},
          {"trim_offsets", false},
          {"use_regex", splits_words}};
}

json metaspace(const char* prepend_scheme, bool splits_words) {
  return {{"type", "Metaspace"},
          {"replacement", "▁"},
          {"prepend_scheme", prepend_scheme},
          {"split", splits_words}};
}

json in_turn(const json& first, const json& second) {
  return {{"type", "Sequence"}, {"pretokenizers", json::array({first, second})}};
}

Pipeline gpt2(const json& settings) {
  return {.pre_tokenizer = byte_level(settings),
          .decoder = byte_level(settings),
          .default_tokens = {{"bos_token", end_of_text},
                             {"eos_token", end_of_text},
                             {"unk_token", end_of_text},
                             {"pad_token", nullptr}}};
}

Pipeline gpt_neox(const json& settings) {
  Pipeline pipeline = gpt2(settings);
  pipeline.normalizer = {{"type", "NFC"}};
  pipeline.frame = Frame::flags;
  pipeline.default_tokens["pad_token"] = "<|padding|>";
  return pipeline;
}

Pipeline qwen2(const json& settings) {
  const char* words =
      R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
  const json split{
      {"type", "Split"}, {"pattern", {{"Regex", words}}}, {"behavior", "Isolated"}, {"invert", false}};
  return {
      .normalizer = {{"type", "NFC"}},
      .pre_tokenizer = in_turn(split, byte_level(settings, /*splits_words=*/false)),
      .decoder = byte_level(settings),
      .default_tokens = {{"eos_token", end_of_text}, {"unk_token", end_of_text}, {"pad_token", end_of_text}},
      .resets_token_flags = true};
}

Pipeline llama(const json& settings) {
  const char* scheme = flag(settings, "legacy", false) ? "always" : "first";
  if (!flag(settings, "add_prefix_space", true)) scheme = "never";
  const json spaces = metaspace(scheme, /*splits_words=*/false);
  return {.algorithm = Algorithm::bpe_with_byte_fallback,
          .pre_tokenizer = spaces,
          .decoder = {{"type", "Sequence"}, {"decoders", json::array({spaces, {{"type", "ByteFallback"}}})}},
          .default_tokens = {{"bos_token", "<s>"}, {"eos_token", "</s>"}, {"unk_token", "<unk>"}}};
}

Pipeline gemma(const json& /*settings*/) {
  const auto replace = [](const char* from, const char* to) {
    return json{{"type", "Replace"}, {"pattern", {{"String", from}}}, {"content", to}};
  };
  return {.algorithm = Algorithm::bpe_with_byte_fallback,
          .normalizer = replace(" ", "▁"),
          .pre_tokenizer = {{"type", "Split"},
                            {"pattern", {{"String", " "}}},
                            {"behavior", "MergedWithPrevious"},
                            {"invert", false}},
          .decoder = {{"type", "Sequence"},
                      {"decoders", json::array({replace("▁", " "), {{"type", "ByteFallback"}}})}},
          .default_tokens = {{"bos_token", "<bos>"},
                             {"eos_token", "<eos>"},
                             {"unk_token", "<unk>"},
                             {"pad_token", "<pad>"},
                             {"mask_token", "<mask>"}}};
}

Pipeline bert(const json& settings) {
  const bool lowercase = flag(settings, "do_lower_case", true);
  return {.algorithm = Algorithm::word_piece,
          .normalizer = {{"type", "BertNormalizer"},
                         {"clean_text", true},
                         {"handle_chinese_chars", flag(settings, "tokenize_chinese_chars", true)},
                         {"strip_accents", flag(settings, "strip_accents", lowercase)},
                         {"lowercase", lowercase}},
          .pre_tokenizer = {{"type", "BertPreTokenizer"}},
          .decoder = {{"type", "WordPiece"}, {"prefix", "##"}},
          .frame = Frame::cls_and_sep,
          .default_tokens = {{"unk_token", "[UNK]"},
                             {"sep_token", "[SEP]"},
                             {"pad_token", "[PAD]"},
                             {"cls_token", "[CLS]"},
                             {"mask_token", "[MASK]"}}};
}

json roberta_tokens() {
  return {{"bos_token", "<s>"},   {"eos_token", "</s>"}, {"unk_token", "<unk>"},  {"sep_token", "</s>"},
          {"pad_token", "<pad>"}, {"cls_token", "<s>"},  {"mask_token", "<mask>"}};
}

Pipeline roberta(const json& settings) {
  Pipeline pipeline = gpt2(settings);
  pipeline.frame = Frame::cls_and_sep;
  pipeline.default_tokens = roberta_tokens();
  return pipeline;
}

Pipeline xlm_roberta(const json& settings) {
  // Unlike Llama's class, this one reads a null as false.
  const bool adds_space = flag(settings, "add_prefix_space", !settings.contains("add_prefix_space"));
  const json spaces = metaspace(adds_space ? "always" : "never", /*splits_words=*/true);
  return {.algorithm = Algorithm::unigram,
          .pre_tokenizer = in_turn({{"type", "WhitespaceSplit"}}, spaces),
          .decoder = spaces,
          .frame = Frame::bos_and_eos,
          .default_tokens = roberta_tokens(),
          .keeps_character_map = true};
}

// By name, less any `Fast`. Null stands for the generic class.
const std::map<std::string, Pipeline (*)(const json&)>& classes() {
  static const std::map<std::string, Pipeline (*)(const json&)> table{
      {"BertTokenizer", bert},       {"BloomTokenizer", nullptr},      {"DistilBertTokenizer", bert},
      {"GemmaTokenizer", gemma},     {"GPT2Tokenizer", gpt2},          {"GPTNeoXTokenizer", gpt_neox},
      {"LlamaTokenizer", llama},     {"PreTrainedTokenizer", nullptr}, {"Qwen2Tokenizer", qwen2},
      {"RobertaTokenizer", roberta}, {generic_class, nullptr},         {"XLMRobertaTokenizer", xlm_roberta},
  };
  return table;
}

struct UsualClass {
  const char* name = generic_class;
  bool overrides_files = false;
};

UsualClass usual_class(const std::string& model_type) {
  static const std::map<std::string, UsualClass> table{
      {"bert", {"BertTokenizer"}},
      {"distilbert", {"BertTokenizer"}},
      {"gemma2", {"GemmaTokenizer"}},
      {"gemma3_text", {"GemmaTokenizer"}},
      {"gpt2", {"GPT2Tokenizer"}},
      {"gpt_neo", {"GPT2Tokenizer"}},
      {"olmo2", {.name = generic_class, .overrides_files = true}},
      {"opt", {"GPT2Tokenizer"}},
      {"phi3", {.name = generic_class, .overrides_files = true}},
      {"gpt_neox", {"GPTNeoXTokenizer"}},
      {"mistral", {.name = generic_class, .overrides_files = true}},
      {"qwen2", {.name = "Qwen2Tokenizer", .overrides_files = true}},
      {"qwen3", {"Qwen2Tokenizer"}},
      {"roberta", {"RobertaTokenizer"}},
      {"xlm-roberta", {"XLMRobertaTokenizer"}},
  };
  const auto found = table.find(model_type);
  return found == table.end() ? UsualClass() : found->second;
}

// Empty unless it is a string.
std::string text_of(const json& object, const char* key) {
  const json value = object.value(key, json());
  return value.is_string() ? value.get<std::string>() : "";
}

std::string class_name(const json& model, const json& settings) {
  const UsualClass usual = usual_class(text_of(model, "model_type"));
  const json auto_map = settings.value("auto_map", json());
  if (usual.overrides_files && !auto_map.is_array() && !auto_map.contains("AutoTokenizer")) return usual.name;
  std::string name = text_of(settings, "tokenizer_class");
  if (name.empty()) name = text_of(model, "tokenizer_class");
  if (name.ends_with("Fast")) name.resize(name.size() - 4);
  return name.empty() ? usual.name : name;
}

// Whether `transformers` then replaces the file's pattern depends on how the model was fetched.
void refuse_regex_fix(const std::string& id, const json& model, const json& settings) {
  if (flag(settings, "fix_mistral_regex", false) && text_of(model, "model_type") == "mistral" &&
      text_of(model, "transformers_version") < "5") {
    throw Error(ErrorCode::unsupported,
                fmt::format("The tokenizer of '{}' sets fix_mistral_regex, which is not supported; save the "
                            "model again with transformers 5 and use that folder.",
                            id));
  }
}

}  // namespace

std::optional<Pipeline> class_pipeline(ModelFiles& files, const json& settings) {
  const json model = read_json_object(files, "config.json");
  refuse_regex_fix(files.id(), model, settings);
  const std::string name = class_name(model, settings);
  const auto found = classes().find(name);
  if (found == classes().end()) {
    std::string known;
    for (const auto& entry : classes()) known += (known.empty() ? "" : ", ") + entry.first;
    throw Error(ErrorCode::unsupported,
                fmt::format("The tokenizer class {} of '{}' is not supported; choose a model with one of {}.",
                            excerpt(name), files.id(), known));
  }
  return found->second != nullptr ? std::optional(found->second(settings)) : std::nullopt;
}

}  // namespace otherwords::hub
