import { expect, test } from "vitest";
import { cellAt, cellCenter } from "../../../core/completion/grid.ts";
import { CELLS, SURFACE, UNKNOWN } from "../../../core/completion/types.ts";
import { createRandom } from "../../../core/random.ts";
import { meshCells } from "./cell-mesh.ts";

const random = createRandom(1);
const states = Uint8Array.from({ length: CELLS }, () => (random() < 0.03 ? SURFACE : UNKNOWN));
const probabilities = Float32Array.from(states, (state) => (state === SURFACE ? 1 : random()));

test.each([true, false])(
  "each open face of a solid cell is drawn once, observed cells included: %s",
  (withObserved) => {
    const isSolid = (cell) => (states[cell] === SURFACE ? withObserved : probabilities[cell] >= 0.9);
    const expected = [...states.keys()].filter(isSolid).flatMap((cell) =>
      [0, 1, 2].flatMap((axis) =>
        [-1, 1].flatMap((sign) => {
          const towards = (cells) => cellCenter(cell).with(axis, cellCenter(cell)[axis] + sign * cells);
          return isSolid(cellAt(...towards(1))) ? [] : [`${towards(0.5)} ${states[cell] === SURFACE}`];
        }),
      ),
    );
    const { positions, observed } = meshCells({ probabilities, states }, 0.9, withObserved);
    const faces = Array.from({ length: positions.length / 18 }, (_, face) => {
      const middle = [0, 1, 2].map((axis) => (positions[18 * face + axis] + positions[18 * face + 15 + axis]) / 2);
      return `${middle} ${Boolean(observed[6 * face])}`;
    });
    expect(faces.sort()).toEqual(expected.sort());
  },
);
