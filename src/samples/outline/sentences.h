#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "request/word_embeddings.h"
#include "samples/document.h"
#include "samples/statistics/distances.h"
#include "text/english.h"

// The sentences of outputs, as an outline compares them.
namespace otherwords {

struct ReadSentence {
  std::string_view text;
  SentenceForm form = SentenceForm::prose;
  std::string wording;     // What is embedded: its gist, and in long outputs without names.
  std::vector<int> words;  // Those that are neither stop words nor names, sorted, each once.
  std::vector<int> marks;  // Numbers, letters that name a choice, and the names that stay. Likewise.
  int length = 0;          // In words.
  bool is_negated = false;
  bool is_question = false;
  bool is_speech = false;
  bool has_stage_business = false;
};

class SentenceReader {
 public:
  // Learns from the outputs which words are names. Those of the prompts are not, since they are the subject.
  SentenceReader(std::span<const SampleCondition> conditions, english::WordSet stop_words);

  // They point into the text.
  [[nodiscard]] std::vector<ReadSentence> read(std::string_view text);

  // Whether they say different things, however alike an embedder finds them: their numbers or names differ,
  // only one is a question, or they share words but for a negation or an opposite.
  [[nodiscard]] bool contrast(const ReadSentence& a, const ReadSentence& b) const;

  // A row of length 1 for each. Without an embedder it stands for the sentence's words, the rare ones most.
  [[nodiscard]] Matrix vectors_of(std::span<const ReadSentence* const> sentences,
                                  WordEmbeddings* embeddings) const;

  // The same for whole outputs, as the means of their sentences, which the outline has embedded already.
  [[nodiscard]] Matrix mean_vectors_of(std::span<const std::string> texts, WordEmbeddings& embeddings);

 private:
  [[nodiscard]] bool is_name(const Word& word) const;
  [[nodiscard]] std::string without_names(std::string_view text, const Words& words) const;

  english::WordSet stop_words_;
  bool hides_names_;
  Vocabulary vocabulary_;
  std::vector<bool> names_;              // By key.
  std::vector<std::vector<int>> poles_;  // By key.
};

}  // namespace otherwords
