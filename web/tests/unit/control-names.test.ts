import { expect, test } from "vitest";
import { withControlNames } from "../../src/api/control-names";

test.each([
  ["add that column with --by.", "add that column with “Group by”."],
  ["register it with servers add and --key-env.", "register it under Servers, as its “Key’s variable”."],
  ["give --region-column, --join-by or --region-mark.", "give “Region”, “Join by” or “Region mark”."],
  ["The prompt --constructor is empty.", "The prompt --constructor is empty."],
])("%s names the page’s controls", (message, shown) => {
  expect(withControlNames(message)).toBe(shown);
});
