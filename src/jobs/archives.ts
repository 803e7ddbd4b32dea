// Any worker may be handed a range of this step, so all of them must know it.
import "../core/formats/las/laz/step.ts";

export const ARCHIVE_JOBS = {};
