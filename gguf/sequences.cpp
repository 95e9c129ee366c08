#include "sequences.h"

#include <algorithm>
#include <utility>

#include "channel.h"

namespace otherwords::gguf {
namespace {

constexpr std::size_t batch_tokens = 256;

std::size_t common_length(std::span<const llama_token> one, std::span<const llama_token> other) {
  return std::ranges::mismatch(one, other).in1 - one.begin();
}

}  // namespace

Sequences::Sequences(llama_model* model, int context_tokens, int threads)
    : has_state_(llama_model_is_recurrent(model) || llama_model_is_hybrid(model)),
      cells_(std::max(context_tokens, 4096)),
      vocabulary_size_(llama_vocab_n_tokens(llama_model_get_vocab(model))),
      sequences_(has_state_ ? 16 : 256) {
  llama_context_params settings = llama_context_default_params();
  settings.n_ctx = cells_;
  settings.n_batch = settings.n_ubatch = batch_tokens;
  settings.n_seq_max = sequences_.size();
  settings.n_threads = settings.n_threads_batch = threads;
  settings.kv_unified = settings.swa_full = true;
  // Whoever chose float32 weights does not want them rounded on the way.
  if (llama_model_ftype(model) == LLAMA_FTYPE_ALL_F32) {
    settings.type_k = settings.type_v = GGML_TYPE_F32;
    settings.flash_attn_type = LLAMA_FLASH_ATTN_TYPE_DISABLED;
  }
  context_.reset(llama_init_from_model(model, settings));
  if (!context_) throw Refusal("memory", "there is no room for its keys and values");
}

std::size_t Sequences::shared_tokens(const Sequence& sequence, const Text& text) const {
  const std::size_t shared = std::min(common_length(sequence.ids, text.ids), text.first);
  return has_state_ && shared < sequence.ids.size() ? 0 : shared;
}

std::size_t Sequences::used_cells() const {
  // Equal tokens that were computed apart have a cell each, so this may be too few. `flush` then starts
  // afresh.
  std::vector<std::span<const llama_token>> all;
  for (const Sequence& each : sequences_)
    if (!each.ids.empty()) all.emplace_back(each.ids);
  std::ranges::sort(all, std::ranges::lexicographical_compare);
  std::size_t cells = 0;
  for (std::size_t i = 0; i < all.size(); ++i)
    cells += all[i].size() - (i > 0 ? common_length(all[i - 1], all[i]) : 0);
  return cells;
}

void Sequences::drop(llama_seq_id id) {
  if (sequences_[id].computed < sequences_[id].ids.size()) flush();
  llama_memory_seq_rm(llama_get_memory(context_.get()), id, -1, -1);
  sequences_[id] = {};
}

llama_seq_id Sequences::make_room(std::size_t tokens, llama_seq_id kept) {
  for (;;) {
    const auto vacant = std::ranges::find(sequences_, 0U, &Sequence::last_used);
    llama_seq_id oldest = -1;
    for (llama_seq_id id = 0; id < std::ssize(sequences_); ++id) {
      const std::uint64_t used = sequences_[id].last_used;
      if (used > 0 && id != kept && (oldest < 0 || used < sequences_[oldest].last_used)) oldest = id;
    }
    if (vacant != sequences_.end() && (oldest < 0 || used_cells() + tokens <= cells_ * 3 / 4))
      return static_cast<llama_seq_id>(vacant - sequences_.begin());
    drop(oldest);
  }
}

void Sequences::add(const Text& text, int index) {
  constexpr std::size_t worth_a_pass = 16;
  const auto source = std::ranges::max_element(
      sequences_, {}, [&](const Sequence& each) { return shared_tokens(each, text); });
  const auto source_id = static_cast<llama_seq_id>(source - sequences_.begin());
  const llama_seq_id id = make_room(text.ids.size() - shared_tokens(*source, text), source_id);
  if (shared_tokens(*source, text) > source->computed + (has_state_ ? 0 : worth_a_pass)) flush();
  const std::size_t shared = id == source_id ? 0 : std::min(shared_tokens(*source, text), source->computed);
  if (shared > 0)
    llama_memory_seq_cp(llama_get_memory(context_.get()), source_id, id, 0, static_cast<llama_pos>(shared));
  sequences_[id] = {text.ids, shared, ++clock_};
  for (std::size_t position = shared; position < text.ids.size(); ++position) {
    batch_.push_back({id, static_cast<llama_pos>(position), position >= text.first ? index : -1});
    if (batch_.size() == batch_tokens) flush();
  }
}

void Sequences::flush() {
  if (batch_.empty()) return;
  std::vector<Waiting> waiting = std::exchange(batch_, {});
  std::vector<llama_token> tokens;
  std::vector<llama_pos> positions;
  std::vector<llama_seq_id*> owners;
  std::vector<std::int8_t> are_wanted;
  std::vector<std::int32_t> owner_counts(waiting.size(), 1);
  Json rows = Json::array();
  for (Waiting& each : waiting) {
    tokens.push_back(sequences_[each.sequence].ids[each.position]);
    positions.push_back(each.position);
    owners.push_back(&each.sequence);
    are_wanted.push_back(each.text >= 0 ? 1 : 0);
    if (each.text >= 0) rows.push_back({each.text, each.position});
    sequences_[each.sequence].computed = each.position + 1;
  }
  const int status =
      llama_decode(context_.get(), {static_cast<std::int32_t>(tokens.size()), tokens.data(), nullptr,
                                    positions.data(), owner_counts.data(), owners.data(), are_wanted.data()});
  if (status == 1) throw std::length_error("no cell is free");
  if (status != 0) throw Refusal(status == -2 ? "memory" : "failed", "it could not compute a batch");
  if (rows.empty()) return;
  send({{"rows", rows}});
  for (int i = 0; i < std::ssize(waiting); ++i)
    if (are_wanted[i] != 0)
      send_logits({llama_get_logits_ith(context_.get(), i), static_cast<std::size_t>(vocabulary_size_)});
}

void Sequences::compute(std::span<const Text> texts) {
  // Every token attends to every cell that is in use, if only to mask it. So what no text begins with goes
  // first.
  std::vector<bool> is_source(sequences_.size());
  for (const Text& text : texts) {
    const auto source = std::ranges::max_element(
        sequences_, {}, [&](const Sequence& each) { return shared_tokens(each, text); });
    if (shared_tokens(*source, text) > 0) is_source[source - sequences_.begin()] = true;
  }
  for (llama_seq_id id = 0; id < std::ssize(sequences_); ++id)
    if (!is_source[id] && sequences_[id].last_used > 0) drop(id);

  const auto clear = [&] {
    batch_.clear();
    std::ranges::fill(sequences_, Sequence());
    llama_memory_clear(llama_get_memory(context_.get()), false);
  };
  try {
    for (int i = 0; i < std::ssize(texts); ++i) add(texts[i], i);
    flush();
  } catch (const std::length_error&) {
    // One at a time always fits. The program ignores a row that it has had.
    for (int i = 0; i < std::ssize(texts); ++i) {
      clear();
      add(texts[i], i);
      flush();
    }
  }
}

}  // namespace otherwords::gguf
