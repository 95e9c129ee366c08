// Cases worked by hand.
#include "score/scores.h"

#include <gtest/gtest.h>

#include <cmath>

#include "text/indexed_text.h"

namespace otherwords {
namespace {

// Each token has probability 1/2. Before token i, a word ends with probability (i + 1)/10 and the text with
// 1/20.
ScoreCondition scored(const std::vector<std::string>& pieces, WordRule rule) {
  ScoreCondition condition;
  for (const std::string& piece : pieces) {
    const int start = IndexedText(condition.prompt).size();
    condition.prompt += piece;
    condition.tokens.push_back(
        {{.bytes = piece}, start, IndexedText(condition.prompt).size(), std::log(0.5)});
  }
  std::vector<std::optional<BoundaryOdds>> odds;
  for (const std::string_view ending : word_endings(condition)) {
    const double word_ends = static_cast<double>(odds.size() + 1) / 10;
    odds.emplace_back(BoundaryOdds{.space = word_ends});
    if (rule == WordRule::whitespace || !ending.empty()) odds.back()->word_over = word_ends + 0.05;
  }
  score_words(condition, rule, odds);
  return condition;
}

TEST(WordScores, BetweenSpacesFollowPimentelAndMeister) {
  const auto words = scored({"A", " cat", "s", "."}, WordRule::whitespace).words;
  ASSERT_EQ(words.size(), 2);
  EXPECT_NEAR(std::exp(*words[0].boundary_logprob), 0.5 * 0.25 / 0.9, 1e-12);
  EXPECT_EQ(words[1].text, "cats.");
  EXPECT_NEAR(std::exp(*words[1].logprob), 0.125, 1e-12);
  EXPECT_NEAR(std::exp(*words[1].boundary_logprob), 0.125 * 0.55 / 0.25, 1e-12);
}

TEST(WordScores, WithoutPunctuationOnlyAWordBeforeHasPaidForTheBoundary) {
  const auto words = scored({"A", " cat", ",", " ", "7"}, WordRule::unicode).words;
  ASSERT_EQ(words.size(), 3);
  EXPECT_NEAR(std::exp(*words[0].boundary_logprob), 0.5 * 0.25, 1e-12);
  EXPECT_NEAR(std::exp(*words[1].boundary_logprob), 0.5 * 0.35 / 0.25, 1e-12);
  EXPECT_EQ(words[2].token_count, 2);
  EXPECT_NEAR(std::exp(*words[2].boundary_logprob), 0.25 * 0.65, 1e-12);
}

TEST(WordScores, WordsThatShareATokenAreOneAndAreComparedAsOne) {
  const ScoreCondition joined = scored({"a", "-b c", " d"}, WordRule::unicode);
  ASSERT_EQ(joined.words.size(), 3);
  EXPECT_EQ(joined.words[1].text, "b c");
  const ModelComparison comparison =
      compare_words(scored({"a", "-", "b", " c", " d"}, WordRule::unicode), joined, 0);
  ASSERT_EQ(comparison.words.size(), 3);
  EXPECT_EQ(comparison.largest[0].text, "b c");
  EXPECT_NEAR(comparison.largest[0].difference_bits(), 1, 1e-12);
}

TEST(WordScores, HaveNoCorrectionWhereNothingMarksTheirEnd) {
  const auto words = scored({"私", "は"}, WordRule::unicode).words;
  ASSERT_EQ(words.size(), 2);
  EXPECT_EQ(words[0].boundary_logprob, std::nullopt);
}

}  // namespace
}  // namespace otherwords
