#include "text/pattern.h"

#include <fmt/format.h>
#include <unicode/regex.h>

#include <algorithm>

#include "core/embedded_file.h"
#include "core/error.h"
#include "record/json.h"

namespace otherwords {

struct Pattern::Matcher {
  std::unique_ptr<icu::RegexPattern> compiled;
  std::unique_ptr<icu::RegexMatcher> matcher;
  icu::UnicodeString text;  // The matcher keeps pointing at it.

  // A pattern may try every place against every later one, but no more.
  icu::RegexMatcher& start_on(std::string_view utf8, UErrorCode& status) {
    constexpr double operations_in_step = 10'000;  // ICU's unit of time, a few tenths of a millisecond.
    constexpr double fewest_steps = 200;
    constexpr double most_steps = 20'000;
    text = icu::UnicodeString::fromUTF8(utf8);
    const double length = text.length();
    matcher->setTimeLimit(
        static_cast<int>(std::min(fewest_steps + (length * length / operations_in_step), most_steps)),
        status);
    return matcher->reset(text);
  }
};

namespace {

// What a leading `.*` matches from within a line it also matches from the line's start, so trying the other
// places only takes quadratic time. That does not hold if the group is repeated or referred to.
std::string anchor_leading_wildcard(const std::string& expression) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString text = icu::UnicodeString::fromUTF8(expression);
  icu::RegexMatcher leading(uR"(\A((?:\(\?[ims]+\))?)(?=\.\*|\(\.\*\??\)[^*+?{])(?![\s\S]*\\[1-9k]))", 0,
                            status);
  std::string anchored;
  return leading.reset(text).replaceFirst(uR"($1(?:\\G|(?<!.)))", status).toUTF8String(anchored);
}

}  // namespace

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
  if (expression.find(".*") != std::string::npos) {
    matcher_->compiled.reset(icu::RegexPattern::compile(
        icu::UnicodeString::fromUTF8(anchor_leading_wildcard(expression)), 0, place, status));
    check(status);
  }
  matcher_->matcher.reset(matcher_->compiled->matcher(status));
}

bool Pattern::is_found_in(std::string_view text) const {
  UErrorCode status = U_ZERO_ERROR;
  const bool found = matcher_->start_on(text, status).find(status) != 0;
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
  icu::RegexMatcher& matcher = matcher_->start_on(text, status);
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
      fmt::format(
          "The pattern \"{:.80}\" takes too long; use fewer repetitions such as .*, and none inside another.",
          expression_));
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
