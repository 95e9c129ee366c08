// The program turns a file's bytes into text, as it does for the command line.
import { textOfFile } from "../../api/client";
import { textBytes } from "../../api/generated/fields";
import type { Problem } from "../../api/types";

interface Question {
  problem: Problem;
  /** Null gives the file up. */
  answer: (value: string | null) => void;
}

/** What must be known of a file before it has a text, such as its encoding or its sheet. The workspace asks it. */
export const opening = $state<{ question: Question | null }>({ question: null });

function askUser(problem: Problem): Promise<string | null> {
  opening.question?.answer(null);
  return new Promise((resolve) => {
    const answer = (value: string | null) => {
      opening.question = null;
      resolve(value);
    };
    opening.question = { problem, answer };
  });
}

export async function readTextFile(
  file: Blob & { name: string },
  mostBytes = textBytes,
  use: "table" | "list" = "table",
): Promise<{ text: string } | { problem: string }> {
  const tooLarge = { problem: `${file.name} is over ${mostBytes / 1e6} MB. Open a part of it.` };
  if (file.size > mostBytes) return tooLarge;
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) return { problem: `${file.name} could not be read. Check that it is a file, and open it again.` };
  const options: Record<string, string> = { name: file.name, use };
  for (;;) {
    const reply = await textOfFile(bytes, options);
    if (!("error" in reply)) return reply.size > mostBytes ? tooLarge : { text: await reply.text() };
    const { choices, cause, message } = reply.error;
    if (!choices) return { problem: message };
    const value = await askUser(reply.error);
    if (value === null) return { problem: `${cause ?? message} It was not opened.` };
    options[choices.field] = value;
  }
}
