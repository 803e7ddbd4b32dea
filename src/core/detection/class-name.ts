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

/**
 * Guesses what a training cloud shows from its path below whatever was dropped: the innermost folder that names
 * something (`chair/train/0001.pcd`), or else the file (`ism_train_cat.pcd`, `horse-12.pcd`).
 */
export function guessClassName(relativePath: string): string {
  const folders = relativePath.split(/[\\/]/);
  const stem = (folders.pop() ?? "").replace(/\.[^.]*$/, "");
  const folder = folders.findLast((name) => meaningfulWords(name).length > 0);
  return folder ?? (meaningfulWords(stem).join(" ").toLowerCase() || "object");
}
