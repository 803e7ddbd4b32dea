// What the training panel shows. It is fetched as one piece, when the panel is first opened.
export { ShapeList } from "./shape-list.tsx";
export { ShapesView } from "./shapes-view.tsx";
export { TrainingPanel } from "./training-panel.tsx";
export { TrainingResults } from "./training-results.tsx";
