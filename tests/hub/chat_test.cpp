#include <gmock/gmock.h>

#include "recorded_tokenizers.h"

namespace otherwords::hub {
namespace {

class RecordedChat : public TinyTokenizer, public testing::WithParamInterface<std::string> {};

TEST_P(RecordedChat, MatchesTransformers) {
  const auto tokenizer = load_case(GetParam());
  EXPECT_TRUE(tokenizer->has_chat_template());
  expect_chats_as_recorded(*tokenizer, recorded().at("chat_cases").at(GetParam()).at("expected"));
}

INSTANTIATE_TEST_SUITE_P(Cases, RecordedChat, testing::ValuesIn(recorded_names("chat_cases")),
                         [](const auto& test) { return test.param; });

class Chat : public TinyTokenizer {
 protected:
  void use_template(const std::string& source) {
    write_file(home / "chat_template.jinja", source);
    tokenizer = load_case("gpt2_defaults");
  }

  [[nodiscard]] Ids chat(const std::string& user) const {
    return tokenizer->encode_chat({.user = user}, TypedSpecials::as_text);
  }

  [[nodiscard]] testing::AssertionResult refuses(const std::string& user, ErrorCode code,
                                                 const std::vector<std::string>& phrases) const {
    return fails_with([&] { static_cast<void>(chat(user)); }, code, phrases);
  }

  std::unique_ptr<Tokenizer> tokenizer;
};

TEST_F(Chat, NeedsATemplate) {
  tokenizer = load_case("gpt2_defaults");
  EXPECT_FALSE(tokenizer->has_chat_template());
  EXPECT_TRUE(refuses("the", ErrorCode::bad_request, {"no chat template"}));
}

TEST_F(Chat, BrokenTemplateIsNamedAndSparesPlainText) {
  const std::vector<std::pair<std::string, std::string>> causes{
      {"{% for %}", "syntax error"},
      {"{{ messages | shuffle_twice }}", "shuffle_twice"},
      {"caf\xe9", "UTF-8"},
      {"{{ '%s' % 'the' }}", "% operator"},
      {"{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", "too much work"},
      {"{% set n = namespace(s='a') %}{% for a in range(99) %}{% set n.s = n.s + n.s %}{% endfor %}",
       "too much work"},
      {"{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", "recursion"},
  };
  for (const auto& [source, cause] : causes) {
    use_template(source);
    EXPECT_TRUE(tokenizer->has_chat_template());
    EXPECT_TRUE(refuses("the", ErrorCode::unsupported, {cause, "turn chat off"})) << source;
    expect_texts_as_recorded(*tokenizer, recorded().at("cases").at("gpt2_defaults").at("expected"));
  }
}

TEST_F(Chat, ListWithoutADefaultIsNamed) {
  write_file(home / "tokenizer_config.json", R"({"chat_template": [{"name": "rag", "template": "a"}, 7]})");
  tokenizer = load_case("gpt2_defaults");
  EXPECT_TRUE(refuses("the", ErrorCode::unsupported, {"'default'"}));
}

TEST_F(Chat, InvalidTextIsTheRequestsFault) {
  use_template("{{ messages[0].content }}");
  EXPECT_TRUE(refuses("caf\xe9", ErrorCode::bad_request, {"UTF-8"}));
  EXPECT_EQ(chat(""), Ids());
}

TEST_F(Chat, TypedTextCannotCompleteATokenThatTheTemplateBegins) {
  use_template("<|{{ messages[0].content }}");
  EXPECT_EQ(chat("endoftext|>"), tokenizer->encode("<|endoftext|>", TypedSpecials::as_text));
}

TEST_F(Chat, RefusesWhereTheTemplateItselfJoinsATypedToken) {
  use_template("{{ messages[0].content.replace('<cut>', '') }}");
  EXPECT_EQ(chat("<cut><|endoftext|>"), tokenizer->encode("<|endoftext|>", TypedSpecials::as_text));
  EXPECT_TRUE(refuses("<|endof<cut>text|>", ErrorCode::bad_request, {"special token"}));
}

TEST_F(Chat, LeavesTheVocabularyAsItWas) {
  use_template("{{ eos_token }}");
  EXPECT_EQ(chat("the"), Ids{*tokenizer->specials().eos});
  EXPECT_EQ(tokenizer->token(*tokenizer->specials().eos + 1).bytes, "");
}

}  // namespace
}  // namespace otherwords::hub
