#include "tree/keywords.h"

#include <Eigen/Core>
#include <algorithm>
#include <functional>
#include <map>

#include "core/utf8.h"
#include "explore/continuation.h"
#include "models/model_pool.h"
#include "request/word_embeddings.h"
#include "text/english.h"
#include "text/letter_case.h"
#include "text/units.h"
#include "tree/branches.h"

namespace otherwords {

namespace {

double along(std::span<const float> vector, std::span<const float> axis) {
  const Eigen::Map<const Eigen::VectorXf> word(vector.data(), std::ssize(vector));
  const Eigen::Map<const Eigen::VectorXf> direction(axis.data(), std::ssize(axis));
  return word.normalized().dot(direction);
}

// By power iteration, since all of a 4,096-wide table's components would take minutes. Takes it out of the
// rows.
Eigen::VectorXf take_principal_axis(Eigen::MatrixXf& rows) {
  constexpr int iterations = 120;
  Eigen::VectorXf axis = rows.row(0).normalized();
  for (int i = 0; i < iterations; ++i) {
    const Eigen::VectorXf scores = rows * axis;
    axis = (rows.transpose() * scores).normalized();
  }
  const Eigen::VectorXf scores = rows * axis;
  rows.noalias() -= scores * axis.transpose();
  return axis;
}

}  // namespace

WordPlane::WordPlane(const std::vector<std::vector<float>>& reference) {
  Eigen::MatrixXf rows(std::ssize(reference), std::ssize(reference.front()));
  for (Eigen::Index row = 0; row < rows.rows(); ++row) {
    rows.row(row) = Eigen::Map<const Eigen::VectorXf>(reference[row].data(), rows.cols()).normalized();
  }
  const Eigen::RowVectorXf mean = rows.colwise().mean();
  rows.rowwise() -= mean;
  // With GPT-2, the second and third components keep related words closer together than the first and second.
  take_principal_axis(rows);
  while (axes_.size() < 2) {
    const Eigen::VectorXf axis = take_principal_axis(rows);
    axes_.emplace_back(axis.begin(), axis.end());
    std::vector<double>& places = sorted_reference_.emplace_back();
    for (const std::vector<float>& word : reference) places.push_back(along(word, axes_.back()));
    std::ranges::sort(places);
  }
}

double WordPlane::place(std::span<const float> vector, std::size_t axis) const {
  const std::vector<double>& places = sorted_reference_[axis];
  const auto below = std::ranges::lower_bound(places, along(vector, axes_[axis])) - places.begin();
  return (2 * static_cast<double>(below) / static_cast<double>(places.size())) - 1;
}

namespace {

std::vector<ByteRange> find_content_words(std::string_view text, std::size_t from) {
  std::vector<ByteRange> words = find_words(text, WordRule::unicode);
  std::erase_if(words, [&](const ByteRange& word) {
    return word.begin < from || !is_content_word(text.substr(word.begin, word.end - word.begin));
  });
  return words;
}

}  // namespace

bool is_content_word(std::string_view word) {
  // Shorter ones are mostly pieces of words, or other languages' function words.
  return word.size() > 2 && has_letter(word) && !english::stop_words().contains(matching_key(word)) &&
         !english::is_negation(matching_key(word));
}

std::vector<Keyword> place_keywords(std::span<TreeCondition> conditions, const WordPlane& plane,
                                    const WordVectors& vectors_of) {
  std::vector<std::vector<NodeSpan>> uses;
  std::map<std::string, int> indices;
  for (const TreeCondition& condition : conditions) {
    for (const NodeSpan& use : uses.emplace_back(find_in_branches(condition, find_content_words)))
      indices[use.text] = -1;
  }
  std::vector<std::string> words;
  words.reserve(indices.size());
  for (const auto& [word, index] : indices) words.push_back(word);
  const std::vector<std::vector<float>> vectors = vectors_of(words);

  std::vector<Keyword> keywords;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (vectors[i].empty()) continue;
    indices[words[i]] = static_cast<int>(keywords.size());
    keywords.push_back({words[i], plane.place(vectors[i], 0), plane.place(vectors[i], 1),
                        std::vector<int>(conditions.size())});
  }
  for (std::size_t index = 0; index < conditions.size(); ++index) {
    conditions[index].keywords.emplace();
    for (const NodeSpan& use : uses[index]) {
      const int keyword = indices[use.text];
      if (keyword < 0) continue;
      conditions[index].keywords->push_back({use, keyword});
      ++keywords[keyword].counts[index];
    }
  }
  return keywords;
}

