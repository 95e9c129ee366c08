#include "text/markdown.h"

#include <gtest/gtest.h>

#include "text/pattern.h"

namespace otherwords {
namespace {

using Texts = std::vector<std::string>;

Texts sentences_of(std::string_view text) {
  Texts found;
  for (const auto& [range, form] : find_markdown_sentences(text)) {
    const std::string lead = form == SentenceForm::prose ? "" : std::string(name_of(form)) + ": ";
    found.push_back(lead + std::string(text.substr(range.begin, range.end - range.begin)));
  }
  return found;
}

TEST(Markdown, HeadingsLoseTheirMarks) {
  EXPECT_EQ(
      sentences_of("## The plan\nWe go.\n\n**Part 2: Home**\n\nA Quiet Day\n\n**It is done.**\n---\n"),
      (Texts{"heading: The plan", "We go.", "heading: Part 2: Home", "heading: A Quiet Day", "It is done."}));
}

TEST(Markdown, ItemsOfAListLoseTheirBulletsAndNumbers) {
  EXPECT_EQ(sentences_of("Steps:\r\n1. Boil it. Wait.\r\n- add salt\r\n  * stir\r\n> Enjoy"),
            (Texts{"Steps:", "Boil it.", "Wait.", "add salt", "stir", "Enjoy"}));
}

TEST(Markdown, CodeIsOneWholeEvenIfItIsCutOff) {
  EXPECT_EQ(sentences_of("Run:\n```py\n# Go. Now.\n\nx = 1\n```\nDone.\n```\n```\n~~~\ny = 2"),
            (Texts{"Run:", "code: # Go. Now.\n\nx = 1", "Done.", "code: y = 2"}));
  EXPECT_EQ(sentences_of("```"), Texts());
}

TEST(Markdown, SpeechTitlesAndWrappedLinesDoNotEndASentence) {
  EXPECT_EQ(sentences_of("“Who?” she asked. “Me!” Tom cried. “Why?” The wind rose."),
            (Texts{"“Who?” she asked.", "“Me!” Tom cried.", "“Why?”", "The wind rose."}));
  EXPECT_EQ(sentences_of("Dr. Lee came in\nand sat down.\nB). Rome is old."),
            (Texts{"Dr. Lee came in\nand sat down.", "B). Rome is old."}));
}

TEST(Markdown, ATextWithNoFullStopIsCutIntoParts) {
  std::string text;
  for (int i = 0; i < 1000; ++i) text += "word ";
  std::size_t letters = 0;
  for (const std::string& each : sentences_of(text)) {
    EXPECT_LE(each.size(), 600);
    letters += each.size() + 1;
  }
  EXPECT_EQ(letters, text.size());
}

TEST(Markdown, AnEndMarkerIsNoText) {
  EXPECT_EQ(sentences_of("It is D.<|end_of_text|>"), Texts{"It is D."});
  EXPECT_EQ(without_end_marker("Done.</s> <pad><pad>\n"), "Done.");
  EXPECT_EQ(without_end_marker("Use <b>this</b>"), "Use <b>this</b>");
}

TEST(Pattern, PlacesItsCapturesInCodePoints) {
  const std::vector<Pattern::Capture> found = Pattern("is (\\w)").placed_captures_in("🫖 is A, é is B");
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0].start, 5);
  EXPECT_EQ(found[1].start, 13);
}

TEST(Pattern, ALeadingWildcardMatchesAsItWouldAnywhere) {
  const std::string text = "a zebra, a zebra\nno\nzebra b";
  EXPECT_EQ(Pattern(".*zebra.*").captures_in(text), (Texts{"a zebra, a zebra", "zebra b"}));
  EXPECT_EQ(Pattern("(.*?)zebra").captures_in(text), (Texts{"a ", ", a ", ""}));
  EXPECT_EQ(Pattern(".*horse|no").captures_in(text), Texts{"no"});
  EXPECT_EQ(Pattern("(?s).*no").captures_in(text), Texts{"a zebra, a zebra\nno"});
  EXPECT_EQ(Pattern(R"((.*)-\1$)").captures_in("xab-ab"), Texts{"ab"});
}

TEST(Pattern, WildcardsAreAllowedOnLongTexts) {
  EXPECT_FALSE(Pattern(".*zebra.*").is_found_in(std::string(500'000, 'a')));
  EXPECT_FALSE(Pattern("a.*zebra").is_found_in(std::string(5'000, 'a')));
}

}  // namespace
}  // namespace otherwords
