#pragma once

#include <llama-cpp.h>

#include <cstdint>
#include <span>
#include <vector>

namespace otherwords::gguf {

struct Text {
  std::vector<llama_token> ids;
  std::size_t first = 0;  // Logits are wanted after this token and each later one.
};

// Computes texts in llama.cpp's sequences, which share the keys and values of what they begin with alike.
class Sequences {
 public:
  Sequences(llama_model* model, int context_tokens, int threads);

  // Sends the wanted rows as they are computed.
  void compute(std::span<const Text> texts);

 private:
  struct Sequence {
    std::vector<llama_token> ids;
    std::size_t computed = 0;  // The rest are waiting in the batch.
    std::uint64_t last_used = 0;
  };

  struct Waiting {
    llama_seq_id sequence;
    llama_pos position;
    int text;  // -1 if its logits are not wanted.
  };

  [[nodiscard]] std::size_t shared_tokens(const Sequence& sequence, const Text& text) const;
  [[nodiscard]] std::size_t used_cells() const;
  void drop(llama_seq_id id);
  // The least recently used goes, if it must, but never `kept`.
  [[nodiscard]] llama_seq_id make_room(std::size_t tokens, llama_seq_id kept);
  void add(const Text& text, int index);
  void flush();

  llama_context_ptr context_;
  bool has_state_;  // A recurrent layer has only the state after a sequence's last token.
  std::size_t cells_;
  int vocabulary_size_;
  std::vector<Sequence> sequences_;
  std::vector<Waiting> batch_;
  std::uint64_t clock_ = 0;
};

}  // namespace otherwords::gguf
