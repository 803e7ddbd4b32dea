import "./ui/shared/base.css";
import "./ui/shared/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { startAutosave } from "./state/autosave/autosave.ts";
import { restoreAtStart } from "./state/autosave/restore.ts";
import { App } from "./ui/shell/app.tsx";

startAutosave();
restoreAtStart();

createRoot(document.getElementById("app") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
