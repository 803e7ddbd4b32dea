export const PROJECT_JOBS = {};
