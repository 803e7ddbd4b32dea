import type { Viewer } from "./viewer.ts";

/** The views as one PNG, laid out as on the page, with their labels and legends. */
export async function takePicture(viewers: ReadonlySet<Viewer>): Promise<Blob> {
  while (![...viewers].every(({ isComplete }) => isComplete)) await new Promise(requestAnimationFrame);
  const canvases = [...viewers].flatMap((viewer) => viewer.drawCanvases());
  const boxes = canvases.map((canvas) => canvas.getBoundingClientRect());
  const [left, top] = (["left", "top"] as const).map((side) => Math.min(...boxes.map((box) => box[side])));
  const corners = boxes.map(({ x, y, width }, index) => {
    const ratio = canvases[index].width / width;
    return { x: Math.round((x - left) * ratio), y: Math.round((y - top) * ratio) };
  });
  const picture = Object.assign(document.createElement("canvas"), {
    width: Math.max(...canvases.map(({ width }, index) => corners[index].x + width)),
    height: Math.max(...canvases.map(({ height }, index) => corners[index].y + height)),
  });
  for (const [index, { x, y }] of corners.entries()) picture.getContext("2d")?.drawImage(canvases[index], x, y);
  // `toBlob` waits for idle time between frames, which can take a second on a page that draws none.
  return (await fetch(picture.toDataURL())).blob();
}
