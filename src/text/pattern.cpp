#include "text/pattern.h"

#include <fmt/format.h>
#include <unicode/regex.h>

#include "core/embedded_file.h"
#include "core/error.h"
#include "record/json.h"

namespace otherwords {

struct Pattern::Matcher {
  std::unique_ptr<icu::RegexPattern> compiled;
  std::unique_ptr<icu::RegexMatcher> matcher;
  icu::UnicodeString text;  // The matcher keeps pointing at it.
};

Pattern::Pattern(const std::string& expression)
    : expression_(expression), matcher_(std::make_shared<Matcher>()) {
  UErrorCode status = U_ZERO_ERROR;
  UParseError place{};
  matcher_->compiled.reset(
      icu::RegexPattern::compile(icu::UnicodeString::fromUTF8(expression), 0, place, status));
  if (U_FAILURE(status) != 0) {
    throw Error(
        ErrorCode::bad_request,
        fmt::format(
            "The pattern \"{:.80}\" is wrong at character {} ({}); correct it, or count it as a phrase.",
            expression, place.offset, u_errorName(status)));
  }
  matcher_->matcher.reset(matcher_->compiled->matcher(status));
  constexpr int most_steps = 200;  // ICU's unit, of about a millisecond.
  matcher_->matcher->setTimeLimit(most_steps, status);
}

bool Pattern::is_found_in(std::string_view text) const {
  UErrorCode status = U_ZERO_ERROR;
  matcher_->text = icu::UnicodeString::fromUTF8(text);
  const bool found = matcher_->matcher->reset(matcher_->text).find(status) != 0;
  check(status);
  return found;
}

std::vector<std::string> Pattern::captures_in(std::string_view text) const {
  std::vector<std::string> texts;
  for (Capture& each : placed_captures_in(text)) texts.push_back(std::move(each.text));
  return texts;
}

std::vector<Pattern::Capture> Pattern::placed_captures_in(std::string_view text) const {
  UErrorCode status = U_ZERO_ERROR;
  matcher_->text = icu::UnicodeString::fromUTF8(text);
  icu::RegexMatcher& matcher = matcher_->matcher->reset(matcher_->text);
  std::vector<Capture> captures;
  for (int counted_units = 0, start = 0; matcher.find(status) != 0;) {
    int group = 1;
    while (group <= matcher.groupCount() && matcher.start(group, status) < 0) ++group;
    // Before each character, an optional pattern matches nothing.
    if (matcher.start(status) == matcher.end(status) && group > matcher.groupCount()) continue;
    if (group > matcher.groupCount()) group = 0;
    // A group that looks behind may start before the last one did.
    const int unit = matcher.start(group, status);
    if (unit < counted_units) counted_units = start = 0;
    start += matcher_->text.countChar32(counted_units, unit - counted_units);
    counted_units = unit;
    matcher.group(group, status).toUTF8String(captures.emplace_back(Capture{.start = start}).text);
  }
  check(status);
  return captures;
}

void Pattern::check(int status) const {
  if (U_FAILURE(static_cast<UErrorCode>(status)) == 0) return;
  throw Error(
      ErrorCode::bad_request,
      fmt::format("The pattern \"{:.80}\" takes too long; avoid a repetition inside another.", expression_));
}

std::span<const EmbeddedFile> embedded_name_rules();

namespace {

Pattern name_rule(std::string_view key) {
  return Pattern(fmt::format(R"(^(?:{})\z)", read_record<std::string>(find_member(
                                                 members_of(embedded_name_rules().front().content), key))));
}

}  // namespace

bool looks_like_placeholder(std::string_view name) {
  constexpr std::size_t longest = 1000;  // The text between two brackets may be a whole book.
  thread_local const Pattern rule = name_rule("placeholder");
  return name.size() <= longest && rule.is_found_in(name);
}

bool is_server_name(std::string_view name) {
  thread_local const Pattern rule = name_rule("server");
  return rule.is_found_in(name);
}

}  // namespace otherwords
