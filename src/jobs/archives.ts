export const ARCHIVE_JOBS = {};
