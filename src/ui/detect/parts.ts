export { CutTool } from "./panel/cut-tool.tsx";
export { ComparisonResults } from "./results/comparison-results.tsx";
export { EvaluationResults } from "./results/evaluation-results.tsx";
export { ComparisonView } from "./view/comparison-view.tsx";
export { CutView } from "./view/cut-view.tsx";
