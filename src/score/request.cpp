#include "score/request.h"

#include "request/conditions.h"
#include "request/limits.h"

namespace otherwords {

std::vector<Field> score_fields() {
  constexpr double longest_window = 1 << 24;
  Field chat = condition_field("chat");
  chat.help =
      "Score the text as the assistant's reply in the model's chat template, with the context as the user's "
      "turn. auto does so if there is one.";
  return {
      {.name = "text",
       .repeated = true,
       .positional = true,
       .default_json = "[]",
       .help = "The text to score; give several to compare them."},
      {.name = "table",
       .from_file = true,
       .default_json = R"("")",
       .help = "Score each row of this CSV, TSV or JSON Lines file, in place of a text. Over HTTP, the "
               "file's content."},
      {.name = "column",
       .default_json = R"("")",
       .help = "The table's column of texts, if that is not obvious."},
      {.name = "context_column",
       .default_json = R"("")",
       .help = "The column that is read before each text."},
      {.name = "region_column",
       .default_json = R"("")",
       .help = "The column with each text's critical words."},
      condition_field("model"),
      condition_field("vary"),
      condition_field("vary_table"),
      condition_field("start"),
      chat,
      condition_field("system"),
      condition_field("prefill"),
      reasoning_field_for_scoring(),
      condition_field("special"),
      condition_field("max_requests"),
      {.name = "context",
       .default_json = R"("")",
       .help = "Read before the text, and not scored. A space is put between them where one is missing. With "
               "chat, "
               "the user's turn."},
      {.name = "no_space",
       .type = FieldType::flag,
       .default_json = "false",
       .help = "Put no space between the context and the text, as when the text finishes a word."},
      {.name = "prompt_token_ids",
       .type = FieldType::token_ids,
       .default_json = "[]",
       .help = "Exactly what the model reads, with any start token, in place of a text and its context."},
      {.name = "context_tokens",
       .type = FieldType::integer,
       .default_json = "null",
       .minimum = 0,
       .maximum = longest_window,
       .help = "How many of prompt_token_ids are read and not scored. Unless you choose, the first; but all, "
               "if a text follows them."},
      {.name = "window",
       .type = FieldType::integer,
       .default_json = "0",
       .minimum = 0,
       .maximum = longest_window,
       .help = "How many tokens the model reads at once, counting the start token; 0 is its context, but at "
               "most 1024 without chat, unless prompt_token_ids is longer."},
      {.name = "stride",
       .type = FieldType::integer,
       .default_json = "0",
       .minimum = 0,
       .maximum = longest_window,
       .help = "How many tokens the window moves at a time; 0 is half the window."},
      {.name = "pll",
       .type = FieldType::choice,
       .default_json = R"("word")",
       .choices = {"word", "token"},
       .help = "With a masked model, hide each token and the later pieces of its word, or only the token."},
      {.name = "neighbours",
       .type = FieldType::integer,
       .default_json = "0",
       .minimum = 0,
       .maximum = 16,
       .help = "With a masked model, how many sentences on each side are read with the one that is scored."},
      {.name = "words",
       .type = FieldType::choice,
       .default_json = R"("unicode")",
       .choices = {"unicode", "whitespace"},
       .help = "Words are Unicode's, without punctuation, or whatever lies between spaces, as in "
               "reading-time data."},
      {.name = "top",
       .type = FieldType::integer,
       .default_json = "5",
       .minimum = 0,
       .maximum = 100,
       .help = "How many alternatives to record for each token."},
      {.name = "measure",
       .type = FieldType::choice,
       .default_json = R"("unexpectedness")",
       .choices = {"unexpectedness", "surprisal", "entropy", "rank", "bands"},
       .help =
           "What flags a token, in the picture and for suggestions. The document always has every measure."},
      {.name = "threshold",
       .type = FieldType::number,
       .default_json = "0",
       .minimum = 0,
       .maximum = 1e6,
       .help = "A token is flagged above this. 0 is 2 for unexpectedness, 10 bits of surprisal, 6 of "
               "entropy, or rank "
               "200; the bands are fixed."},
      {.name = "suggest",
       .type = FieldType::flag,
       .default_json = "false",
       .help = "For each flagged word, look for edits that make its sentence likelier."},
      {.name = "suggest_at",
       .type = FieldType::integer,
       .repeated = true,
       .default_json = "[]",
       .minimum = 0,
       .maximum = limits::text_bytes,
       .help = "Do so for the word at this offset, in code points, flagged or not."},
      {.name = "omit_before",
       .type = FieldType::integer,
       .default_json = "0",
       .minimum = 0,
       .maximum = limits::text_bytes,
       .help = "For editors: leave tokens and words that end at or before this offset out of the JSON."},
  };
}

}  // namespace otherwords
