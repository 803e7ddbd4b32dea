import type { CoordinateSystem, LasRecord } from "../../cloud/las-facts.ts";
import { readText } from "./records.ts";

type Description = Omit<CoordinateSystem, "records">;

const RECORD_IDS = { wkt: 2112, keys: 34735, keyTexts: 34737 };
const KEYS = {
  model: 1024,
  title: 1026,
  geographic: 2048,
  geographicTitle: 2049,
  projected: 3072,
  projectedTitle: 3073,
};
const GEOGRAPHIC_MODEL = 2;
/** GeoTIFF codes from here on are not EPSG's. */
const USER_DEFINED = 32767;
const UNNAMED = "unnamed";

export function isSystemRecord({ owner, id }: LasRecord): boolean {
  return owner === "LASF_Projection" || (owner === "liblas" && id === RECORD_IDS.wkt);
}

/** A file may hold both WKT and GeoTIFF keys, and its header then says which counts. */
export function findCoordinateSystem(all: readonly LasRecord[], prefersWkt: boolean): CoordinateSystem | undefined {
  const records = all.filter(isSystemRecord);
  const [wkt, keys, keyTexts] = Object.values(RECORD_IDS).map(
    (wanted) => records.find(({ id }) => id === wanted)?.content ?? new Uint8Array(),
  );
  const [fromWkt, fromKeys] = [describeWkt(readText(wkt)), describeKeys(keys, keyTexts)];
  const description = prefersWkt ? (fromWkt ?? fromKeys) : (fromKeys ?? fromWkt);
  return description && { ...description, records };
}

/** Whether a header must point to the WKT. Undefined where either of two definitions may count. */
export function needsWkt({ records }: CoordinateSystem): boolean | undefined {
  const [hasWkt, hasKeys] = [RECORD_IDS.wkt, RECORD_IDS.keys].map((wanted) => records.some(({ id }) => id === wanted));
  return hasWkt && hasKeys ? undefined : hasWkt;
}

/** WKT 1 or 2. A projected system holds a geographic one, and a compound system holds either. */
function describeWkt(wkt: string): Description | undefined {
  if (!/[a-z]/i.test(wkt)) return undefined;
  const isProjected = /\bPROJ(CS|CRS|ECTEDCRS)\s*[[(]/i.test(wkt);
  const code = /\b(?:AUTHORITY|ID)\[\s*"EPSG"\s*,\s*"?(\d+)"?\s*\]\s*\]\s*$/i.exec(wkt)?.[1];
  return {
    name: /"([^"]*)"/.exec(wkt)?.[1] || UNNAMED,
    ...(code && { code: Number(code) }),
    isGeographic: !isProjected && /\bGEOG(CS|CRS|RAPHICCRS)\s*[[(]|\bCS\[\s*ellipsoidal/i.test(wkt),
  };
}

/** After four words of header, a key is four: its id, the record that holds its value, a length, and a value or place. */
function describeKeys(directory: Uint8Array, texts: Uint8Array): Description | undefined {
  const words = new Uint16Array(directory.slice().buffer, 0, directory.length >> 1);
  const numbers = new Map<number, number>();
  const titles = new Map<number, string>();
  for (let at = 4; at + 4 <= words.length; at += 4) {
    const [key, holder, length, value] = words.subarray(at, at + 4);
    if (holder === 0 && key !== 0) numbers.set(key, value);
    if (holder === RECORD_IDS.keyTexts) titles.set(key, readText(texts, value, length).split("|")[0].trim());
  }
  if (numbers.size + titles.size === 0) return undefined;
  const model = numbers.get(KEYS.model);
  const isGeographic =
    !numbers.get(KEYS.projected) && (model === undefined ? numbers.has(KEYS.geographic) : model === GEOGRAPHIC_MODEL);
  const code = (numbers.get(isGeographic ? KEYS.geographic : KEYS.projected) ?? 0) % USER_DEFINED;
  const title = titles.get(isGeographic ? KEYS.geographicTitle : KEYS.projectedTitle) || titles.get(KEYS.title);
  return { name: title || (code ? `EPSG:${code}` : UNNAMED), ...(code > 0 && { code }), isGeographic };
}
