#include "explore/output_writer.h"

#include <algorithm>
#include <limits>
#include <string_view>

#include "text/indexed_text.h"
#include "text/utf8.h"

namespace otherwords {
namespace {

// Where the earliest stop string begins that reaches past `old_size`.
std::size_t find_stop(std::string_view bytes, std::size_t old_size, std::span<const std::string> stops) {
  std::size_t earliest = std::string_view::npos;
  for (const std::string& stop : stops) {
    earliest = std::min(earliest, bytes.find(stop, old_size - std::min(old_size, stop.size() - 1)));
  }
  return earliest;
}

}  // namespace

void OutputWriter::add(const DrawnToken& drawn, const SampleSettings& settings,
                       std::span<const TokenId> end_of_text, Output& output) {
  *output.logprob += drawn.logprob;
  *output.sampler_logprob += drawn.sampler_logprob;
  const bool ends_text = std::ranges::count(end_of_text, drawn.token.id) > 0;
  const std::size_t old_size = bytes_.size();
  if (!ends_text) bytes_ += drawn.token.bytes;

  const std::string_view fresh = std::string_view(bytes_).substr(settled_bytes_);
  const std::string_view whole = fresh.substr(0, fresh.size() - unfinished_tail_bytes(fresh));
  const std::string whole_text = decode_lossily(whole);
  const std::string tail_text = decode_lossily(fresh.substr(whole.size()));
  output.text.replace(settled_text_bytes_, std::string::npos, whole_text + tail_text);
  settled_bytes_ += whole.size();
  settled_text_bytes_ += whole_text.size();
  settled_characters_ += IndexedText(whole_text).size();
  output.tokens->push_back(
      {drawn.token.id, drawn.logprob, settled_characters_ + IndexedText(tail_text).size()});

  if (ends_text) {
    output.finish = Finish::eos;
  } else if (const std::size_t stop = find_stop(bytes_, old_size, settings.stop); stop != std::string::npos) {
    output.finish = Finish::stop;
    output.text = decode_lossily(std::string_view(bytes_).substr(0, stop));
    const int size = IndexedText(output.text).size();
    for (OutputToken& token : *output.tokens) token.end = std::min(token.end, size);
  } else if (std::ssize(*output.tokens) >= settings.length) {
    output.finish = Finish::length;
  }
}

Output output_of(const WrittenOutput& written, const std::vector<std::string>& stop) {
  const SampleSettings settings{.length = std::numeric_limits<int>::max(), .stop = stop};
  Output output{.tokens = std::vector<OutputToken>(), .logprob = 0, .sampler_logprob = 0};
  OutputWriter writer;
  for (const DrawnToken& token : written.tokens.value_or(std::vector{DrawnToken{{.bytes = written.text}}})) {
    if (!output.finish) writer.add(token, settings, {}, output);
  }
  if (!output.finish) output.finish = written.finish;
  output.reasoning = written.reasoning;
  if (!written.tokens) output.tokens.reset();
  if (!written.has_logprobs) output.logprob.reset();
  if (!written.has_sampler_logprobs) output.sampler_logprob.reset();
  return output;
}

}  // namespace otherwords
