#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <future>
#include <nlohmann/json.hpp>

#include "hub/load_tokenizer.h"
#include "recorded_tokenizers.h"

namespace otherwords::hub {
namespace {

using nlohmann::json;
using testing::ElementsAre;

std::vector<std::string> pieces_of(const Tokenizer& tokenizer, const std::string& text) {
  std::vector<std::string> pieces;
  for (const TokenId id : tokenizer.encode(text, TypedSpecials::as_text))
    pieces.push_back(tokenizer.token(id).bytes);
  return pieces;
}

std::string rejoined(const Tokenizer& tokenizer, const std::string& text) {
  std::string bytes;
  for (const std::string& piece : pieces_of(tokenizer, text)) bytes += piece;
  return bytes;
}

void expect_exact_bytes(const Tokenizer& tokenizer) {
  for (const std::string text : recorded().at("texts")) EXPECT_EQ(rejoined(tokenizer, text), text);
  std::string latin1;
  for (char c = 0; c < '\x7f'; ++c) latin1 += c;
  for (int low = 0x80; low < 0xc0; ++low)
    latin1 += {'\xc2', static_cast<char>(low), '\xc3', static_cast<char>(low)};
  EXPECT_EQ(rejoined(tokenizer, latin1), latin1);
  const std::string dashes(40'000, '-');
  EXPECT_TRUE(rejoined(tokenizer, dashes) == dashes);
}

class RecordedTokenizer : public TinyTokenizer, public testing::WithParamInterface<std::string> {};

TEST_P(RecordedTokenizer, MatchesTransformers) {
  expect_texts_as_recorded(*load_case(GetParam()), recorded().at("cases").at(GetParam()).at("expected"));
}

INSTANTIATE_TEST_SUITE_P(Cases, RecordedTokenizer, testing::ValuesIn(recorded_names("cases")),
                         [](const auto& test) { return test.param; });

TEST_F(TinyTokenizer, ByteLevelBytesAreExact) {
  const auto tokenizer = load_case("gpt2_defaults");
  expect_exact_bytes(*tokenizer);
  EXPECT_THAT(pieces_of(*tokenizer, "the cat東"), ElementsAre("the", " cat", "\xe6\x9d", "\xb1"));
}

TEST_F(TinyTokenizer, AddedTokensAreNotReadInTheByteAlphabet) {
  EXPECT_THAT(pieces_of(*load_case("gpt2_with_extras"), "naïve"), ElementsAre("naïve"));
}

TEST_F(TinyTokenizer, ByteFallbackKeepsSpacesAndPartsOfCharacters) {
  EXPECT_THAT(pieces_of(*load_case("byte_fallback"), "thethe\n東"),
              ElementsAre(" the", "the", "\n", "\xe6", "\x9d", "\xb1"));
}

TEST_F(TinyTokenizer, MetaspaceKeepsSpaces) {
  EXPECT_THAT(pieces_of(*load_case("metaspace"), "thethe cat"), ElementsAre(" the", "the", " ", "cat"));
}

TEST_F(TinyTokenizer, WordPieceSpacesWordsButNotTheirEndings) {
  EXPECT_THAT(pieces_of(*load_case("word_piece"), "The cats"), ElementsAre(" the", " cat", "s"));
}

TEST_F(TinyTokenizer, RebuiltClassesSpellTheirBytes) {
  EXPECT_THAT(pieces_of(*load_case("llama_older_file"), "the\n"), ElementsAre(" the", "\n"));
  EXPECT_THAT(pieces_of(*load_case("bert_cased_by_setting"), "cats"), ElementsAre(" cat", "s"));
}

TEST_F(TinyTokenizer, SpecialAndUnknownIds) {
  const auto tokenizer = load_case("gpt2_defaults");
  EXPECT_THAT(tokenizer->token(0), testing::FieldsAre(0, "!", false));
  EXPECT_THAT(tokenizer->token(263), testing::FieldsAre(263, "<|endoftext|>", true));
  EXPECT_THAT(tokenizer->token(264), testing::FieldsAre(264, "", true));
  EXPECT_THAT(tokenizer->token(-1), testing::FieldsAre(-1, "", true));
}

TEST_F(TinyTokenizer, EmptyAndInvalidText) {
  const auto tokenizer = load_case("gpt2_prefix_space");
  EXPECT_EQ(tokenizer->encode({}, TypedSpecials::as_text), Ids());
  EXPECT_TRUE(fails_with([&] { pieces_of(*tokenizer, "caf\xe9"); }, ErrorCode::bad_request, {"UTF-8"}));
}

TEST_F(TinyTokenizer, ThreadsKeepTheirOwnTreatmentOfSpecials) {
  const auto tokenizer = load_case("gpt2_defaults");
  const auto always_gives = [&](TypedSpecials specials, std::size_t count) {
    for (int i = 0; i < 500; ++i) {
      if (tokenizer->encode("<|endoftext|>", specials).size() != count) return false;
    }
    return true;
  };
  auto other = std::async(std::launch::async, always_gives, TypedSpecials::as_tokens, 1);
  EXPECT_TRUE(always_gives(TypedSpecials::as_text, 13));
  EXPECT_TRUE(other.get());
}

TEST_F(TinyTokenizer, MissingOrDamagedFiles) {
  EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::not_found, {"tokenizer.json"}));
  write_case("gpt2_defaults");
  std::filesystem::resize_file(home / "tokenizer.json", 1000);
  EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::damaged_file, {"tokenizer.json", "replace"}));
  write_file(home / "tokenizer_config.json", R"({"bos_token": 7})");
  EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::damaged_file, {"tokenizer_config.json"}));
}

