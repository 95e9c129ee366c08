#include "request/placeholders.h"

#include "support/fixtures.h"

namespace otherwords {
namespace {

using testing::ElementsAre;

std::vector<std::string> filled(const std::vector<std::string>& prompts,
                                const std::vector<Placeholder>& placeholders) {
  std::vector<std::string> texts;
  for (const FilledPrompt& prompt : fill_placeholders(prompts, {placeholders})) texts.push_back(prompt.text);
  return texts;
}

TEST(Placeholders, GiveEveryCombinationOfThoseThatAPromptHas) {
  EXPECT_THAT(filled({"<A><B>.<A>", "only <B>"}, {{"A", {"1", "2"}}, {"B", {"", " "}}}),
              ElementsAre("1.1", "1 .1", "2.2", "2 .2", "only ", "only  "));
}

TEST(Placeholders, LeaveValuesAndOtherBracketsAlone) {
  EXPECT_THAT(filled({"a < b <<A>> <i><B>"}, {{"A", {"<B>"}}, {"B", {"x"}}}),
              ElementsAre("a < b <<B>> <i>x"));
}

TEST(Placeholders, MustHaveValuesAndAPlace) {
  expect_error(ErrorCode::bad_request, "no prompt has <B>", [] { filled({"<A>"}, {{"B", {"x"}}}); });
  expect_error(ErrorCode::bad_request, "<A> has no values", [] { filled({"<A>"}, {{"A", {}}}); });
  EXPECT_THAT(unfilled_names("<PH> <b> <A> <PH> <|endoftext|>", {{"A", "x"}}), ElementsAre("PH"));
}

}  // namespace
}  // namespace otherwords
