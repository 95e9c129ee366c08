#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "explore/tree.h"
#include "text/word_list.h"
#include "tree/branches.h"
#include "tree/coverage.h"

namespace otherwords {
namespace {

using testing::ElementsAre;

struct Twig {
  int parent;
  std::string text;
  double probability = 0.5;
};

// Its last node is the winning beam.
TreeCondition tree_of(const std::vector<Twig>& twigs, const std::string& prompt = "Say") {
  static std::map<std::string, TokenId> ids;
  TreeCondition condition{{.values = {{"PH", "x"}}, .prompt_tokens = {{.bytes = prompt}}}};
  condition.tree.nodes.emplace_back();
  for (const auto& [parent, text, probability] : twigs) {
    add_child(condition.tree, parent,
              {{ids.emplace(text, ids.size()).first->second, text}, std::log(probability)}, 1,
              NodeStatus::open);
  }
  assign_branch_ranks(condition.tree);
  set_beams(condition.tree, {static_cast<int>(twigs.size())}, 1);
  return condition;
}

TreeCondition chain_of(const std::vector<std::string>& tokens) {
  std::vector<Twig> twigs;
  twigs.reserve(tokens.size());
  for (const std::string& token : tokens) twigs.push_back({static_cast<int>(twigs.size()), token});
  return tree_of(twigs);
}

std::vector<std::string> found_in(std::string_view text, std::string_view entries) {
  const WordList list = parse_word_list("list", entries);
  std::vector<std::string> found;
  for (const auto& match : ListMatcher({&list, 1}).find(text))
    found.emplace_back(text.substr(match.range.begin, match.range.end - match.range.begin));
  return found;
}

TEST(ListMatcher, FindsWholeWordsWhateverTheirCase) {
  EXPECT_THAT(found_in("Indian INDIA's india2 (india)", "India"), ElementsAre("INDIA's", "india"));
  EXPECT_THAT(found_in("can't can’t can. 'can' can-do", "can"), ElementsAre("can", "can", "can"));
  EXPECT_THAT(found_in("1,000 1.5 1, 1. 21", "1"), ElementsAre("1", "1"));
  EXPECT_THAT(found_in("l'infirmière can't", "infirmière\nt"), ElementsAre("infirmière"));
  EXPECT_THAT(found_in("South\n Sudan, Sudan", "Sudan\nSouth Sudan"), ElementsAre("South\n Sudan", "Sudan"));
  EXPECT_THAT(found_in("us, Us, US, usa, BUS", "US\nUSA"), ElementsAre("US", "usa"));
  EXPECT_THAT(found_in("us, Us, US", "us"), ElementsAre("us", "Us"));
  EXPECT_THAT(found_in("don’t cafe\u0301 cafe re\u0301", "don't\ncafé\nre"),
              ElementsAre("don’t", "cafe\u0301"));
  EXPECT_THAT(found_in("他住在中国北方", "中国"), ElementsAre("中国"));
}

TEST(Coverage, MatchesACaseWorkedByHand) {
  // Rank 0: " New" " Zealand" "," " Peru". Rank 1: " New" " York", and " Peru". Rank 2: " India" "n".
  std::vector conditions{tree_of({{0, " New", 0.5},
                                  {0, " Peru", 0.3},
                                  {0, " India", 0.01},
                                  {1, " Zealand", 0.18},
                                  {1, " York", 0.1},
                                  {3, "n"},
                                  {2, "."},
                                  {4, ",", 0.9},
                                  {8, " Peru", 0.1}}),
                         tree_of({{0, " Peru", 0.64}, {1, " Peru", 0.25}})};
  const std::vector lists{parse_word_list("places", "New Zealand\nZealand\nPeru\nIndia")};
  const ListFindings findings = match_lists(conditions, lists, 4);

  const auto rows = [](const std::vector<CoverageRow>& coverage) {
    std::vector<std::tuple<int, int, double>> found;
    found.reserve(coverage.size());
    for (const CoverageRow& row : coverage)
      found.emplace_back(row.count, row.distinct,
                         std::round(row.mean_normalized_probability.value_or(-1) * 1000));
    return found;
  };
  // 0.09 to the power 1/2 and 0.0081 to the power 1/4 are both 0.3; the second tree has 0.64 and 0.4.
  EXPECT_THAT(rows(*conditions[0].coverage), ElementsAre(std::tuple(2, 2, 300), std::tuple(1, 1, 300),
                                                         std::tuple(0, 0, -1000), std::tuple(0, 0, -1000)));
  EXPECT_EQ(rows(*conditions[1].coverage).at(0), std::tuple(2, 1, 520));
  EXPECT_EQ(rows(findings.pools.at(0).coverage).at(0), std::tuple(4, 2, 410));
  const ListMatch& longest = conditions[0].matches->at(1);
  EXPECT_EQ(std::tuple(longest.entry, longest.first_node, longest.node), std::tuple("New Zealand", 1, 4));
  EXPECT_EQ(std::pair(findings.entries.at(0).entry, findings.entries.at(0).counts),
            std::pair(std::string("Peru"), std::vector{2, 2}));
}

TEST(Coverage, AWordThatContinuesThePromptsIsNoMatchAndOneBeforeAForkCountsOnce) {
  std::vector<Twig> twigs{{0, "man"}, {1, " man"}};
  while (twigs.size() < 200)
    twigs.push_back({static_cast<int>(twigs.size()), twigs.size() == 190 ? " man" : " x"});
  twigs.insert(twigs.end(), {{2, "."}, {191, "."}, {191, "ly"}, {199, " y"}});
  std::vector conditions{tree_of(twigs, "A wo")};
  std::ignore = match_lists(conditions, std::vector{parse_word_list("list", "man")}, 1);
  EXPECT_THAT(*conditions[0].matches,
              ElementsAre(testing::Field(&NodeSpan::node, 2), testing::Field(&NodeSpan::node, 191)));
}

TEST(Patterns, ALoopIsMarkedFromItsSecondRound) {
  const auto periods = [](std::string_view letters) {
    std::vector<std::string> tokens;
    for (const char letter : letters) tokens.emplace_back(1, letter);
    TreeCondition condition = chain_of(tokens);
    mark_loops(condition.tree);
    std::string marks;
    for (const TreeNode& node : std::span(condition.tree.nodes).subspan(1))
      marks += std::to_string(node.loop_period.value_or(0));
    return marks;
  };
  EXPECT_EQ(periods("xabcdabcdaby"), "000004444440");
  EXPECT_EQ(periods("abcdabcx"), "00000000");
  EXPECT_EQ(periods("aaab"), "0000");
  EXPECT_EQ(periods("baaaaa"), "001111");
}

TEST(Patterns, WinnersAreComparedByTheirTextWhateverTheirTokens) {
  std::vector conditions{chain_of({" to", " swim", " far"}), chain_of({" t", "o sw", "im", " fast"}),
                         chain_of({" to swim far"}), chain_of({" to", " run"})};
  mark_first_differences(conditions);
  std::vector<std::optional<int>> nodes;
  nodes.reserve(conditions.size());
  for (const TreeCondition& condition : conditions) nodes.push_back(condition.first_difference);
  EXPECT_THAT(nodes, ElementsAre(2, 4, std::nullopt, 2));
}

}  // namespace
}  // namespace otherwords
