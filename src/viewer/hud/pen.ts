import type { ViewerTheme } from "../content.ts";

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A drawn thing that the page must know of too: to press it, or to read it aloud. */
export interface Hotspot {
  readonly id: string;
  readonly name: string;
  readonly box: Box;
  readonly onPress?: () => void;
  readonly selected?: boolean;
}

/** CSS pixels between the viewer's edge and what is drawn along it. */
export const EDGE = 12;

/** The few strokes that labels, legends and the gizmo are made of. Lengths are CSS pixels. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly theme: ViewerTheme;

  constructor(context: CanvasRenderingContext2D, theme: ViewerTheme) {
    this.context = context;
    this.theme = theme;
    context.textBaseline = "middle";
    context.lineCap = "round";
  }

  /** Sets the font, which is the page's, for the text that follows. */
  font(size: number, weight = 500): void {
    this.context.font = `${weight} ${size}px ${getComputedStyle(this.context.canvas).fontFamily}`;
  }

  measure(text: string): number {
    return Math.ceil(this.context.measureText(text).width);
  }

  /** The text, cut short with an ellipsis if it is wider than `width`. */
  fit(text: string, width: number): string {
    let fitted = text;
    for (let kept = text.length - 1; kept > 0 && this.measure(fitted) > width; kept--)
      fitted = `${text.slice(0, kept)}…`;
    return fitted;
  }

  text(text: string, x: number, y: number, color: string, align: CanvasTextAlign = "left"): void {
    Object.assign(this.context, { fillStyle: color, textAlign: align });
    this.context.fillText(text, x, y);
  }

  line(points: readonly (readonly [x: number, y: number])[], color: string, width: number): void {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    this.finish(undefined, color, width);
  }

  circle(x: number, y: number, radius: number, fill?: string, stroke?: string, width = 1.5): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.finish(fill, stroke, width);
  }

  card({ x, y, width, height }: Box, fill: string | CanvasGradient, stroke?: string, strokeWidth = 1): void {
    this.context.beginPath();
    this.context.roundRect(Math.round(x) + 0.5, Math.round(y) + 0.5, width, height, 6);
    this.finish(fill, stroke, strokeWidth);
  }

  private finish(fill: string | CanvasGradient | undefined, stroke: string | undefined, lineWidth: number): void {
    Object.assign(this.context, { fillStyle: fill, strokeStyle: stroke, lineWidth });
    if (fill) this.context.fill();
    if (stroke) this.context.stroke();
  }
}
