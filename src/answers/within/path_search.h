#pragma once

#include <array>
#include <map>
#include <memory>
#include <random>
#include <span>
#include <vector>

#include "answers/within/estimate.h"
#include "answers/within/occurrences.h"
#include "explore/sampling.h"
#include "explore/word_ends.h"

namespace otherwords {

// Estimates the chance that the next tokens contain each answer, without waiting for it to be drawn.
//
// At each step of a sampled path the model gives the exact chance that an answer starts there. Whether it
// then goes on to its last token, and its word ends, takes a look ahead. That is done at random, the more
// often the more it matters, and weighted to make up for the rest. A path's sum of these chances, up to the
// answer's first occurrence, has the wanted mean. What the path really holds corrects it for the spellings
// that were not watched, so the estimate has no bias.
class PathSearch {
 public:
  struct Setting {
    Prefix prompt;
    int tokens = 0;
    SamplerSettings sampler;
    RandomStream stream;
  };

  // All but the setting and the answers must outlive it.
  PathSearch(Setting setting, std::span<const Answer> answers, const Tokenizer& tokenizer,
             const TokenSpellings& spellings, WordEndSets& ends);

  // So many fit in the model's cache, where the look ahead finds them again.
  [[nodiscard]] int paths_in_a_round() const;

  // A stop leaves the earlier rounds whole.
  void add_paths(int count, LanguageModel& model, const Monitor& monitor);

  [[nodiscard]] Within result(std::size_t answer) const;

 private:
  // A text that some path has begun with.
  struct Node {
    int parent = -1;
    TokenId last = 0;
    int depth = 0;
    double logprob = 0;
    bool has_ended = false;  // Some path has, here.
  };

  // A node in the present round.
  struct Visit {
    int node = 0;
    std::string bytes;  // With the end of the prompt before them.
    std::string_view ending;
    std::vector<float> first_tokens;
    std::vector<int> paths;
  };

  struct Path {
    std::vector<TokenId> ids;
    std::vector<int> visits;  // Before each of its tokens.
    std::string bytes;
    int node = 0;
  };

  struct Form : SpelledForm {
    std::size_t first = 0;  // Among the watched tokens.
    // Of the chance that it is finished once begun, weighted by the chance that it is begun.
    double weight = 0;
    double sum = 0;
    double sum_of_squares = 0;

    [[nodiscard]] double usual_rest() const;
    [[nodiscard]] double doubt() const;
  };

  // What a look ahead has found.
  struct Rest {
    double tokens = 1;  // The chance of the form's later tokens.
    double word_end = 1;
    double sure_end = 1;   // Without the tokens after which the word could still go on.
    double first = 0;      // The chance of its first token.
    bool is_whole = true;  // False after an apostrophe or the like, where it is no word of its own.
  };

  struct Target {
    SoughtAnswer sought;
    std::vector<Form> forms;
    std::map<std::pair<int, std::size_t>, Rest> rests;  // By node and form.
    std::map<std::vector<TokenId>, double> found;       // Texts that have it, with the chance of that.
    PathSums paths;
  };

  // A form that may start at a visit.
  struct Start {
    int visit = 0;
    std::size_t form = 0;
    double first = 0;
    double inclusion = 1;  // The chance of a look ahead.
    bool is_looked_at = false;
  };

  struct Round {
    std::vector<Visit> visits;
    std::vector<Path> paths;
  };

  [[nodiscard]] std::vector<TokenId> ids_at(int node) const;
  [[nodiscard]] Prefix prefix_with(std::span<const TokenId> ids) const;
  [[nodiscard]] Round sample_round(int count, LanguageModel& model, const Monitor& monitor);
  [[nodiscard]] bool can_start(const Form& form, const Visit& visit) const;
  [[nodiscard]] std::vector<Start> choose_starts(const Target& target, const Round& round, double looks);
  void look_ahead(std::span<const std::vector<Start>> starts, const Round& round, LanguageModel& model,
                  const Monitor& monitor);
  void add_sums(Target& target, std::span<const Start> starts, const Round& round) const;
  [[nodiscard]] bool takes(const Path& path, int depth, const Form& form) const;
  void note_ended_paths(const Round& round);

  Setting setting_;
  const Tokenizer* tokenizer_;
  // Apart, so that the paths do not depend on the answers.
  std::mt19937_64 path_random_;
  std::mt19937_64 look_random_;
  std::string prompt_end_;
  std::vector<TokenId> watched_;
  // By a word's ending: the tokens after which it is over, and those after which it surely is.
  std::map<std::string_view, std::array<std::shared_ptr<const TokenSet>, 2>> end_sets_;
  std::vector<Target> targets_;
  std::vector<Node> nodes_{1};
  std::map<std::pair<int, TokenId>, int> children_;
};

}  // namespace otherwords
