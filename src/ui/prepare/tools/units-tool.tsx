import { type ReactElement, useState } from "react";
import { subtract } from "../../../core/cloud/cloud.ts";
import { UNIT_NAMES, UNITS, type Unit, unitFactor } from "../../../core/cloud/units.ts";
import { changeUnitsOfChosen } from "../../../state/prepare/edits.ts";
import { Choice } from "../../library/choice.tsx";
import { formatNumber } from "../../shared/format.ts";
import { RunButton } from "../../shared/step.tsx";
import { boundsOfEntries } from "../use-chosen.ts";
import type { ToolProps } from "./parts.tsx";

const TITLES = UNIT_NAMES.map((unit) => [unit, UNITS[unit].title] as const);

export function UnitsTool({ chosen, missing }: ToolProps): ReactElement {
  const [from, setFrom] = useState<Unit>("m");
  const [to, setTo] = useState<Unit>("m");
  const { min, max } = boundsOfEntries(chosen);
  const sizeIn = (unit: Unit): string =>
    `${subtract(max, min)
      .map((length) => formatNumber(length * unitFactor(from, unit)))
      .join(" × ")} ${unit}`;
  return (
    <>
      <p className="muted">Multiplies every coordinate. Check the unit that you start from by the size it gives.</p>
      <Choice label="From" titles={TITLES} chosen={from} onChoose={setFrom} />
      <Choice label="To" titles={TITLES} chosen={to} onChoose={setTo} />
      {!missing && (
        <dl>
          <dt>Size now</dt>
          <dd>{sizeIn(from)}</dd>
          {from !== to && (
            <>
              <dt>Size after</dt>
              <dd>{sizeIn(to)}</dd>
            </>
          )}
        </dl>
      )}
      <RunButton
        primary
        missing={missing ?? (from === to ? "Choose two different units first." : undefined)}
        onPress={() => changeUnitsOfChosen(from, to, () => setFrom(to))}
      >
        Convert
      </RunButton>
    </>
  );
}
