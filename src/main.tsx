import "./ui/shared/base.css";
import "./ui/shared/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./ui/shell/app.tsx";

createRoot(document.getElementById("app") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
