#include "recorded_tokenizers.h"

#include "hub/load_tokenizer.h"

namespace otherwords::hub {

using nlohmann::json;

const json& recorded() {
  static const json cases = json::parse(read_file(TOKENIZER_CASES));
  return cases;
}

std::vector<std::string> recorded_names(const std::string& section) {
  std::vector<std::string> names;
  for (const auto& entry : recorded().at(section).items()) names.push_back(entry.key());
  return names;
}

void expect_texts_as_recorded(const Tokenizer& tokenizer, const json& expected) {
  const auto id_or_null = [](std::optional<TokenId> id) { return id ? json(*id) : json(); };
  EXPECT_EQ(id_or_null(tokenizer.specials().bos), expected.at("bos"));
  EXPECT_EQ(id_or_null(tokenizer.specials().eos), expected.at("eos"));
  EXPECT_EQ(id_or_null(tokenizer.specials().mask), expected.at("mask"));
  EXPECT_EQ(tokenizer.specials().before_text, expected.at("before_text").get<Ids>());
  EXPECT_EQ(tokenizer.specials().after_text, expected.at("after_text").get<Ids>());
  for (const TypedSpecials specials : {TypedSpecials::as_text, TypedSpecials::as_tokens}) {
    const json& lists = expected.at(specials == TypedSpecials::as_text ? "as_text" : "as_tokens");
    for (std::size_t i = 0; i < recorded().at("texts").size(); ++i) {
      const std::string text = recorded().at("texts").at(i);
      EXPECT_EQ(tokenizer.encode(text, specials), lists.at(i).get<Ids>()) << text;
      EXPECT_EQ(tokenizer.encode_with_spans(text, specials).ids, lists.at(i).get<Ids>()) << text;
    }
  }
  const EncodedText located =
      tokenizer.encode_with_spans(recorded().at("span_text").get<std::string>(), TypedSpecials::as_tokens);
  EXPECT_EQ(json(located.byte_spans).dump(), expected.at("byte_spans").dump());
  EXPECT_EQ(located.word_indices, expected.at("word_indices").get<std::vector<int>>());
}

void expect_chats_as_recorded(const Tokenizer& tokenizer, const json& expected) {
  for (const TypedSpecials specials : {TypedSpecials::as_text, TypedSpecials::as_tokens}) {
    const char* key = specials == TypedSpecials::as_text ? "chat_as_text" : "chat_as_tokens";
    for (std::size_t i = 0; i < recorded().at("prompts").size(); ++i) {
      const json& texts = recorded().at("prompts").at(i);
      ChatPrompt prompt{.user = texts.at("user"), .prefill = texts.value("prefill", "")};
      if (texts.contains("system")) prompt.system = texts.at("system").get<std::string>();
      const auto encode = [&] { return tokenizer.encode_chat(prompt, specials); };
      if (const json& ids = expected.at(key).at(i); ids.is_null()) {
        EXPECT_TRUE(fails_with(encode, ErrorCode::bad_request,
                               {"(There is no system role)", "move the system text"}));
      } else {
        EXPECT_EQ(encode(), ids.get<Ids>()) << key << ' ' << texts.dump();
      }
    }
  }
}

void TinyTokenizer::write_case(const std::string& name, const json& changes) {
  const json& setup = recorded().at(recorded().at("cases").contains(name) ? "cases" : "chat_cases").at(name);
  for (const auto& file : setup.at("files").items()) {
    write_file(home / file.key(),
               file.value().is_string() ? file.value().get<std::string>() : file.value().dump());
  }
  if (setup.at("tokenizer").is_null()) return;
  json tokenizer = recorded().at("tokenizers").at(setup.at("tokenizer"));
  tokenizer.merge_patch(changes);
  write_file(home / "tokenizer.json", tokenizer.dump());
}

std::unique_ptr<Tokenizer> TinyTokenizer::load() { return load_tokenizer(*open_model_files(home, {}, {})); }

std::unique_ptr<Tokenizer> TinyTokenizer::load_case(const std::string& name) {
  write_case(name);
  return load();
}

}  // namespace otherwords::hub
