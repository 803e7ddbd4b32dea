import { withoutExtension } from "../text.ts";

/** Words in file and folder names that say what a file is for, not what it shows. */
const FILLER = new Set(
  "ism train training test testing val validation data dataset cloud clouds point points pointcloud pointclouds pcd scan scans model models example examples sample samples object objects copy".split(
    " ",
  ),
);

function meaningfulWords(name: string): string[] {
  const words = name.match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
  return words.filter((word) => !FILLER.has(word.toLowerCase()));
}

const isMeaningful = (name: string): boolean => meaningfulWords(name).length > 0;

/**
 * Guesses what each of a set of training clouds shows, from its path. The innermost folder that sets it apart from the
 * others comes first (`chair/train/0001.pcd`), then its own name (`ism_train_cat.pcd`), then a folder that all share.
 */
export function guessClassNames(paths: readonly string[]): string[] {
  const folderLists = paths.map((path) => path.split(/[\\/]/).slice(0, -1));
  const [first = []] = folderLists;
  const firstDifference = first.findIndex((name, depth) => folderLists.some((folders) => folders[depth] !== name));
  const shared = firstDifference < 0 ? first : first.slice(0, firstDifference);
  return paths.map((path, index) => {
    const stem = withoutExtension(path.replace(/^.*[\\/]/, ""));
    return (
      folderLists[index].slice(shared.length).findLast(isMeaningful) ||
      meaningfulWords(stem).join(" ").toLowerCase() ||
      shared.slice(-2).findLast(isMeaningful) ||
      "object"
    );
  });
}

/** The exact name, or else the one name that differs only in letter case. */
export function matchClassName(names: readonly string[], name: string): string {
  const alike = names.filter((other) => other.toLowerCase() === name.toLowerCase());
  return alike.length === 1 ? alike[0] : name;
}
