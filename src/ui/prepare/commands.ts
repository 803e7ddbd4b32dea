import { openTool, TOOL_TITLES, type ToolName } from "../../state/prepare/tools.ts";

/** Each opens one of the tab's tools. */
export const PREPARE_COMMANDS: readonly { readonly label: string; readonly run: () => void }[] = Object.entries(
  TOOL_TITLES,
).map(([tool, title]) => ({ label: `${title}…`, run: () => openTool(tool as ToolName) }));
