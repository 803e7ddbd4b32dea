import { RotateCcw } from "lucide-react";
import { type ReactElement, type ReactNode, useId } from "react";
import type { OptionDescription } from "../../jobs/job.ts";
import type { JobName } from "../../jobs/jobs.ts";
import { useOptionDescriptions } from "../../state/activity.ts";
import { type OptionValue, setOption, useOptions } from "../../state/options.ts";
import { Button } from "./buttons.tsx";
import { Fold } from "./fold.tsx";
import { formatNumber } from "./format.ts";

interface Props {
  readonly job: JobName;
  /** The values that the last run used, by option. They show in the fields that are left automatic. */
  readonly used?: object;
  /** Options that the interface offers in another way. */
  readonly omit?: readonly string[];
  readonly only?: readonly string[];
  /** What to call choices, if not by their values. */
  readonly choiceTitles?: Readonly<Record<string, string>>;
}

/** A job's options, folded away. `children` go before its fields. */
export function OptionsForm({
  title,
  children,
  ...fields
}: Props & { readonly title: string; readonly children?: ReactNode }): ReactElement {
  const values = useOptions((options) => options[fields.job]);
  const changed = Object.keys(values ?? {}).filter((key) => !fields.omit?.includes(key));
  const reset = (): void => {
    for (const key of changed) setOption(fields.job, key, undefined);
  };
  return (
    <Fold title={title} status={changed.length > 0 ? `${changed.length} changed` : "automatic"}>
      {children}
      <OptionFields {...fields} />
      {changed.length > 0 && (
        <Button icon={RotateCcw} onPress={reset}>
          Reset to automatic
        </Button>
      )}
    </Fold>
  );
}

/** A field for each option, generated from the job's schema. */
export function OptionFields({ job, used = {}, omit = [], only, choiceTitles }: Props): ReactElement[] {
  const values = useOptions((options) => options[job]) ?? {};
  const described = useOptionDescriptions((descriptions) => descriptions[job]) ?? [];
  return described
    .filter(({ key, choices }) => (only?.includes(key) ?? !omit.includes(key)) && choices?.length !== 1)
    .map((option) => (
      <OptionField
        key={option.key}
        option={option}
        choiceTitles={choiceTitles}
        value={values[option.key]}
        used={Reflect.get(used, option.key)}
        onChange={(value) => setOption(job, option.key, value)}
      />
    ));
}

interface FieldProps extends Pick<Props, "choiceTitles"> {
  readonly option: OptionDescription;
  readonly value: OptionValue | undefined;
  readonly used: unknown;
  readonly onChange: (value: OptionValue | undefined) => void;
}

function OptionField(props: FieldProps): ReactElement {
  const id = useId();
  return (
    <div className="option">
      <label htmlFor={id}>{props.option.title}</label>
      <OptionControl {...props} id={id} />
      <p id={`${id}-help`}>{props.option.description}</p>
    </div>
  );
}

function OptionControl({
  id,
  option,
  value,
  used,
  choiceTitles,
  onChange,
}: FieldProps & { readonly id: string }): ReactElement {
  const { type, choices } = option;
  const labelled = { id, "aria-describedby": `${id}-help` };
  if (type === "boolean") {
    return (
      <input
        {...labelled}
        type="checkbox"
        checked={Boolean(value ?? option.default)}
        onChange={({ target: { checked } }) => onChange(checked === option.default ? undefined : checked)}
      />
    );
  }
  const typed = {
    ...labelled,
    value: typeof value === "number" ? value : String(value ?? ""),
    onChange({ target }: { target: { value: string } }): void {
      if (target.value === "") onChange(undefined);
      else onChange(type === "string" ? target.value : Number(target.value));
    },
  };
  const titleOf = (choice: string): string => choiceTitles?.[choice] ?? choice;
  const automatic = typeof used === "number" ? `Auto: ${formatNumber(used)}` : "Auto";
  return choices ? (
    <select {...typed}>
      <option value="">{titleOf(String(option.default ?? "Not set"))}</option>
      {choices
        .filter((choice) => choice !== option.default)
        .map((choice) => (
          <option key={choice} value={choice}>
            {titleOf(choice)}
          </option>
        ))}
    </select>
  ) : (
    <input
      {...typed}
      type={type === "string" ? "text" : "number"}
      step={type === "integer" ? 1 : "any"}
      min={option.minimum ?? option.exclusiveMinimum}
      max={option.maximum}
      placeholder={option.default === undefined ? automatic : String(option.default)}
    />
  );
}
