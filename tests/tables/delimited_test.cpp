#include "table_checks.h"

namespace otherwords {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(Delimited, ReadsEachSeparatorAndLineEnding) {
  const Grid clean{{"nr", "words"}, {"1", "Well, yes; it's \"so\"."}, {"2", " Two\nlines "}};
  for (const std::string separator : {",", ";", "\t"})
    for (const std::string end : {"\n", "\r\n", "\r"})
      for (const std::string start : {"", "\uFEFF"}) {
        const std::string content = start + "nr" + separator + "words" + end + "1" + separator +
                                    R"("Well, yes; it's ""so"".")" + end + end + "2" + separator + "\" Two" +
                                    end + "lines \"";
        EXPECT_EQ(grid_of(content), clean) << content;
        EXPECT_THAT(lines_of(content), ElementsAre(2, 4)) << content;
        EXPECT_THAT(table_of(content).notes, IsEmpty()) << content;
      }
}

TEST(Delimited, IsNotMisledByPunctuationInUnquotedSentences) {
  EXPECT_EQ(grid_of("id;text\n1;Oh, well, no\n2;Ah, so, yes\n")[1][1], "Oh, well, no");
  EXPECT_EQ(grid_of("id,text\n1,Oh; well; no\n2,He said \"no\"\n"),
            (Grid{{"id", "text"}, {"1", "Oh; well; no"}, {"2", "He said \"no\""}}));
}

TEST(Delimited, PassesOverWhatStandsAboveTheHeaderAndSaysSo) {
  for (const std::string header : {"id,sentence", "nr,words"})
    for (const std::string title :
         {"Stimuli", "Study 1,", "Study 1,,,", "Stimuli, version 2", "Pilot, spring, final", "# by me, today",
          "# id, text", "\"Best\" items", "\"One, two\",", "Author:,Kim",
          "Items for the second study; do not edit."}) {
      const std::string rest = header + "\n1,The dog ran.\n2,\"Oh, a cat.\"\n";
      const std::string content = title + "\n,,\n" + rest;
      EXPECT_EQ(grid_of(content), grid_of(rest)) << content;
      EXPECT_THAT(table_of(content).notes, ElementsAre(AllOf(StartsWith("Line 1 "), HasSubstr("line 3"))))
          << content;
    }
}

TEST(Delimited, IgnoresPadding) {
  const Grid clean{{"id", "text"}, {"1", "A b."}, {"2", "C d."}};
  for (const char* content :
       {"id,text,,\n1,A b.,,\n,,,\n2,C d.,,\n,,,\n", "id,text\n1,A b.,\n2,C d.,\n",
        "\n \n id , text \n1,A b.\n\n2,C d.", ",id,,text\n,1,,A b.\n,2,,C d.\n",
        "sep=;\nid;text\n1;A b.\n2;C d.\n", "\"sep=|\"\r\nid|text\r\n1|A b.\r\n2|C d.\r\n"}) {
    EXPECT_EQ(grid_of(content), clean) << content;
    EXPECT_THAT(table_of(content).notes, IsEmpty()) << content;
  }
  EXPECT_THAT(lines_of("sep=;\nid;text\n1;A b.\n"), ElementsAre(3));
}

TEST(Delimited, ReadsASingleColumnWhole) {
  for (const std::string name : {"sentence", "Sentences"}) {
    const Grid clean{{name}, {"Well, yes"}, {"No, thanks"}, {"Go; now, please."}};
    EXPECT_EQ(grid_of(name + "\nWell, yes\nNo, thanks\nGo; now, please.\n"), clean);
    EXPECT_EQ(grid_of(name + "\n\"Well, yes\"\n,,\nNo, thanks\n\"Go; now, please.\"\n"), clean);
    EXPECT_EQ(grid_of(name + ",,\n\"Well, yes\",,\n\"No, thanks\",,\n\"Go; now, please.\",,\n"), clean);
  }
  const std::string_view doubtful = "words\nWell, yes\nNo, thanks\n";
  EXPECT_THROW(table_of(doubtful), Error);
  EXPECT_EQ(table_of(doubtful, {.header = "yes"}).rows.at(0).cells, std::vector<std::string>{"Well, yes"});
  EXPECT_EQ(grid_of("Pilot, spring\ntext\nWell, yes\nNo, thanks\n"),
            (Grid{{"text"}, {"Well, yes"}, {"No, thanks"}}));
  EXPECT_EQ(grid_of("text\nThe word, text, is short\n# one\n"),
            (Grid{{"text"}, {"The word, text, is short"}, {"# one"}}));
  EXPECT_EQ(grid_of("text\nWe ran.\nred,item\nWe sat.\n"),
            (Grid{{"text"}, {"We ran."}, {"red,item"}, {"We sat."}}));
}

TEST(Delimited, KeepsSpeechInFilesWrittenWithoutQuoting) {
  EXPECT_EQ(grid_of("id\ttext\n1\t\"Stop!\"\n2\t\"No,\" she said.\n3\t\"Never\n"),
            (Grid{{"id", "text"}, {"1", "\"Stop!\""}, {"2", "\"No,\" she said."}, {"3", "\"Never"}}));
  EXPECT_EQ(grid_of("id\ttext\n1\t\"It began.\n2\tIt ended.\"\n"),
            (Grid{{"id", "text"}, {"1", "\"It began."}, {"2", "It ended.\""}}));
  const Table single = table_of("text\nWe ran.\n\"No,\" she said.\n");
  EXPECT_THAT(single.rows[1].cells, ElementsAre("\"No,\" she said."));
  EXPECT_THAT(single.notes, ElementsAre(HasSubstr("line 3")));
}

TEST(Delimited, NamesIndexColumnsAndDuplicates) {
  const Grid indexed{{"column_1", "text"}, {"1", "A b."}};
  EXPECT_EQ(grid_of(",text\n1,A b.\n"), indexed);
  EXPECT_EQ(grid_of("\"\",\"text\"\n\"1\",\"A b.\"\n"), indexed);
  EXPECT_EQ(grid_of("\"id\"\t\"text\"\n\"1\"\t7\t\"A b.\"\n"),
            (Grid{{"column_1", "id", "text"}, {"1", "7", "A b."}}));
  EXPECT_EQ(grid_of("\"text\"\n\"1\"\t\"A b.\"\n"), indexed);
  const Table table = table_of("text,text,text_2\na,b,c\n");
  EXPECT_THAT(table.columns, ElementsAre("text", "text_3", "text_2"));
  EXPECT_THAT(table.notes, ElementsAre(HasSubstr("text_3")));
}

TEST(Delimited, ReportsShortRowsRepeatedHeadersAndSpacesAfterSeparators) {
  const char* content = "id,text,note\n1,A b.\nid,text,note\n2,C d.,x\n";
  EXPECT_EQ(grid_of(content), (Grid{{"id", "text", "note"}, {"1", "A b.", ""}, {"2", "C d.", "x"}}));
  EXPECT_THAT(table_of(content).notes,
              ElementsAre(StartsWith("Line 3 repeats"), StartsWith("Line 2 has fewer")));
  const Table spaced = table_of("id, text\n1, A b.\n");
  EXPECT_THAT(spaced.rows[0].cells, ElementsAre("1", " A b."));
  EXPECT_THAT(spaced.notes, ElementsAre(HasSubstr("space after each separator")));
}

TEST(Delimited, NamesASpaceBeforeAQuotedCellAsTheCause) {
  EXPECT_THAT(refusal_of("id, text\n1, \"Well, no\"\n"), StartsWith("Line 2 has a space before"));
  EXPECT_THAT(refusal_of("id,text\n1,He said, \"Well, no\"\n"), StartsWith("Line 2 has 4 cells"));
}

TEST(Delimited, RefusesARowWithTooManyCells) {
  EXPECT_THAT(refusal_of("id,text\n1,\"A\nb\"\n2,Well, no\n"), StartsWith("Line 4 has 3 cells"));
  EXPECT_THAT(refusal_of("nr,words\n1,Well, no\n2,Oh, yes\n"), StartsWith("Line 2 has 3 cells"));
  EXPECT_THAT(refusal_of("id,text,note\n1,Well, no,\n"), StartsWith("Line 2 has 4 cells"));
  EXPECT_THAT(refusal_of("id,text,\n1,Well, no,\n"), StartsWith("Line 2 has 4 cells"));
}

TEST(Delimited, RefusesAnUnclosedQuote) {
  for (const char* content :
       {"id,text\n1,A b.\n2,\"C d.\n3,E f.\n", "id,text\n1,A b.\n2,\"C d.\n3,\"E, f.\"\n",
        "id\ttext\n1\t\"A \"\"b\"\"\"\n2\t\"C d.\n", "\"text\"\n\"A b.\"\n\"C d."})
    EXPECT_THAT(refusal_of(content), StartsWith("Line 3 has a cell that opens with a quotation mark"))
        << content;
}

TEST(Delimited, NeverTakesASentenceForTheHeaderInSilence) {
  for (const char* content :
       {"The dog ran.\nA cat sat.\n", "the dog ran\na cat sat\n", "1,The dog ran.\n2,A cat sat.\n",
        "a\tDogs run.\nb\tCats sit.\n", "Well, it ran.\nNo, thanks\n", "犬が走った。\n猫が座った。\n"})
    EXPECT_THAT(lines_of(content), ElementsAre(1, 2)) << content;
  EXPECT_EQ(grid_of("Well, it ran.\nNo, thanks\n"), (Grid{{"text"}, {"Well, it ran."}, {"No, thanks"}}));
  EXPECT_EQ(grid_of("1,The dog ran.\n"), (Grid{{"column_1", "column_2"}, {"1", "The dog ran."}}));
  for (const char* content : {"dog\ncat\n", "a,the dog ran\nb,a cat sat\n", "Well, yes\nNo, thanks\n",
                              "Run\nThe dog ran.\n", "Who?,How did you feel?\n1,Fine.\n"}) {
    EXPECT_THAT(refusal_of(content), HasSubstr("may be the header or data")) << content;
    EXPECT_EQ(table_of(content, {.header = "yes"}).rows.size(), 1U) << content;
    EXPECT_EQ(table_of(content, {.header = "no"}).rows.size(), 2U) << content;
  }
  EXPECT_THAT(table_of("dog\ncat\n", {.names = {"Dog"}}).columns, ElementsAre("dog"));
}

TEST(Delimited, RefusesWhatHoldsNoTable) {
  EXPECT_THAT(refusal_of(" \n,,\n"), HasSubstr("empty"));
  EXPECT_THAT(refusal_of("```csv\n```\n"), HasSubstr("empty"));
  EXPECT_THAT(refusal_of("id,text\n"), HasSubstr("no rows"));
  EXPECT_THAT(refusal_of(std::string_view("i\0d\0", 4)), HasSubstr("UTF-8"));
}

TEST(Delimited, LimitsRowsButNotEmptyOnes) {
  std::string content = "Title\nid,text\n";
  for (int i = 0; i < 200; ++i) content += "1,A b.\n,\n";
  EXPECT_EQ(read_table(content, 200).rows.size(), 200U);
  for (const std::size_t most : {199, 5})
    EXPECT_THAT(message_of([&] { return read_table(content, most); }, ErrorCode::too_large),
                HasSubstr("more than " + std::to_string(most) + " rows"));
}

}  // namespace
}  // namespace otherwords
