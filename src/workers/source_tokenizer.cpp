#include "workers/source_tokenizer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace otherwords {
namespace {

class SourceTokenizer final : public Tokenizer {
 public:
  SourceTokenizer(std::shared_ptr<const Tokenizer> target, std::shared_ptr<const Tokenizer> source,
                  SourceSeam seam, std::string model)
      : target_(std::move(target)),
        source_(std::move(source)),
        seam_(std::move(seam)),
        model_(std::move(model)) {}

  [[nodiscard]] std::vector<TokenId> encode(std::string_view text, TypedSpecials specials) const override {
    return target_->encode(text, specials);
  }
  [[nodiscard]] EncodedText encode_with_spans(std::string_view text, TypedSpecials specials) const override {
    return target_->encode_with_spans(text, specials);
  }
  [[nodiscard]] Token token(TokenId id) const override { return target_->token(id); }
  [[nodiscard]] const SpecialTokens& specials() const override { return target_->specials(); }
  [[nodiscard]] bool has_chat_template() const override { return true; }

  [[nodiscard]] std::vector<TokenId> encode_chat(const ChatPrompt& prompt,
                                                 TypedSpecials specials) const override {
    if (prompt.system || !prompt.earlier.empty())
      throw Error(
          ErrorCode::bad_request,
          fmt::format("{} reads only one source, so no system text or earlier turns; put them in the prompt.",
                      model_),
          "system");
    std::vector<TokenId> ids = source_->specials().before_text;
    const auto add = [&](const std::vector<TokenId>& more) {
      ids.insert(ids.end(), more.begin(), more.end());
    };
    add(source_->encode(prompt.user, specials));
    add(seam_.ids);
    if (seam_.decoder_start(ids) + 1 != ids.size())
      throw Error(ErrorCode::bad_request,
                  fmt::format("The prompt has the tokens with which {} ends a source; remove them.", model_),
                  "prompt");
    add(seam_.forced);
    add(target_->encode(prompt.prefill, specials));
    return ids;
  }

 private:
  std::shared_ptr<const Tokenizer> target_;
  std::shared_ptr<const Tokenizer> source_;
  SourceSeam seam_;
  std::string model_;
};

}  // namespace

std::shared_ptr<const Tokenizer> with_source(std::shared_ptr<const Tokenizer> target,
                                             std::shared_ptr<const Tokenizer> source, SourceSeam seam,
                                             std::string model) {
  return std::make_shared<SourceTokenizer>(std::move(target), std::move(source), std::move(seam),
                                           std::move(model));
}

}  // namespace otherwords
