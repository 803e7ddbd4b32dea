import type { Vec3 } from "./cloud.ts";

/** A variable-length record of a LAS file. */
export interface LasRecord {
  readonly owner: string;
  readonly id: number;
  readonly description: string;
  readonly content: Uint8Array;
}

export interface CoordinateSystem {
  readonly name: string;
  /** The EPSG code of its horizontal part, where the file gives one. */
  readonly code?: number;
  /** x and y are degrees of longitude and latitude. */
  readonly isGeographic: boolean;
  /** The WKT or GeoTIFF records that define it. */
  readonly records: readonly LasRecord[];
}

/** LAS stores a coordinate as the 32-bit integer `(coordinate - offset) / scale`. */
export interface Grid {
  readonly scale: Vec3;
  readonly offset: Vec3;
}

/** Plain data, so that it can be posted to a worker and saved. */
export interface LasFacts {
  readonly minorVersion: number;
  readonly pointFormat: number;
  /** The header's first 94 bytes, with the file's source, project, kind of GPS time, sensor and date. */
  readonly identity: Uint8Array;
  /** Absent once the points have been turned or scaled off it. */
  readonly grid?: Grid;
  readonly system?: CoordinateSystem;
  /** The file held each 8-bit channel of the field `rgb` times this. */
  readonly colourFactor?: number;
  /** The records that describe neither the coordinate system nor the compression. */
  readonly records: readonly LasRecord[];
}
