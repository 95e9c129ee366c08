#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "engine/neighbours.h"
#include "samples/graph/build_graph.h"
#include "text/units.h"

namespace otherwords {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;
using Texts = std::vector<std::string>;
using Labels = std::vector<std::pair<std::string, int>>;

// Words are directions in a plane, in degrees, so that a cosine can be worked by hand. Others have no
// meaning.
using Angles = std::map<std::string, double>;

WordGraph graph_of(const std::vector<SampleCondition>& conditions, const MergeOptions& merge,
                   const Angles& angles, const CorpusOptions& options) {
  const Corpus corpus = make_corpus(conditions, options);
  std::vector<std::vector<float>> vectors;
  for (const std::string& key : corpus.keys) {
    const double radians = angles.contains(key) ? angles.at(key) * M_PI / 180 : 0;
    const float length = angles.contains(key) ? 1 : 0;
    vectors.push_back(
        {length * static_cast<float>(std::cos(radians)), length * static_cast<float>(std::sin(radians))});
  }
  Meanings meanings{.vectors = {vectors.begin(), vectors.end()}};
  meanings.neighbours = find_neighbours(meanings.vectors, merge.threshold.value_or(1), 16, {});
  return build_graph(conditions, corpus, Similarity(corpus, meanings, merge), {});
}

SampleCondition condition_of(const Texts& texts) {
  SampleCondition condition;
  for (const std::string& text : texts) condition.outputs.push_back({.text = text});
  return condition;
}

Labels labels(const Texts& texts, const MergeOptions& merge = {}, const Angles& angles = {}) {
  Labels found;
  for (const GraphNode& node : graph_of({condition_of(texts)}, merge, angles, {.most_outputs = 100}).nodes) {
    found.emplace_back(node.label, node.count);
  }
  return found;
}

auto node(const char* label, int count) { return std::pair(std::string(label), count); }

TEST(WordGraph, ACollapsedChainInventsNoText) {
  EXPECT_THAT(labels({"red fox", "red fox jumps high"}),
              ElementsAre(node("red fox", 2), node("jumps high", 1)));
}

TEST(WordGraph, AnOutputInsideAnotherKeepsItsPath) {
  EXPECT_THAT(labels({"big red fox", "red fox"}), ElementsAre(node("big", 1), node("red fox", 2)));
}

TEST(WordGraph, OtherScriptsStayDistinctWords) {
  EXPECT_THAT(labels({"你好", "Привет", "café", "ПРИВЕТ!", "cafe\u0301", "🫖", "…"}),
              UnorderedElementsAre(node("你好", 1), node("ПРИВЕТ!", 2), node("cafe\u0301", 2), node("🫖", 1),
                                   node("…", 1)));
}

TEST(WordGraph, WordsMergeWhileTheirCosineLessTheDistanceIsAboveTheThreshold) {
  const Angles angles{{"big", 0}, {"large", 50}};  // A cosine of 0.643.
  const MergeOptions merge{.threshold = 0.5};
  EXPECT_THAT(labels({"big", "x y large"}, merge, angles), ElementsAre(node("x y", 1), node("big/large", 2)));
  EXPECT_THAT(labels({"big", "x y z large"}, merge, angles),
              UnorderedElementsAre(node("big", 1), node("x y z large", 1)));
  EXPECT_EQ(labels({"big", "large"}, {.threshold = 0.65}, angles).size(), 2);
}

TEST(WordGraph, NeighboursDecideForStopWords) {
  const MergeOptions merge{.threshold = 0.5};
  const Angles angles{{"mat", 0}, {"rug", 30}, {"ice", 80}, {"a", 0}, {"the", 0}};
  EXPECT_THAT(labels({"sat the mat", "sat a rug"}, merge, angles), ElementsAre(node("sat a/the mat/rug", 2)));
  EXPECT_EQ(labels({"p the q", "r the s"}, merge).size(), 2);
  // A mean of 1 and 0.17 is enough for equal words only.
  EXPECT_THAT(labels({"sat the mat", "sat the ice"}, merge, angles), testing::Contains(node("sat the", 2)));
  EXPECT_THAT(labels({"sat the mat", "sat a ice"}, merge, angles), testing::Contains(node("sat", 2)));
}

TEST(WordGraph, ContrastsMergeOnlyOnRequest) {
  for (const auto& [a, b] : std::vector<std::pair<std::string, std::string>>{{"1745", "1746"},
                                                                             {"3.5", "35"},
                                                                             {"-5", "5"},
                                                                             {"two", "three"},
                                                                             {"٣", "٤"},
                                                                             {"is", "isn't"},
                                                                             {"always", "never"},
                                                                             {"fair", "unfair"},
                                                                             {"careful", "careless"},
                                                                             {"he", "she"},
                                                                             {"her", "their"},
                                                                             {"king", "queen"}}) {
    const Angles angles{{a, 0}, {b, 1}};
    const Texts texts{"born " + a + " here", "born " + b + " here"};
    EXPECT_THAT(
        labels(texts, {.threshold = 0.5}, angles),
        UnorderedElementsAre(node("born", 2), node(a.c_str(), 1), node(b.c_str(), 1), node("here", 2)));
    EXPECT_EQ(labels(texts, {.threshold = 0.5, .merge_contrasts = true}, angles).size(), 1) << a;
  }
}

TEST(WordGraph, OppositesDoNotMeetThroughAThirdWord) {
  const Angles angles{{"fair", 0}, {"unfair", 2}, {"even", 1}};
  EXPECT_THAT(labels({"even", "even", "fair", "unfair"}, {.threshold = 0.5}, angles),
              UnorderedElementsAre(node("even/fair", 3), node("unfair", 1)));
}

TEST(WordGraph, ALabelShowsEveryVariantAboveAFifth) {
  const Angles angles{{"big", 0}, {"large", 5}, {"huge", 10}};
  const Texts texts{"big", "big", "big", "Big,", "big", "large", "large", "large", "huge", "huge"};
  const GraphNode only =
      graph_of({condition_of(texts)}, {.threshold = 0.5}, angles, {.most_outputs = 100}).nodes.at(0);
  EXPECT_EQ(only.label, "big/large/…");
  EXPECT_EQ(only.pieces.at(0).others, 2);
  EXPECT_EQ(only.variants.size(), 4);
}

TEST(WordGraph, AStepHasAProbabilityOnlyWhereItIsWholeTokens) {
  const auto output = [](const char* text, std::vector<OutputToken> tokens) {
    return Output{.text = text, .tokens = tokens, .logprob = -9, .finish = Finish::eos};
  };
  SampleCondition condition;
  condition.outputs = {
      output("red fox", {{1, std::log(0.5), 2}, {2, std::log(0.4), 3}, {3, std::log(0.3), 7}, {0, -5, 7}}),
      output("red hen", {{4, std::log(0.1), 3}, {5, std::log(0.7), 7}, {0, -5, 7}}),
      output("red owl", {{6, std::log(0.9), 5}, {7, std::log(0.9), 7}, {0, -5, 7}})};
  std::map<std::string, std::optional<double>> found;
  for (const GraphNode& each : graph_of({condition}, {}, {}, {.most_outputs = 9}).nodes)
    found[each.label] = each.mean_probability;
  EXPECT_NEAR(*found["red"], (0.2 + 0.1) / 2, 1e-12);
  EXPECT_NEAR(*found["fox"], 0.3, 1e-12);
  EXPECT_EQ(found["owl"], std::nullopt);
}

TEST(WordGraph, RanksSurviveManyInsertionsInOnePlace) {
  Texts texts;
  for (int i = 0; i < 200; ++i)
    texts.push_back("start w" + std::to_string(i + 1000) + " w" + std::to_string(i + 1001) + " end");
  for (const GraphPath& path : graph_of({condition_of(texts)}, {}, {}, {.most_outputs = 200}).paths) {
    EXPECT_EQ(std::ranges::adjacent_find(path.steps, std::greater_equal(), &GraphStep::node),
              path.steps.end());
  }
}

// What a graph says of each text, whichever output it was.
auto shape_of(const WordGraph& graph) {
  std::multiset<std::pair<int, std::vector<std::pair<int, std::string>>>> paths;
  for (const GraphPath& path : graph.paths) {
    std::vector<std::pair<int, std::string>> steps;
    steps.reserve(path.steps.size());
    for (const GraphStep& step : path.steps)
      steps.emplace_back(step.node, step.text + "|" + graph.nodes[step.node].label);
    paths.emplace(path.condition, steps);
  }
  return paths;
}

TEST(WordGraph, HoldsForAnyOutputs) {
  const Texts parts{" the", " a", " of", " big", " large", " fox", " Fox,", " dog.", " not", " 17", " she",
                    "he",   " ",  "\n",  "—",    "東京",   "は",   "🫖",    "é",     "שלום", "!"};
  const Angles angles{{"big", 0}, {"large", 20}, {"fox", 50}, {"dog", 70}, {"the", 100}, {"of", 130}};
  EXPECT_TRUE(rc::check([&] {
    const auto text = rc::gen::map(
        rc::gen::scale(0.2, rc::gen::container<Texts>(rc::gen::elementOf(parts))),
        [](const Texts& chosen) { return std::accumulate(chosen.begin(), chosen.end(), std::string()); });
    const auto texts = rc::gen::scale(0.5, rc::gen::container<Texts>(text));
    std::vector<SampleCondition> conditions{condition_of(*texts), condition_of(*texts)};
    conditions[1].label = "second";
    const MergeOptions merge{.threshold =
                                 *rc::gen::element<std::optional<double>>(std::nullopt, 0.0, 0.5, 0.9)};
    const CorpusOptions options{*rc::gen::element(Split::word, Split::word, Split::phrase, Split::sentence),
                                *rc::gen::element<std::size_t>(10, 1000, 1000)};
    const WordGraph graph = graph_of(conditions, merge, angles, options);

    const std::size_t outputs = conditions[0].outputs.size() + conditions[1].outputs.size();
    RC_ASSERT(graph.sample_seed.has_value() == (outputs > options.most_outputs));
    std::set<std::pair<int, int>> owners;
    std::vector<std::vector<int>> counts(graph.nodes.size(), {0, 0});
    for (const GraphPath& path : graph.paths) {
      RC_ASSERT(owners.emplace(path.condition, path.output).second);
      std::string joined;
      for (int last = -1; const GraphStep& step : path.steps) {
        RC_ASSERT(step.node > last);
        last = step.node;
        joined += step.text;
        ++counts.at(step.node).at(path.condition);
      }
      RC_ASSERT(joined == conditions[path.condition].outputs.at(path.output).text);
    }
    RC_ASSERT(owners.size() == std::min(outputs, options.most_outputs));
    for (std::size_t id = 0; id < counts.size(); ++id) {
      const GraphNode& each = graph.nodes[id];
      RC_ASSERT(each.counts == counts[id]);
      RC_ASSERT(each.count == counts[id][0] + counts[id][1]);
      RC_ASSERT(each.count == std::transform_reduce(each.variants.begin(), each.variants.end(), 0,
                                                    std::plus(), std::mem_fn(&NodeVariant::count)));
    }

    std::mt19937 random(*rc::gen::arbitrary<unsigned>());
    for (SampleCondition& condition : conditions) std::ranges::shuffle(condition.outputs, random);
    RC_ASSERT(shape_of(graph_of(conditions, merge, angles, options)) == shape_of(graph));
  }));
}

Texts cut(const std::string& text, std::vector<std::size_t> (*ends_of)(std::string_view)) {
  Texts pieces;
  for (std::size_t begin = 0; const std::size_t end : ends_of(text)) {
    pieces.push_back(text.substr(begin, end - begin));
    begin = end;
  }
  return pieces;
}

TEST(Units, AreCutInAnyScript) {
  EXPECT_THAT(cut(" Well-known (1909—1913)—she said.\n", word_ends),
              ElementsAre(" Well-known", " (1909—1913)—", "she", " said.\n"));
  EXPECT_THAT(cut("東京は「大きい」。", word_ends), ElementsAre("東京", "は", "「大きい」。"));
  EXPECT_THAT(cut("Yes, 1,000 came: all.\nNo", phrase_ends),
              ElementsAre("Yes,", " 1,000 came:", " all.", "\nNo"));
  EXPECT_THAT(cut("你好，世界。再见", phrase_ends), ElementsAre("你好，", "世界。", "再见"));
  EXPECT_THAT(cut("It is 3.5 m, no more. Is it?\nsnow falls\nsoftly", sentence_ends),
              ElementsAre("It is 3.5 m, no more.", " Is it?", "\nsnow falls", "\nsoftly"));
}

TEST(Units, MatchWithoutCaseOrPunctuationButWithTheirNumbers) {
  for (const auto& [text, key] :
       std::vector<std::pair<std::string, std::string>>{{" “Straße,”", "strasse"},
                                                        {"It’s", "it's"},
                                                        {"**bold**", "bold"},
                                                        {"trust-busting,", "trust busting"},
                                                        {"(1909–1913)", "1909-1913"},
                                                        {"3.5.", "3.5"},
                                                        {"−5", "-5"},
                                                        {"50%", "50%"},
                                                        {" …", "…"},
                                                        {"\n", "\n"}}) {
    EXPECT_EQ(matching_key(text), key);
  }
}

}  // namespace
}  // namespace otherwords
