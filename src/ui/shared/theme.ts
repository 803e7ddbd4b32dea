import { interpolateInferno } from "d3-scale-chromatic";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { ViewerTheme } from "../../viewer/content.ts";

/** The colours that the 3D view shares with the page. The page's others are in `base.css`. */
export interface Theme extends ViewerTheme {
  /** A cloud that has no colour of its own: quiet, so that votes stand out on it. */
  readonly cloud: string;
  /** Keypoints and lines that belong to the selection. No vote has this colour. */
  readonly highlight: string;
  /** Votes for and against, and the two ends of a score's scale. */
  readonly inFavour: string;
  readonly against: string;
  /** A training cloud that is drawn over a detection. */
  readonly posed: string;
  readonly good: string;
  readonly warning: string;
  readonly danger: string;
  /** From weak (0) to strong (1). Strong is the end furthest from the background. */
  readonly voteRamp: (fraction: number) => string;
}

const THEMES = {
  light: {
    background: "#f3f4f7",
    surface: "#ffffff",
    border: "#dcdfe6",
    text: "#1a1d26",
    mutedText: "#596073",
    cloud: "#b4bccd",
    highlight: "#0072d6",
    inFavour: "#d95700",
    against: "#1f5fd6",
    posed: "#d0107c",
    good: "#08704f",
    warning: "#7a4b00",
    danger: "#c0341d",
    voteRamp: (fraction) => interpolateInferno(0.82 - 0.62 * fraction),
  },
  dark: {
    background: "#111318",
    surface: "#1b1e26",
    border: "#2f3441",
    text: "#e9ebf1",
    mutedText: "#9da5b8",
    cloud: "#8f9ab3",
    highlight: "#4fd8ff",
    inFavour: "#ffa63d",
    against: "#4d9dff",
    posed: "#ff5cb0",
    good: "#5fdcb0",
    warning: "#ffd58a",
    danger: "#ff9482",
    voteRamp: (fraction) => interpolateInferno(0.3 + 0.68 * fraction),
  },
} as const satisfies Record<string, Theme>;

export type ThemeName = keyof typeof THEMES;

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Follows the system until the user chooses. */
const useThemeChoice = create(persist<{ readonly chosen?: ThemeName }>(() => ({}), { name: "pointsight-theme" }));
const useSystemTheme = create<ThemeName>(() => (systemIsDark.matches ? "dark" : "light"));
systemIsDark.addEventListener("change", ({ matches }) => useSystemTheme.setState(matches ? "dark" : "light", true));

export function useThemeName(): ThemeName {
  const system = useSystemTheme();
  return useThemeChoice(({ chosen }) => chosen) ?? system;
}

export function currentThemeName(): ThemeName {
  return useThemeChoice.getState().chosen ?? useSystemTheme.getState();
}

export function useTheme(): Theme {
  return THEMES[useThemeName()];
}

export function chooseTheme(chosen: ThemeName): void {
  useThemeChoice.setState({ chosen });
}

/** Hands a theme to the style sheets. */
export function applyTheme(name: ThemeName): void {
  const { style, dataset } = document.documentElement;
  dataset.theme = name;
  for (const [key, value] of Object.entries(THEMES[name])) {
    if (typeof value === "string") style.setProperty(`--${key}`, value);
  }
}
