import { type ComponentType, createElement, lazy, Suspense } from "react";
import { showFailure } from "../../state/messages.ts";

export const Nothing = (): null => null;

/** A component whose code is fetched when it is first shown. */
export function whenNeeded(load: () => Promise<ComponentType>): ComponentType {
  const Loaded = lazy(async () => {
    try {
      return { default: await load() };
    } catch (error) {
      showFailure("Loading this tab, which a reload may mend,", error);
      return { default: Nothing };
    }
  });
  return () => createElement(Suspense, null, createElement(Loaded));
}
