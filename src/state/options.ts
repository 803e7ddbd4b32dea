import { create } from "zustand";
import type { JobName } from "../jobs/jobs.ts";

export type OptionValue = string | number | boolean;

/** Only what the user has set. The job checks it and fills in the rest. */
export type OptionValues = Readonly<Record<string, OptionValue>>;

export type OptionsByJob = Readonly<Partial<Record<JobName, OptionValues>>>;

export const useOptions = create<OptionsByJob>(() => ({}));

/** `undefined` returns the option to its default or automatic value. */
export function setOption(job: JobName, key: string, value: OptionValue | undefined): void {
  useOptions.setState((options) => {
    const { [key]: _, ...others } = options[job] ?? {};
    return { [job]: value === undefined ? others : { ...others, [key]: value } };
  });
}

export function resetOptions(job: JobName): void {
  useOptions.setState({ [job]: undefined });
}

/** The same text for the same values, in whatever order they were set. */
export function optionsAsText(values: OptionValues = {}): string {
  return JSON.stringify(values, Object.keys(values).sort());
}
