#include "hub/vocabulary_files.h"

#include <fmt/core.h>

#include "hub/json_file.h"

namespace otherwords::hub {
namespace {

constexpr const char* merges_name = "merges.txt";
constexpr const char* bpe_name = "vocab.json";
constexpr const char* word_piece_name = "vocab.txt";

// An editor adds the mark unseen, and the crate's message does not give it away.
void blame_byte_order_mark(ModelFiles& files, const std::string& name) {
  if (!read_whole_file(files, name).starts_with("\xef\xbb\xbf")) return;
  throw Error(ErrorCode::damaged_file,
              fmt::format("{} of '{}' begins with a byte order mark; save it as UTF-8 without one.", name,
                          files.id()));
}

Vocabulary read_tokenizer_file(ModelFiles& files) {
  const std::string content = read_whole_file(files, tokenizer_file_name);
  try {
    return {bridge::parse_tokenizer({reinterpret_cast<const std::uint8_t*>(content.data()), content.size()}),
            tokenizer_file_name};
  } catch (const rust::Error& error) {
    blame_byte_order_mark(files, tokenizer_file_name);
    throw damaged_file_error(files, tokenizer_file_name, error.what());
  }
}

rust::String path_of(ModelFiles& files, const std::string& name) {
  return rust::String::lossy(files.require(name).string());
}

Vocabulary read_bpe_files(ModelFiles& files) {
  // The vocabulary comes last, since its presence in the cache vouches for the rest.
  const rust::String merges = path_of(files, merges_name);
  try {
    return {bridge::read_bpe_files(path_of(files, bpe_name), merges), bpe_name};
  } catch (const rust::Error& error) {
    for (const char* name : {bpe_name, merges_name}) blame_byte_order_mark(files, name);
    const bool has_entries = !read_json_object(files, bpe_name).empty();
    throw damaged_file_error(files, has_entries ? merges_name : bpe_name, error.what());
  }
}

Vocabulary read_word_piece_file(ModelFiles& files) {
  try {
    return {bridge::read_word_piece_file(path_of(files, word_piece_name)), word_piece_name};
  } catch (const rust::Error& error) {
    throw damaged_file_error(files, word_piece_name, error.what());
  }
}

}  // namespace

Vocabulary read_vocabulary(ModelFiles& files, const std::optional<Pipeline>& pipeline) {
  if (files.find(tokenizer_file_name)) return read_tokenizer_file(files);
  const auto uses = [&](Algorithm algorithm) { return pipeline && pipeline->algorithm == algorithm; };
  if (uses(Algorithm::bpe) && files.size_bytes(bpe_name)) return read_bpe_files(files);
  if (uses(Algorithm::word_piece) && files.size_bytes(word_piece_name)) return read_word_piece_file(files);
  for (const char* name : {"tokenizer.model", "sentencepiece.bpe.model"}) {
    if (!files.size_bytes(name)) continue;
    throw Error(
        ErrorCode::unsupported,
        fmt::format("The tokenizer of '{}' is only a SentencePiece file, {}; load it with AutoTokenizer and "
                    "call save_pretrained to get a tokenizer.json, then use a folder that has it.",
                    files.id(), name));
  }
  return read_tokenizer_file(files);  // Fails, with the reason that the file is missing.
}

}  // namespace otherwords::hub
