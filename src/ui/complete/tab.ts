// What the Complete tab shows. It is fetched as one piece, when the tab is first opened.
export { CloudList } from "./cloud-list.tsx";
export { CompletePanel } from "./panel/complete-panel.tsx";
export { CompleteResults } from "./results/complete-results.tsx";
export { CompleteView } from "./view/complete-view.tsx";
