/** A message of the program, with the page's controls in place of the command line's flags. */
export function namingControls(message: string): string {
  return message.replace(/(?<= )--by\b/g, "“Group by”").replace(/(?<= )--column\b/g, "“Column”");
}
