#include "hub/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.h"

namespace otherwords::hub {
namespace {

constexpr std::size_t max_id_part_chars = 96;
constexpr std::size_t max_etag_chars = 128;
constexpr std::size_t commit_chars = 40;

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }

bool is_word_char(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
}

template <typename Predicate>
bool all_parts(std::string_view path, Predicate accepts) {
  for (std::size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/')) {
    if (!accepts(path.substr(0, slash))) return false;
    path.remove_prefix(slash + 1);
  }
  return accepts(path);
}

}  // namespace

bool is_repo_id(std::string_view id) {
  // `--` stands for the slash in the cache's folder names.
  return std::ranges::count(id, '/') <= 1 && id.find("--") == std::string_view::npos &&
         all_parts(id, [](std::string_view part) {
           return !part.empty() && part.size() <= max_id_part_chars && !part.starts_with('.') &&
                  std::ranges::all_of(part, [](char c) { return is_word_char(c) || c == '.'; });
         });
}

bool is_relative_name(std::string_view name) {
  return std::ranges::none_of(name, [](char c) { return is_control(c) || c == '\\'; }) &&
         all_parts(name, [](std::string_view part) { return !part.empty() && part != "." && part != ".."; });
}

bool is_lowercase_hex(std::string_view text) {
  return text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool is_commit(std::string_view text) { return text.size() == commit_chars && is_lowercase_hex(text); }

bool is_etag(std::string_view text) {
  return !text.empty() && text.size() <= max_etag_chars && std::ranges::all_of(text, is_word_char);
}

std::vector<std::string> ids_of_same_repo(const std::string& id) {
  static constexpr auto ids_with_short_names = std::to_array<std::string_view>({
      "openai-community/gpt2",
      "openai-community/gpt2-medium",
      "openai-community/gpt2-large",
      "openai-community/gpt2-xl",
      "distilbert/distilgpt2",
      "google-bert/bert-base-uncased",
      "google-bert/bert-base-cased",
      "google-bert/bert-large-uncased",
      "google-bert/bert-large-cased",
      "google-bert/bert-base-multilingual-uncased",
      "google-bert/bert-base-multilingual-cased",
      "google-bert/bert-base-chinese",
      "google-bert/bert-base-german-cased",
      "google-bert/bert-large-uncased-whole-word-masking",
      "google-bert/bert-large-cased-whole-word-masking",
      "distilbert/distilbert-base-uncased",
      "distilbert/distilbert-base-cased",
      "distilbert/distilbert-base-multilingual-cased",
      "distilbert/distilbert-base-german-cased",
      "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
      "distilbert/distilroberta-base",
      "FacebookAI/roberta-base",
      "FacebookAI/roberta-large",
      "FacebookAI/roberta-large-mnli",
      "FacebookAI/xlm-roberta-base",
      "FacebookAI/xlm-roberta-large",
  });
  for (const std::string_view full : ids_with_short_names) {
    const std::string_view name = full.substr(full.find('/') + 1);
    if (id == full || id == name) return {std::string(full), std::string(name)};
  }
  return {id};
}

void check_file_name(const std::string& model, const std::string& name) {
  if (is_relative_name(name)) return;
  throw Error(ErrorCode::damaged_file,
              fmt::format("The model '{}' names a file outside itself ('{}'); choose another model.", model,
                          printable(name)));
}

std::string printable(std::string text) {
  std::ranges::replace_if(text, is_control, '?');
  return text;
}

std::string excerpt(std::string text) {
  constexpr std::size_t max_bytes = 160;
  if (text.size() <= max_bytes) return printable(text);
  text.resize(max_bytes);
  while (!text.empty() && static_cast<unsigned char>(text.back()) > 0x7f) text.pop_back();
  return printable(text) + "…";
}

}  // namespace otherwords::hub
