export const LEARNED_METHOD_NAMES = ["dcp-v1", "dcp-v2", "pointnetlk"] as const;

export const METHOD_NAMES = ["auto", "icp", "icp-plane", "gicp", "fgr", "go-icp", ...LEARNED_METHOD_NAMES] as const;

export type MethodName = (typeof METHOD_NAMES)[number];

export type LearnedMethodName = (typeof LEARNED_METHOD_NAMES)[number];

export function isLearned(method: MethodName): method is LearnedMethodName {
  return LEARNED_METHOD_NAMES.some((name) => name === method);
}
