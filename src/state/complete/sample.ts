import { enqueue } from "../activity.ts";
import { attemptAnew } from "../align/register.ts";
import { chosenEntry } from "../learning/learning.ts";
import { useOptions } from "../options.ts";
import type { Workspace } from "../workspace.ts";
import { changeCompletions, readingOptions, withWeights } from "./chosen.ts";
import { type Display, useDisplay } from "./display.ts";

/** Of the weights in use. Null until `requestShippedClasses` has been answered. */
export function knownClasses({ learning }: Workspace, { shippedClasses }: Display): readonly string[] | null {
  const config = chosenEntry(learning, "shapenets")?.weights.config as { classes: string[] } | undefined;
  return config?.classes ?? shippedClasses;
}

export function requestShippedClasses(): void {
  enqueue(async (work) => useDisplay.setState({ shippedClasses: (await work.run("shapeClasses", {})).result }));
}

export function sampleShapes(className: string): void {
  attemptAnew(async (work) => {
    work.announce(`Sampling ${className}`);
    const options = { ...useOptions.getState().sampleShapes, device: readingOptions().device };
    const { result: shapes } = await work.run("sampleShapes", { className, ...withWeights() }, options);
    changeCompletions(() => ({ samples: { className, shapes } }));
  });
}
