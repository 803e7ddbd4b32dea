import type { ReactElement } from "react";
import { renameClasses } from "../../../state/discover/corrections.ts";
import { selectTopic, useDisplay } from "../../../state/discover/display.ts";
import { NameField } from "../../library/name-field.tsx";
import { Swatch } from "../../shared/marks.tsx";
import { distinctColor } from "../../shared/palette.ts";

interface Props {
  readonly topic: number;
  readonly name: string;
  readonly count?: number;
}

/** A class's colour, which singles it out in the view, and its name. */
export function ClassHeading({ topic, name, count }: Props): ReactElement {
  const isSelected = useDisplay((display) => display.topic === topic);
  return (
    <div className="class-heading">
      <button
        type="button"
        aria-label={`Single out ${name}`}
        title="Single it out in the view"
        aria-pressed={isSelected}
        onClick={() => selectTopic(isSelected ? null : topic)}
      >
        <Swatch color={distinctColor(topic)} />
      </button>
      <NameField
        aria-label={`Name of class ${topic + 1}`}
        title={`Rename ${name}`}
        name={name}
        onRename={(newName) => renameClasses((other) => (other === topic ? newName : undefined))}
      />
      {count !== undefined && <span className="muted">{count}</span>}
    </div>
  );
}
