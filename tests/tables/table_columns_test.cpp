#include "table_checks.h"

namespace otherwords {
namespace {

using testing::HasSubstr;

std::size_t text_column(std::string_view content, const std::vector<std::size_t>& taken = {}) {
  const std::vector<std::size_t> found = find_text_columns(table_of(content, {.header = "yes"}), taken);
  EXPECT_EQ(found.size(), 1U);
  return found.front();
}

TEST(TableColumns, FindsANameWhateverItsCase) {
  const Table table = table_of("id,Äußerung,Text,text\n1,a,b,c\n");
  EXPECT_EQ(find_column(table, " äußerung "), 1U);
  EXPECT_EQ(find_column(table, "text"), 3U);
  EXPECT_THAT(message_of([&] { return find_column(table, "TEXT"); }),
              HasSubstr(R"(from "Text" and "text".)"));
  EXPECT_THAT(message_of([&] { return find_column(table, "txt"); }),
              HasSubstr(R"("id", "Äußerung", "Text" and "text")"));
}

TEST(TableColumns, FindsTheTextsByNameThenByProse) {
  EXPECT_EQ(text_column("words\ndog\n"), 0U);
  EXPECT_EQ(text_column("note,Sentence\nThis one is odd.,Run\n"), 1U);
  EXPECT_EQ(text_column("nr,kind,satz\n1,a,Der Hund lief.\n"), 2U);
  EXPECT_EQ(text_column("nr,kind,文\n1,a,犬が公園を走った\n"), 2U);
  EXPECT_EQ(text_column("sentence,words\n1,The dog ran.\n"), 1U);
  EXPECT_EQ(text_column("nr,before,after\n1,It was late.,The dog ran.\n", {1}), 2U);
}

TEST(TableColumns, FindsBothTextsOfAPair) {
  EXPECT_THAT(find_text_columns(table_of("id,good,bad\n1,Dogs run.,Dogs runs.\n"), {}),
              testing::ElementsAre(1, 2));
  EXPECT_THAT(find_text_columns(table_of("text,text\nDogs run.,Dogs runs.\n"), {}),
              testing::ElementsAre(0, 1));
}

TEST(TableColumns, ListsTheCandidatesForTheTexts) {
  const auto refusal = [](const char* content) { return message_of([&] { return text_column(content); }); };
  EXPECT_THAT(refusal("id,question,answer\n1,Do dogs run?,They do run.\n"),
              HasSubstr(R"(columns "question" and "answer"; choose with --column)"));
  EXPECT_THAT(refusal("id,noun,verb\n1,dog,runs\n"), HasSubstr(R"("noun" and "verb")"));
  EXPECT_THAT(message_of([] { return text_column("text\nA b.\n", {0}); }), HasSubstr("another use"));
}

}  // namespace
}  // namespace otherwords
