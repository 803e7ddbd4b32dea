// What the Align tab shows. It is fetched as one piece, when the tab is first opened.
export { AlignPanel } from "./panel/align-panel.tsx";
export { AlignResults } from "./results/align-results.tsx";
export { ScanList } from "./scan-list.tsx";
export { AlignView } from "./view/align-view.tsx";
