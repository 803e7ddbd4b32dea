import type { Cloud } from "../core/cloud/cloud.ts";
import { MODEL_EXTENSION } from "../core/detection/model-file.ts";
import type { Encoding } from "../core/formats/file-kinds.ts";
import { withoutExtension } from "../core/text.ts";
import { enqueue, type Work } from "./activity.ts";
import { exportFormat, exportName } from "./prepare/export-format.ts";
import type { ModelEntry } from "./workspace.ts";

type MakeCloud = (work: Work) => Promise<Cloud>;

/** Browsers begin a download some time after the click, and need its address until then. */
const ADDRESS_LIFETIME_MS = 60_000;

export function download(name: string, data: Blob): void {
  const href = URL.createObjectURL(data);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFETIME_MS);
}

export function saveModel({ name, model }: ModelEntry): void {
  enqueue(async (work) => {
    work.announce(`Saving ${name}`);
    const { result } = await work.run("saveModel", model);
    download(withoutExtension(name) + MODEL_EXTENSION, result);
  });
}

/** Saves a cloud, or what `make` makes of it, in the chosen format. The file is named after it, with `ending` added. */
export function exportCloud(source: Cloud, ending = "", make: MakeCloud = async () => source): void {
  const format = exportFormat(source);
  saveCloud(exportName(source, format, ending), make, format.encoding);
}

export function saveCloud(name: string, make: MakeCloud, encoding?: Encoding): void {
  enqueue(async (work) => {
    work.announce(`Saving ${name}`);
    download(name, (await work.run("write", { name, cloud: await make(work) }, { encoding })).result);
  });
}
