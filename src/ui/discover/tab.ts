// What the Discover tab shows. It is fetched as one piece, when the tab is first opened.
export { DiscoverPanel } from "./discover-panel.tsx";
export { DiscoverResults } from "./results/discover-results.tsx";
export { ScanList } from "./scan-list.tsx";
export { DiscoverView } from "./view/discover-view.tsx";
