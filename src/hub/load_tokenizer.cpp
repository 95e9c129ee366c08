#include "hub/load_tokenizer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "hub/bridged_tokenizer.h"
#include "hub/folder_files.h"
#include "hub/json_file.h"
#include "hub/temporary_folder.h"
#include "hub/tokenizer_config.h"
#include "hub/vocabulary_files.h"

namespace otherwords {
namespace {

using hub::Algorithm;
using hub::Frame;
using nlohmann::json;
using Spellings = std::map<std::string, std::string>;

json parts_of(const bridge::Tokenizer& backend) { return json::parse(std::string(backend.parts_json())); }

// False if the file's vocabulary is of another kind.
bool reset_model(bridge::Tokenizer& backend, Algorithm algorithm, const Spellings& spellings) {
  if (algorithm == Algorithm::word_piece) {
    return backend.reset_word_piece(spellings.contains("unk_token") ? spellings.at("unk_token") : "");
  }
  // XLM-R's class, the only one of its kind, fixes the id.
  if (algorithm == Algorithm::unigram) return backend.reset_unigram(/*unknown_id=*/3);
  const bool falls_back = algorithm == Algorithm::bpe_with_byte_fallback;
  return backend.reset_bpe(/*fuse_unknown=*/falls_back, falls_back);
}

json character_map_in(const json& normalizer) {
  if (normalizer.is_null()) return nullptr;
  for (const json& step : normalizer.value("normalizers", json::array({normalizer}))) {
    if (step.at("type") == "Precompiled") return step;
  }
  return nullptr;
}

// Whether this decoder, or a step of it, reads tokens as spelled bytes.
bool is_byte_level(const json& decoder) {
  if (decoder.is_null()) return false;
  return std::ranges::any_of(decoder.value("decoders", json::array({decoder})),
                             [](const json& step) { return step.at("type") == "ByteLevel"; });
}

void apply_config(bridge::Tokenizer& backend, const hub::TokenizerConfig& config, const json& parts,
                  const std::string& model) {
  if (const auto& pipeline = config.pipeline) {
    if (!reset_model(backend, pipeline->algorithm, config.spellings())) {
      throw Error(ErrorCode::unsupported,
                  fmt::format("The tokenizer.json of '{}' is not of the kind that its tokenizer class reads; "
                              "set tokenizer_class to TokenizersBackend in tokenizer_config.json.",
                              model));
    }
    backend.clear_added_tokens();
    const json normalizer =
        pipeline->keeps_character_map ? character_map_in(parts.at("normalizer")) : pipeline->normalizer;
    backend.set_normalizer(normalizer.dump());
    backend.set_pre_tokenizer(pipeline->pre_tokenizer.dump());
  }
  backend.add_tokens(
      config.tokens_to_add(config.pipeline ? json::object() : parts.at("added_tokens")).dump());
}

// Post-processors come in several kinds, so it is simplest to watch one at work.
void copy_frame_of_file(const bridge::Tokenizer& backend, SpecialTokens& specials) {
  const bridge::Processed probe = backend.encode_processed("a");
  std::vector<TokenId>* side = &specials.before_text;
  for (std::size_t i = 0; i < probe.ids.size(); ++i) {
    if (probe.inserted[i] != 0) {
      side->push_back(static_cast<TokenId>(probe.ids[i]));
    } else {
      side = &specials.after_text;
    }
  }
}

SpecialTokens find_specials(const hub::Vocabulary& vocabulary, const hub::TokenizerConfig& config) {
  const Spellings spellings = config.spellings();
  const auto id_of = [&](const char* role) -> std::optional<TokenId> {
    const std::int64_t id = spellings.contains(role) ? vocabulary.backend->id_of(spellings.at(role)) : -1;
    return id < 0 ? std::nullopt : std::optional(static_cast<TokenId>(id));
  };
  SpecialTokens specials{.bos = id_of("bos_token"), .eos = id_of("eos_token"), .mask = id_of("mask_token")};
  const auto surround = [&](std::optional<TokenId> before, std::optional<TokenId> after) {
    if (before) specials.before_text = {*before};
    if (after) specials.after_text = {*after};
  };
  const Frame frame = config.pipeline ? config.pipeline->frame : Frame::file_or_flags;
  if (frame == Frame::cls_and_sep) {
    surround(id_of("cls_token"), id_of("sep_token"));
  } else if (frame == Frame::bos_and_eos) {
    surround(specials.bos, specials.eos);
  } else if (vocabulary.file_name != hub::tokenizer_file_name) {
    // Where there is a tokenizer.json, transformers 5 ignores these flags.
    surround(config.add_bos_token ? specials.bos : std::nullopt,
             config.add_eos_token ? specials.eos : std::nullopt);
  } else if (frame == Frame::file_or_flags) {
    copy_frame_of_file(*vocabulary.backend, specials);
  }
  return specials;
}

}  // namespace

std::unique_ptr<Tokenizer> load_tokenizer(ModelFiles& files) {
  // Before the vocabulary, whose presence in the cache says that the lesser files were fetched.
  hub::TokenizerConfig config = hub::read_tokenizer_config(files);
  hub::ChatTemplate chat_template(files, config.chat_template, config.spellings());
  hub::Vocabulary vocabulary = hub::read_vocabulary(files, config.pipeline);
  try {
    const json parts = parts_of(*vocabulary.backend);
    // DeepSeek's files name Llama's class, which would drop every space from their byte-level vocabulary.
    if (config.pipeline && !is_byte_level(config.pipeline->decoder) && is_byte_level(parts.at("decoder"))) {
      config = hub::read_tokenizer_config(files, /*by_class=*/false);
      chat_template = hub::ChatTemplate(files, config.chat_template, config.spellings());
    }
    config.merge_file_tokens(parts);
    apply_config(*vocabulary.backend, config, parts, files.id());
    SpecialTokens specials = find_specials(vocabulary, config);
    // All that is left for it to do is to trim the spaces from tokens' spans.
    vocabulary.backend->clear_post_processor();
    return hub::make_bridged_tokenizer({
        .model = files.id(),
        .backend = std::move(vocabulary.backend),
        .spelling = {config.pipeline ? config.pipeline->decoder : parts.at("decoder"), files.id()},
        .specials = std::move(specials),
        .chat_template = std::move(chat_template),
    });
  } catch (const rust::Error& error) {
    throw damaged_file_error(files, vocabulary.file_name, error.what());
  }
}

std::unique_ptr<Tokenizer> load_sent_tokenizer(const std::map<std::string, std::string>& files,
                                               const std::string& model) {
  const hub::TemporaryFolder folder;
  for (const char* name : {"config.json", "tokenizer.json", "tokenizer_config.json"})
    if (files.contains(name)) folder.write(name, files.at(name));
  return load_tokenizer(*hub::open_folder(model, folder.path()));
}

}  // namespace otherwords
