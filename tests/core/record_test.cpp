#include "core/record.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "record/json.h"

namespace otherwords {
namespace {

NAMED_ENUM(Ending, stop, length)

struct Reply {
  std::string text;
  Ending ending = Ending::stop;
  std::optional<double> score = 1;
  std::vector<int> ids;
  std::optional<int> added_later;

  void visit_fields(FieldVisitor& field) {
    field("text", text);
    field("ending", ending);
    field("score", score);
    field("ids", ids);
    field.optional("added_later", added_later);
  }
};

TEST(Record, IsWrittenInTheOrderOfItsFields) {
  EXPECT_EQ(record_json(Reply{"a \"b\"", Ending::length, std::nullopt, {1, 2}, 3}),
            R"({"text":"a \"b\"","ending":"length","score":null,"ids":[1,2],"added_later":3})");
}

TEST(Record, IsReadInAnyOrderAndKeepsAnAbsentFieldAbsent) {
  EXPECT_EQ(record_json(
                read_record<Reply>(R"({"ids":[7],"new":{"a":[]},"score":-1.5,"ending":"stop","text":"é"})")),
            R"({"text":"é","ending":"stop","score":-1.5,"ids":[7]})");
}

TEST(Record, ReadsNullOverAnInitialValue) {
  EXPECT_EQ(read_record<Reply>(R"({"text":"","ending":"stop","ids":[],"score":null})").score, std::nullopt);
  EXPECT_EQ(read_record<Reply>(R"({"text":"","ending":"stop","ids":[]})").score, std::nullopt);
}

TEST(Record, RefusesAMissingFieldAndAValueOfAnotherType) {
  for (const char* json :
       {R"({"ending":"stop","ids":[]})", R"({"text":1,"ending":"stop","ids":[]})",
        R"({"text":"","ending":"other","ids":[]})", R"({"text":"","ending":"stop","ids":[0.5]})",
        R"({"text":"","ending":"stop","ids":[3000000000]})"}) {
    EXPECT_THROW((void)read_record<Reply>(json), Error) << json;
  }
}

}  // namespace
}  // namespace otherwords
