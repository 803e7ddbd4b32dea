/** Each unit's name, and its length in metres as a fraction of whole numbers, so that a ratio is rounded only once. */
export const UNITS = {
  mm: { title: "Millimetres", metres: [1, 1000] },
  cm: { title: "Centimetres", metres: [1, 100] },
  m: { title: "Metres", metres: [1, 1] },
  km: { title: "Kilometres", metres: [1000, 1] },
  in: { title: "Inches", metres: [254, 10_000] },
  ft: { title: "Feet", metres: [3048, 10_000] },
  "us-ft": { title: "US survey feet", metres: [1200, 3937] },
} as const;

export type Unit = keyof typeof UNITS;

export const UNIT_NAMES = Object.keys(UNITS) as Unit[];

/** What a length in one unit is multiplied by to give it in another. */
export function unitFactor(from: Unit, to: Unit): number {
  const [[fromAbove, fromBelow], [toAbove, toBelow]] = [UNITS[from].metres, UNITS[to].metres];
  return (fromAbove * toBelow) / (fromBelow * toAbove);
}
