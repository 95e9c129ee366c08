#include "explore/reasoning.h"

#include <algorithm>
#include <array>

#include "text/indexed_text.h"
#include "text/units.h"

namespace otherwords {
namespace {

// Of Qwen and DeepSeek, Mistral, Gemma, and gpt-oss.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> markers{
    {{"<think>", "</think>"},
     {"[THINK]", "[/THINK]"},
     {"<|channel>thought", "<channel|>"},
     {"<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"}}};

}  // namespace

void set_reasoning_apart(Output& output, std::span<const Token> prompt) {
  constexpr std::size_t last_tokens = 8;
  constexpr const char* spaces = " \n";
  std::string read;
  for (const Token& token : prompt.last(std::min(prompt.size(), last_tokens))) read += token.bytes;
  read.erase(read.find_last_not_of(spaces) + 1);
  const std::string& text = output.text;
  const std::size_t first = std::min(text.find_first_not_of(spaces), text.size());
  for (const auto& [opening, closing] : markers) {
    const bool opens = text.compare(first, opening.size(), opening) == 0;
    if (!opens && !read.ends_with(opening)) continue;
    const std::size_t begin = first + (opens ? opening.size() : 0);
    const std::size_t end = std::min(text.find(closing, begin), text.size());
    const std::size_t reply = std::min(text.find_first_not_of(spaces, end + closing.size()), text.size());
    output.reasoning = without_edge_space(std::string_view(text).substr(begin, end - begin));
    const int removed = IndexedText(text).offset_at(static_cast<std::ptrdiff_t>(reply));
    output.text.erase(0, reply);
    if (!output.tokens) return;
    for (OutputToken& token : *output.tokens) token.end = std::max(token.end - removed, 0);
    return;
  }
}

}  // namespace otherwords
