import type { ReactElement } from "react";
import { ToggleButton, ToggleButtonGroup } from "react-aria-components";

interface Props<Key extends string> {
  readonly label: string;
  readonly titles: Readonly<Record<Key, string>>;
  readonly chosen: Key;
  readonly onChoose: (key: Key) => void;
}

/** A choice of one among a few, all in sight. */
export function Segments<Key extends string>({ label, titles, chosen, onChoose }: Props<Key>): ReactElement {
  return (
    <ToggleButtonGroup className="segments" aria-label={label} disallowEmptySelection selectedKeys={[chosen]}>
      {(Object.keys(titles) as Key[]).map((key) => (
        <ToggleButton key={key} id={key} onPress={() => onChoose(key)}>
          {titles[key]}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
}
