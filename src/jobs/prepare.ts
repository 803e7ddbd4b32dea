export const PREPARE_JOBS = {};
