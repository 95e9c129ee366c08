#include "hub/load_tokenizer.h"

#include <bridge/bridge.h>
#include <bridge/cxx.h>
#include <fmt/core.h>

#include <mutex>
#include <nlohmann/json.hpp>
#include <shared_mutex>
#include <utility>

#include "hub/json_file.h"
#include "hub/names.h"
#include "hub/token_spelling.h"
#include "hub/tokenizer_config.h"

namespace otherwords {
namespace {

constexpr const char* file_name = "tokenizer.json";

using Backend = rust::Box<bridge::Tokenizer>;

std::optional<TokenId> id_of(const Backend& backend, const std::optional<std::string>& spelling) {
  const std::int64_t id = spelling ? backend->id_of(*spelling) : -1;
  return id < 0 ? std::nullopt : std::optional(static_cast<TokenId>(id));
}

// In one call, because each call rebuilds the crate's matcher.
void add_tokens(Backend& backend, const std::vector<hub::AddedToken>& tokens) {
  std::string list;
  for (const hub::AddedToken& token : tokens) list += (list.empty() ? "" : ",") + token.json;
  if (!list.empty()) backend->add_tokens("[" + list + "]");
}

void apply_config(Backend& backend, const hub::TokenizerConfig& config) {
  if (config.pipeline) {
    if (!config.pipeline->keeps_added_tokens) backend->clear_added_tokens();
    backend->set_normalizer(config.pipeline->normalizer_json);
    backend->set_pre_tokenizer(config.pipeline->pre_tokenizer_json);
  }
  add_tokens(backend, config.added_tokens);
  std::vector<hub::AddedToken> missing = config.named_tokens;
  std::erase_if(missing, [&](const hub::AddedToken& token) {
    const auto id = id_of(backend, token.content);
    return id && backend->entry(static_cast<std::uint32_t>(*id)).added;
  });
  add_tokens(backend, missing);
}

SpecialTokens find_specials(const Backend& backend, const hub::TokenizerConfig& config) {
  SpecialTokens specials{.bos = id_of(backend, config.bos), .eos = id_of(backend, config.eos)};
  // Post-processors come in several kinds, so it is simplest to watch one at work.
  const bridge::Processed probe = backend->encode_processed("a");
  std::vector<TokenId>* side = &specials.before_text;
  for (std::size_t i = 0; i < probe.ids.size(); ++i) {
    if (probe.inserted[i] != 0) {
      side->push_back(static_cast<TokenId>(probe.ids[i]));
    } else {
      side = &specials.after_text;
    }
  }
  return specials;
}

class BridgedTokenizer final : public Tokenizer {
 public:
  BridgedTokenizer(std::string model, Backend backend, hub::TokenSpelling spelling, SpecialTokens specials)
      : model_(std::move(model)),
        backend_(std::move(backend)),
        spelling_(std::move(spelling)),
        specials_(std::move(specials)) {}

  [[nodiscard]] std::vector<TokenId> encode(std::string_view text, TypedSpecials specials) const override {
    if (text.empty()) return {};
    try {
      const rust::Str checked(text.data(), text.size());
      const std::unique_lock lock(mutex_);
      backend_->set_specials_as_text(specials == TypedSpecials::as_text);
      const rust::Vec<std::uint32_t> ids = backend_->encode(checked);
      return {ids.data(), ids.data() + ids.size()};
    } catch (const std::invalid_argument&) {
      throw Error(ErrorCode::bad_request, "The text is not valid UTF-8; convert it to UTF-8 and try again.");
    } catch (const rust::Error& error) {
      throw Error(ErrorCode::failed,
                  fmt::format("The tokenizer of '{}' failed on this text ({}); try another "
                              "text or model.",
                              model_, hub::printable(error.what())));
    }
  }

  [[nodiscard]] Token token(TokenId id) const override {
    const std::shared_lock lock(mutex_);
    const bridge::Entry entry = backend_->entry(static_cast<std::uint32_t>(id));
    const std::string spelling(entry.spelling);
    if (entry.special) return {.id = id, .bytes = spelling, .special = true};
    if (entry.in_model) return {.id = id, .bytes = spelling_.bytes_of(spelling)};
    if (entry.added) return {.id = id, .bytes = spelling_.bytes_of_added(spelling)};
    return {.id = id, .special = true};
  }

  [[nodiscard]] const SpecialTokens& specials() const override { return specials_; }

 private:
  std::string model_;
  // The crate takes the treatment of typed specials as state, not as an argument.
  mutable std::shared_mutex mutex_;
  mutable Backend backend_;
  hub::TokenSpelling spelling_;
  SpecialTokens specials_;
};

Backend parse_file(ModelFiles& files) {
  const std::string json = read_whole_file(files, file_name);
  return bridge::parse_tokenizer({reinterpret_cast<const std::uint8_t*>(json.data()), json.size()});
}

}  // namespace

std::unique_ptr<Tokenizer> load_tokenizer(ModelFiles& files) {
  // Before tokenizer.json, whose presence in the cache says that the lesser files were fetched.
  const hub::TokenizerConfig config = hub::read_tokenizer_config(files);
  try {
    Backend backend = parse_file(files);
    apply_config(backend, config);
    const std::string decoder =
        config.pipeline ? config.pipeline->decoder_json : std::string(backend->decoder_json());
    hub::TokenSpelling spelling(nlohmann::json::parse(decoder), files.id());
    SpecialTokens specials = find_specials(backend, config);
    return std::make_unique<BridgedTokenizer>(files.id(), std::move(backend), std::move(spelling),
                                              std::move(specials));
  } catch (const rust::Error& error) {
    throw damaged_file_error(files, file_name, error.what());
  }
}

}  // namespace otherwords
