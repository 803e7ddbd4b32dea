export const METHOD_NAMES = ["auto", "icp", "icp-plane", "gicp", "fgr", "go-icp"] as const;

export type MethodName = (typeof METHOD_NAMES)[number];
