// Cases worked by hand, on table models.
#include <cmath>

#include "explore/beam_search.h"
#include "support/fixtures.h"
#include "support/table_model.h"

namespace otherwords {
namespace {

using testing::ElementsAre;

constexpr TokenId a = 0;
constexpr TokenId b = 1;
constexpr TokenId end = 2;
const TableModel::Table steady{
    .vocabulary = {"a", "b", "<end>"}, .end_of_text = {end}, .usual_row = {0.5, 0.2, 0.3}};

Tree search(const TableModel::Table& table, BeamOptions options, std::vector<TokenId> prompt = {b}) {
  TableModel model(table);
  options.end_of_text = table.end_of_text;
  std::vector<BeamSearch> searches{{Prefix(std::move(prompt)), options}};
  run_searches(model, searches, {}, [](std::size_t, const BeamStep&) {});
  return searches[0].tree();
}

auto is_beam(const std::vector<TokenId>& ids, double score) {
  return AllOf(testing::Field(&Beam::token_ids, ids),
               testing::Field(&Beam::score, testing::DoubleNear(score, 5e-4)));
}

TEST(BeamSearch, ByDefaultALongerBeamCanDisplaceAFinishedOne) {
  const Tree tree = search(steady, {.beams = 2, .length = 3});
  EXPECT_THAT(tree.beams, ElementsAre(is_beam({a, a, a}, -0.693), is_beam({a, a, end}, -0.863)));
  EXPECT_EQ(tree.beams[1].text, "aa");
  EXPECT_EQ(tree.ended, SearchEnd::length);
  EXPECT_NEAR(std::exp(*tree.beams_logprob), 0.125 + 0.075, 1e-12);
}

TEST(BeamSearch, EarlyStoppingEndsWhenEnoughHaveFinished) {
  const Tree tree = search(steady, {.beams = 2, .length = 3, .early_stopping = EarlyStopping::at_once});
  EXPECT_THAT(tree.beams, ElementsAre(is_beam({a, end}, -0.949), is_beam({end}, -1.204)));
  EXPECT_EQ(tree.ended, SearchEnd::settled);
}

TEST(BeamSearch, NoLengthPenaltyFavoursShortBeams) {
  EXPECT_THAT(search(steady, {.beams = 2, .length = 3, .length_penalty = 0}).beams,
              ElementsAre(is_beam({end}, -1.204), is_beam({a, end}, -1.897)));
}

TEST(BeamSearch, TheLengthPenaltyDoesNotCountThePrompt) {
  EXPECT_THAT(search(steady, {.beams = 2, .length = 3}, std::vector<TokenId>(300, b)).beams,
              ElementsAre(is_beam({a, a, a}, -0.693), is_beam({a, a, end}, -0.863)));
}

TEST(BeamSearch, KeepsEveryHypothesisWithItsFate) {
  // Step 1: a .5, end .3, b .2. Step 2: aa .25, a-end .15, then ab and ba at .1, of which one has room.
  const Tree tree = search(steady, {.beams = 2, .length = 3, .alternatives = 2});
  using Fate = std::tuple<int, TokenId, NodeStatus, std::optional<int>>;
  std::vector<Fate> fates;
  for (const TreeNode& node : std::span(tree.nodes).subspan(1)) {
    fates.emplace_back(*node.parent, node.token->token.id, node.status, node.end_step);
  }
  EXPECT_THAT(fates, ElementsAre(Fate(0, a, NodeStatus::extended, {}), Fate(0, end, NodeStatus::eos, 1),
                                 Fate(0, b, NodeStatus::dropped, 2), Fate(1, a, NodeStatus::extended, {}),
                                 Fate(1, end, NodeStatus::eos, 2), Fate(1, b, NodeStatus::dropped, 3),
                                 Fate(4, a, NodeStatus::length, 3), Fate(4, end, NodeStatus::eos, 3)));
  EXPECT_NEAR(*tree.nodes[0].left_out_probability, 0, 1e-12);
  EXPECT_NEAR(*tree.nodes[4].left_out_probability, 0.2, 1e-12);
  EXPECT_EQ(tree.nodes[3].left_out_probability, 1);
  EXPECT_EQ(tree.nodes[7].left_out_probability, std::nullopt);
  EXPECT_EQ(tree.nodes[3].rank, 3);
  EXPECT_EQ(tree.nodes[3].next.size(), 2);
  EXPECT_NEAR(tree.nodes[8].path_logprob, std::log(0.5 * 0.5 * 0.3), 1e-12);
}

TEST(BeamSearch, TheBeamStaysFullWhenTheLikeliestTokensAllEndTheText) {
  const Tree tree =
      search({.vocabulary = {"a", "b", "<1>", "<2>", "<3>"},
              .end_of_text = {2, 3, 4},
              .usual_row = {0.99, 0.004, 0.003, 0.002, 0.001},
              .row_after = {{3, {0.15, 0.1, 0.3, 0.25, 0.2}}}},
             {.beams = 2, .length = 4, .early_stopping = EarlyStopping::when_unable_to_improve}, {3});
  std::vector<std::pair<TokenId, bool>> first_step;
  for (const TreeNode& node : tree.nodes) {
    if (node.depth == 1) first_step.emplace_back(node.token->token.id, node.status == NodeStatus::eos);
  }
  EXPECT_THAT(first_step,
              ElementsAre(std::pair(2, true), std::pair(3, true), std::pair(a, false), std::pair(b, false)));
}

TEST(BeamSearch, OneBeamIsGreedyAndEndsAtTheFirstEndOfText) {
  const Tree tree =
      search({.vocabulary = {"a", "b", "<end>"},
              .end_of_text = {end},
              .usual_row = {1, 0, 0},
              .row_after = {{b, {0.49, 0, 0.51}}}},
             {.beams = 1, .length = 9, .early_stopping = EarlyStopping::when_unable_to_improve});
  EXPECT_THAT(tree.beams, ElementsAre(is_beam({end}, std::log(0.51))));
  EXPECT_EQ(tree.nodes.size(), 2);
}

TEST(BeamSearch, ABanCountsThePromptAndRaisesNoOtherToken) {
  const Tree tree = search(steady, {.beams = 1, .length = 5, .no_repeat_ngram = 2}, {a, a});
  EXPECT_THAT(tree.beams, ElementsAre(is_beam({end}, std::log(0.3))));
  EXPECT_EQ(tree.nodes[1].rank, 2);
}

TEST(BeamSearch, EndsWithNoBeamWhenEveryTokenIsBanned) {
  const Tree tree = search(steady, {.beams = 2, .length = 5, .no_repeat_ngram = 1}, {a, b, end});
  EXPECT_TRUE(tree.beams.empty());
  EXPECT_EQ(tree.beams_logprob, std::nullopt);
}

TEST(BeamSearch, ACharacterSplitOverTokensBelongsToItsLastPiece) {
  const Tree tree = search({.vocabulary = {" \xF0\x9F", "\xAB", "\x96!"},
                            .usual_row = {1, 0, 0},
                            .row_after = {{0, {0, 1, 0}}, {1, {0, 0, 1}}}},
                           {.beams = 1, .length = 3}, {2});
  EXPECT_EQ(tree.nodes[1].added_text, " ");
  EXPECT_EQ(tree.nodes[2].added_text, "");
  EXPECT_EQ(tree.nodes[3].added_text, "🫖!");
  EXPECT_EQ(tree.beams[0].text, " 🫖!");
}

TEST(RunSearches, AsksOnceAStepAndOnceForEachDistinctPrefix) {
  TableModel model(steady);
  std::vector<BeamSearch> searches{{Prefix({a}), {.beams = 2, .length = 2}},
                                   {Prefix({a}), {.beams = 2, .length = 3}},
                                   {Prefix({b}), {.beams = 2, .length = 2}}};
  run_searches(model, searches, {}, [](std::size_t, const BeamStep&) {});
  EXPECT_THAT(model.batch_sizes, ElementsAre(2, 4, 2));
}

TEST(RunSearches, AStopKeepsTheBestSoFar) {
  TableModel model(steady);
  std::vector<BeamSearch> searches{{Prefix({b}), {.beams = 2, .length = 9, .end_of_text = {end}}}};
  std::stop_source source;
  run_searches(model, searches, {.stop = source.get_token()}, [&](std::size_t, const BeamStep& step) {
    if (step.number == 2) source.request_stop();
  });
  EXPECT_EQ(searches[0].tree().ended, SearchEnd::stopped);
  EXPECT_THAT(searches[0].tree().beams, ElementsAre(is_beam({a, a}, -0.693), is_beam({a, end}, -0.949)));
}

}  // namespace
}  // namespace otherwords
