import { ChevronRight, RotateCcw } from "lucide-react";
import { type ReactElement, useId, useMemo } from "react";
import { describeOptions, type OptionDescription } from "../../jobs/job.ts";
import { JOBS, type JobName } from "../../jobs/jobs.ts";
import { resetOptions, setOption, useOptions } from "../../state/options.ts";
import { Button } from "./buttons.tsx";
import { formatNumber } from "./format.ts";

interface Props {
  readonly job: JobName;
  readonly title: string;
  /** The values that the last run used, by option. They show in the fields that are left automatic. */
  readonly used?: object;
  /** Options that the interface offers in another way. */
  readonly omit?: readonly string[];
}

/** A job's options, folded away, generated from its schema. */
export function OptionsForm({ job, title, used = {}, omit = [] }: Props): ReactElement | null {
  const values = useOptions((options) => options[job]) ?? {};
  const described = useMemo(() => describeOptions(JOBS[job].options), [job]);
  const options = described.filter(({ key, choices }) => !omit.includes(key) && choices?.length !== 1);
  const changed = Object.keys(values).length;
  if (options.length === 0) return null;
  return (
    <details className="options">
      <summary>
        <ChevronRight />
        {title}
        <span className="muted">{changed > 0 ? `${changed} changed` : "automatic"}</span>
      </summary>
      {options.map((option) => (
        <OptionField
          key={option.key}
          option={option}
          value={values[option.key]}
          used={Reflect.get(used, option.key)}
          onChange={(value) => setOption(job, option.key, value)}
        />
      ))}
      {changed > 0 && (
        <Button icon={RotateCcw} onPress={() => resetOptions(job)}>
          Reset to automatic
        </Button>
      )}
    </details>
  );
}

interface FieldProps {
  readonly option: OptionDescription;
  readonly value: string | number | undefined;
  readonly used: unknown;
  readonly onChange: (value: string | number | undefined) => void;
}

function OptionField({ option, value = "", used, onChange }: FieldProps): ReactElement {
  const id = useId();
  const { title, description, type, choices } = option;
  const automatic = typeof used === "number" ? `Auto: ${formatNumber(used)}` : "Auto";
  const placeholder = option.default === undefined ? automatic : String(option.default);
  const common = {
    id,
    value,
    "aria-describedby": `${id}-help`,
    onChange({ target }: { target: { value: string } }): void {
      if (target.value === "") onChange(undefined);
      else onChange(type === "string" ? target.value : Number(target.value));
    },
  };
  return (
    <div className="option">
      <label htmlFor={id}>{title}</label>
      {choices ? (
        <select {...common}>
          <option value="">{option.default ?? "Not set"}</option>
          {choices
            .filter((choice) => choice !== option.default)
            .map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
        </select>
      ) : (
        <input
          {...common}
          type={type === "string" ? "text" : "number"}
          step={type === "integer" ? 1 : "any"}
          min={option.minimum ?? option.exclusiveMinimum}
          max={option.maximum}
          placeholder={placeholder}
        />
      )}
      <p id={`${id}-help`}>{description}</p>
    </div>
  );
}
