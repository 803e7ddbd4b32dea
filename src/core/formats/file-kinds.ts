/** The formats of clouds, by name only: the page needs these without their readers. Extensions are in lower case. */
export const CLOUD_KINDS = {
  PCD: [".pcd"],
  PLY: [".ply"],
  LAS: [".las"],
  LAZ: [".laz"],
  E57: [".e57"],
  XYZ: [".xyz", ".xyzn", ".xyzrgb", ".txt", ".asc", ".tsv"],
  CSV: [".csv"],
  PTS: [".pts"],
  PTX: [".ptx"],
  KITTI: [".bin"],
  NumPy: [".npy"],
  OFF: [".off"],
  OBJ: [".obj"],
  STL: [".stl"],
} as const;

export type CloudKind = keyof typeof CLOUD_KINDS;

export const WRITTEN_KINDS = ["PCD", "PLY", "LAS", "CSV"] as const satisfies readonly CloudKind[];

export const ENCODINGS = ["ascii", "binary", "binary_compressed"] as const;
export type Encoding = (typeof ENCODINGS)[number];

export function kindOfFile(name: string): CloudKind | undefined {
  const lowerCase = name.toLowerCase();
  const kinds = Object.keys(CLOUD_KINDS) as CloudKind[];
  return kinds.find((kind) => CLOUD_KINDS[kind].some((extension) => lowerCase.endsWith(extension)));
}

/** Whether a file's name has the extension of a cloud. */
export function isCloudFile(name: string): boolean {
  return kindOfFile(name) !== undefined;
}

/** Whether a name has an extension of clouds that all sorts of other files have too. */
export function hasSharedExtension(name: string): boolean {
  return /\.(txt|asc|tsv|csv|bin|npy)$/i.test(name);
}
