/** PLY's names for the keys of `ARRAY_TYPES`. The first is the one that every program knows. */
export const TYPE_NAMES: Readonly<Record<string, readonly string[]>> = {
  I1: ["char", "int8"],
  U1: ["uchar", "uint8"],
  I2: ["short", "int16"],
  U2: ["ushort", "uint16"],
  I4: ["int", "int32"],
  U4: ["uint", "uint32"],
  F4: ["float", "float32"],
  F8: ["double", "float64"],
  I8: ["int64"],
  U8: ["uint64"],
};

/** The comments by which a file of ours says what PLY cannot. Each is `comment pointsight KEYWORD ...`. */
export const COMMENT_MARK = "pointsight";
