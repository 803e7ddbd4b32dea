import { type Command, titleOf } from "./command.ts";

function normalised(text: string): string {
  return text.toLowerCase().replaceAll("colour", "color");
}

/**
 * The commands that hold every word of the query, in their title or their group. Those that can run come first, and
 * among them those whose title starts with the query, and then those whose title needs no help from the group.
 */
export function matchingCommands(commands: readonly Command[], query: string): Command[] {
  const typed = normalised(query.trim());
  const holdsAll = (text: string): boolean => typed.split(/\s+/).every((word) => normalised(text).includes(word));
  const rank = (command: Command): number =>
    4 * Number(command.missing !== undefined) -
    2 * Number(normalised(titleOf(command)).startsWith(typed)) -
    Number(holdsAll(titleOf(command)));
  const groups = commands.map(({ group }) => group);
  return commands
    .filter((command) => holdsAll(`${command.group} ${titleOf(command)}`))
    .sort((a, b) => (typed ? rank(a) - rank(b) : groups.indexOf(a.group) - groups.indexOf(b.group)));
}
