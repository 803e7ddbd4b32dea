// What the tab loads when it is first opened.
export { CloudList } from "./cloud-list.tsx";
export { InspectLink } from "./point-details.tsx";
export { PreparePanel } from "./prepare-panel.tsx";
export { PrepareView } from "./view/prepare-view.tsx";
