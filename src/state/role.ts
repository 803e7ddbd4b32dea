import type { Role } from "./workspace.ts";

export const ROLE_TITLES: Readonly<Record<Role, string>> = {
  scene: "scene",
  training: "training example",
  background: "background",
  test: "test cloud",
};

const SCENE_WORD = /^(tests?|testing|scenes?)$/i;

/** Once there is a model, a new cloud is there to be searched. Before, only one that is plainly named so. */
export function guessRole(path: string, hasModel: boolean): Role {
  const folders = path.split("/");
  const nameWords = folders.pop()?.split(/[^a-z]+/i) ?? [];
  return hasModel || [...folders, ...nameWords].some((word) => SCENE_WORD.test(word)) ? "scene" : "training";
}
