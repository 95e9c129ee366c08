#include <gtest/gtest.h>

#include "core/utf8.h"
#include "text/segments.h"
#include "text/text_change.h"
#include "text/visible.h"

namespace otherwords {
namespace {

TEST(Utf8, FindsTheFirstInvalidByte) {
  EXPECT_EQ(find_invalid_utf8("Tea 🫖 “hot” 鬱"), std::nullopt);
  EXPECT_EQ(find_invalid_utf8("caf\xE9 noir"), 3);
  EXPECT_EQ(find_invalid_utf8("\xC0\x80"), 0);       // Overlong.
  EXPECT_EQ(find_invalid_utf8("a\xED\xA0\x80"), 1);  // A surrogate.
}

TEST(TextChange, RemovesWholeCharactersAndRepeatsNothing) {
  const auto expect_change = [](std::string_view before, std::string_view after, std::size_t removed,
                                std::string_view added) {
    EXPECT_EQ(change_between(before, after).removed, removed) << before;
    EXPECT_EQ(change_between(before, after).added, added) << before;
  };
  expect_change("", "Tea", 0, "Tea");
  expect_change("Tea 🫖", "Tea 🫖 time", 0, " time");
  expect_change("Tea \uFFFD", "Tea 🫖", 1, "🫖");
  expect_change("Tea 🫖 ST", "Tea", 5, "");
  expect_change("café", "cafè", 1, "è");  // They share their first byte.
}

TEST(Utf8, AnUnfinishedTailIsOneThatMoreBytesCouldComplete) {
  EXPECT_EQ(unfinished_tail_bytes(""), 0);
  EXPECT_EQ(unfinished_tail_bytes("a🫖"), 0);
  EXPECT_EQ(unfinished_tail_bytes("a\xF0\x9F\xAB"), 3);
  EXPECT_EQ(unfinished_tail_bytes("a\x9F"), 0);
  EXPECT_EQ(decode_lossily("a\xF0\x9F"), "a\uFFFD");
}

TEST(Utf8, ShorteningCountsCharactersInAnyScript) {
  EXPECT_EQ(shortened("tea", 3), "tea");
  EXPECT_EQ(shortened("чай", 3), "чай");
  EXPECT_EQ(shortened("чайник", 3), "чай…");
  EXPECT_EQ(shortened("🫖茶x", 2), "🫖茶…");
  EXPECT_EQ(shortened("", 0), "");
}

TEST(Segments, WordsKeepOrLosePunctuationByTheRule) {
  const std::string text = "It's 3.5,\u00A0no?";
  EXPECT_EQ(find_words(text, WordRule::unicode), (std::vector<ByteRange>{{0, 4}, {5, 8}, {11, 13}}));
  EXPECT_EQ(find_words(text, WordRule::whitespace), (std::vector<ByteRange>{{0, 4}, {5, 9}, {11, 14}}));
}

TEST(Segments, AWrappedLineDoesNotEndASentenceButABlankOneDoes) {
  EXPECT_EQ(find_sentences(" One\r\ntwo. Title\n\nThree "),
            (std::vector<ByteRange>{{1, 10}, {11, 16}, {18, 23}}));
}

TEST(Visible, ShowsWhatATerminalWouldObeyOrHide) {
  EXPECT_EQ(make_visible("a\x1b[2J\r\n\t\xC2\x9B\xF0\x9F"), "a<U+001B>[2J<U+000D>⏎⇥<U+009B><F0><9F>");
  EXPECT_EQ(make_visible(std::string{'\xE2', '\x80', '\xAE'}), "<U+202E>");
  EXPECT_EQ(make_edges_visible("  a b "), "␣␣a b␣");
  EXPECT_EQ(make_edges_visible("  "), "␣␣");
  EXPECT_EQ(make_edges_visible(""), "");
}

TEST(Visible, MeasuresWideAndCombiningCharacters) { EXPECT_EQ(display_width("東京e\u0301🫖"), 7); }

}  // namespace
}  // namespace otherwords