namespace {

// The first whole words of a vocabulary, which are its commonest. A vocabulary with hardly any gives its
// letters.
std::vector<std::string> reference_words(const ModelPlan& model) {
  constexpr std::size_t enough = 2000;
  std::vector<std::string> words;
  std::vector<std::string> pieces;
  for (TokenId id = 0; id < model.info.vocabulary_size && words.size() < enough; ++id) {
    const Token token = model.tokenizer->token(id);
    if (token.special || token.bytes.empty() || find_invalid_utf8(token.bytes)) continue;
    pieces.push_back(token.bytes);
    if (token.bytes.size() <= 4 || !token.bytes.starts_with(' ')) continue;
    if (const std::string word = token.bytes.substr(1); is_content_word(word) && word == in_lower_case(word))
      words.push_back(word);
  }
  pieces.resize(std::min(pieces.size(), enough));
  return words.size() >= 20 ? words : pieces;
}

// The mean of a word's tokens, as it stands in the middle of a sentence.
WordVectors table_vectors(const PlannedCondition& planned, RunContext& context) {
  return [&planned, &context](std::span<const std::string> words) {
    const LanguageModel& model = context.models->language_model(planned.model_name, context.monitor);
    const ContinuationEncoder encoder(*planned.model->tokenizer, {}, TypedSpecials::as_text);
    std::vector<std::vector<float>> vectors;
    for (const std::string& word : words) {
      std::vector<float>& sum = vectors.emplace_back();
      for (const TokenId id : encoder.encode(" " + word).ids) {
        const std::vector<float> own = model.embedding(id);
        sum.resize(own.size());
        std::ranges::transform(sum, own, sum.begin(), std::plus());
      }
    }
    return vectors;
  };
}

WordVectors encoder_vectors(const std::string& embedder, RunContext& context) {
  return [embedder, &context](std::span<const std::string> words) {
    std::vector<std::vector<float>> vectors;
    WordEmbeddings embeddings(embedder, context);
    for (const std::span<const float> vector : embeddings.embed(words))
      vectors.emplace_back(vector.begin(), vector.end());
    return vectors;
  };
}

}  // namespace

KeywordMap map_keywords(std::span<TreeCondition> conditions, std::span<const PlannedCondition> planned,
                        const TreeRequest& request, RunContext& context) {
  // A server or a worker does not show its embedding table.
  const bool one_model = group_by_model(planned).size() == 1 && !planned.front().condition.model.server &&
                         !planned.front().model->runner;
  const std::string name = one_model ? planned.front().model_name : request.embedder;
  const WordVectors vectors_of =
      one_model ? table_vectors(planned.front(), context) : encoder_vectors(name, context);
  const auto model = context.models->plan(name, context.monitor);
  const auto plane = context.models->cached<WordPlane>(name, context.monitor);
  if (plane->is_empty()) {
    context.announce("Laying out the keywords' colours");
    std::vector<std::vector<float>> reference = vectors_of(reference_words(*model));
    std::erase(reference, std::vector<float>());
    if (reference.empty())
      throw Error(ErrorCode::unsupported,
                  name + " has no words to place keywords among; choose another model.", "keywords");
    *plane = WordPlane(reference);
  }
  return {model->info.reference, place_keywords(conditions, *plane, vectors_of)};
}

}  // namespace otherwords
