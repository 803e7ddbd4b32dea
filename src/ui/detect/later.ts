import type { ComponentType } from "react";
import { whenNeeded } from "../shared/when-needed.ts";

/** A part of the tab that a first search does without. */
export function later(name: keyof typeof import("./parts.ts")): ComponentType {
  return whenNeeded(async () => (await import("./parts.ts"))[name]);
}
