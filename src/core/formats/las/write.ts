import type { Cloud } from "../../cloud/cloud.ts";
import { UsageError } from "../../errors.ts";

export function writeLas(_cloud: Cloud): Blob {
  throw new UsageError("LAS cannot be written.");
}
