import { AXES } from "../../cloud/cloud.ts";
import { Cells, type Dialect } from "../cells.ts";
import { withoutGuard } from "./csv-cell.ts";

/** Names of x, y and z, the surest first. They are compared in lower case and without their units. */
const AXIS_NAMES: readonly (readonly RegExp[])[] = [
  AXES.map((axis) => new RegExp(`^${axis}$`)),
  AXES.map((axis, index) => {
    const word = "(pos(ition)?|p(oin)?ts?|coord(inate)?s?|loc(ation)?|utm|vertex|world|global)";
    return new RegExp(`^(${word}\\W?${axis}|${axis}\\W?${word}|p${axis}|points:${index})$`);
  }),
  [/^east(ing)?$/, /^north(ing)?$/, /^(elev(ation)?|height|alt(itude)?|level)$/],
  [/^(e|lon|long|lng|longitude)$/, /^(n|lat|latitude)$/, /^(h|el|depth|rl|u|up)$/],
];
const UNIT = /\s*[[(][^[\]()]*[\])]$|[\s/](m|mm|cm|ft|deg|met(er|re)s|feet)$/;

/** The names in a line that may be a header, even one in a comment or with another separator than the rows have. */
export function splitHeader(text: string, dialect: Dialect): string[] {
  const bare = text.replace(/^\s*(#+|\/\/+|%+)/, "");
  // Between blanks, a unit in brackets would pass for a column.
  const line = dialect.separator === " " ? bare.replace(/ (?=[[(][^\s[(]*[\])])/g, "") : bare;
  const cells = new Cells(dialect);
  cells.split(new TextEncoder().encode(`${line}\n`), 0);
  const names = Array.from({ length: cells.filled }, (_, index) => withoutGuard(cells.text(index)));
  if (hasAllAxes(names)) return names;
  const words = line.match(/[^\s,;|"]+/g) ?? [];
  return hasAllAxes(words) ? words : names;
}

export function hasAllAxes(names: readonly string[]): boolean {
  return findAxisColumns(names).every((columns) => columns.length > 0);
}

/** For each of x, y and z, the columns whose names are the surest there are of it. */
export function findAxisColumns(names: readonly string[]): number[][] {
  const bareNames = names.map((name) => name.slice(0, 100).toLowerCase().replaceAll("_", " ").trim().replace(UNIT, ""));
  const placesOf = (among: readonly string[], pattern: RegExp): number[] =>
    among.flatMap((name, column) => (pattern.test(name) ? column : []));
  return AXES.map((_, axis) => {
    const found = [placesOf(names, AXIS_NAMES[0][axis]), ...AXIS_NAMES.map((tier) => placesOf(bareNames, tier[axis]))];
    return found.find((columns) => columns.length > 0) ?? [];
  });
}
