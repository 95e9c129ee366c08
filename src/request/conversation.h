#pragma once

#include <string>

#include "core/tokenizer.h"
#include "record/json.h"
#include "request/document.h"

namespace otherwords {

// A list of messages as services and data sets write them, an object that has one as `messages`, or the text
// of a file with either. An empty text has none. Refuses anything but text, and a role that is not one of the
// three.
[[nodiscard]] Conversation read_conversation(const Json& given);

// Fills the placeholders, and takes a system message out of the conversation.
[[nodiscard]] ChatFrame filled_frame(const ChatFrame& pattern, const PlaceholderValues& values);

// Takes the last user turn from the frame, for a request that has no prompt. An assistant's turn after it
// becomes the prefill.
[[nodiscard]] std::string take_last_prompt(ChatFrame& frame);

}  // namespace otherwords
