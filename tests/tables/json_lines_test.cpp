#include "table_checks.h"

namespace otherwords {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(JsonLines, TurnsEveryKindOfValueIntoACell) {
  EXPECT_EQ(
      grid_of(R"({"id": 1, "text": " A\nb", "ok": true}
{"text": "C", "id": null, "more": {"x": [1.5, "é"]}})"),
      (Grid{{"id", "text", "ok", "more"}, {"1", " A\nb", "true", ""}, {"", "C", "", R"({"x":[1.5,"é"]})"}}));
}

TEST(JsonLines, CountsLinesThroughEmptyOnesAndComments) {
  const char* content = "\uFEFF# Pilot\r\n{\"text\": \"A\"}\r\n\r\n{}\r\n {\"text\": \"\"}";
  EXPECT_THAT(lines_of(content), ElementsAre(2, 5));
  EXPECT_THAT(table_of(content).notes, ElementsAre(HasSubstr("line 1")));
}

TEST(JsonLines, ReadsAPastedCodeBlock) {
  const char* content = "```jsonl\n{\"text\": \"A\"}\n```\n";
  EXPECT_EQ(grid_of(content), (Grid{{"text"}, {"A"}}));
  EXPECT_THAT(lines_of(content), ElementsAre(2));
}

TEST(JsonLines, ReadsListsAndWhatPythonWrites) {
  for (const char* content : {"[\n {\"text\": \"A\"},\n {\"text\": \"B\"}\n]\n", R"(["A", "B"])",
                              "{\"text\": \"A\"}\n\"B\"\n", R"({"rows": [{"text": "A"}, {"text": "B"}]})"})
    EXPECT_EQ(grid_of(content), (Grid{{"text"}, {"A"}, {"B"}})) << content;
  EXPECT_EQ(grid_of(R"({"text": "NaN \ud83d \ud83d\ude00 \\ud83d", "a": NaN, "b": -Infinity})"),
            (Grid{{"text", "a", "b"}, {"NaN \uFFFD 😀 \\ud83d", "", ""}}));
}

TEST(JsonLines, NamesTheLineThatIsDamaged) {
  EXPECT_THAT(refusal_of("{\"text\": \"A\"}\n{\"text\": \"B}\n"), StartsWith("Line 2 is not valid JSON"));
  EXPECT_THAT(refusal_of("[\"A\",\n\"B"), HasSubstr("breaks off on line 2"));
}

TEST(JsonLines, LimitsRowsAndCells) {
  std::string content;
  for (int i = 0; i < 3200; ++i) content += "{\"key" + std::to_string(i) + "\": 1}\n";
  EXPECT_THAT(message_of([&] { return read_table(content, 10); }, ErrorCode::too_large),
              HasSubstr("10 rows"));
  EXPECT_THAT(message_of([&] { return read_table(content, 5000); }, ErrorCode::too_large),
              HasSubstr("cells"));
}

}  // namespace
}  // namespace otherwords