TEST_F(TinyTokenizer, PanicInTheCrateIsAnError) {
  // The crate looks up a template's special tokens without checking that they are listed.
  write_case("byte_fallback", json::parse(R"({"post_processor": {"special_tokens": {"<s>": null}}})"));
  EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::damaged_file, {"tokenizer.json", "no entry found"}));
}

TEST_F(TinyTokenizer, UnknownDecoderIsRefusedByName) {
  write_case("word_piece", json::parse(R"({"decoder": {"type": "BPEDecoder", "suffix": "</w>"}})"));
  EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::unsupported, {"BPE"}));
}

TEST_F(TinyTokenizer, ByteOrderMarkIsNamed) {
  for (const std::string name : {"merges.txt", "vocab.json", "tokenizer.json"}) {
    write_case(name == "tokenizer.json" ? "roberta" : "roberta_merges");
    write_file(home / name, "\xef\xbb\xbf" + read_file(home / name));
    EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::damaged_file, {name, "byte order mark"}));
  }
}

TEST_F(TinyTokenizer, DamagedOrMissingMerges) {
  write_case("roberta_merges");
  write_file(home / "merges.txt", "one two three\n");
  EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::damaged_file, {"merges.txt"}));
  std::filesystem::remove(home / "merges.txt");
  EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::not_found, {"merges.txt"}));
}

TEST_F(TinyTokenizer, SentencePieceFileAloneHasARemedy) {
  write_file(home / "tokenizer.model", "pieces");
  EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::unsupported, {"SentencePiece", "save_pretrained"}));
}

TEST_F(TinyTokenizer, WhatCannotBeFollowedIsRefusedByName) {
  write_case("mistral_overrides_class");
  write_file(home / "tokenizer_config.json", R"({"fix_mistral_regex": true})");
  EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::unsupported, {"fix_mistral_regex"}));
  write_case("llama_older_file");
  write_file(home / "tokenizer_config.json", R"({"tokenizer_class": "CodeLlamaTokenizer"})");
  EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::unsupported, {"CodeLlamaTokenizer", "GPT2Tokenizer"}));
  write_file(home / "tokenizer_config.json", R"({"tokenizer_class": "BertTokenizer"})");
  EXPECT_TRUE(fails_with([&] { load(); }, ErrorCode::unsupported, {"tokenizer_class"}));
}

// Uses the machine's own cache and network settings, so that the files are downloaded only once.
class RealTokenizer : public testing::TestWithParam<std::string> {};

TEST_P(RealTokenizer, MatchesTransformers) {
  std::unique_ptr<Tokenizer> tokenizer;
  try {
    tokenizer = load_tokenizer(*open_model_files(GetParam(), {}, {}));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::network || std::getenv("CI") != nullptr) throw;
    GTEST_SKIP() << error.what();
  }
  const json& expected = recorded().at("real").at(GetParam());
  expect_texts_as_recorded(*tokenizer, expected);
  ASSERT_EQ(tokenizer->has_chat_template(), expected.contains("chat_as_text"));
  if (tokenizer->has_chat_template()) expect_chats_as_recorded(*tokenizer, expected);
  if (GetParam() == "openai-community/gpt2") expect_exact_bytes(*tokenizer);
}

INSTANTIATE_TEST_SUITE_P(RealModels, RealTokenizer, testing::ValuesIn(recorded_names("real")),
                         [](const auto& test) {
                           std::string name = test.param.substr(test.param.find('/') + 1);
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace otherwords::hub
