import { type FormEvent, type ReactElement, useId, useState } from "react";
import { Dialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { completePclModel } from "../../core/detection/pcl/import.ts";
import { MISSING_LENGTHS } from "../../core/detection/pcl/lengths.ts";
import type { PclLengths } from "../../core/detection/types.ts";
import { counted, rounded } from "../../core/text.ts";
import type { PclImport } from "../../state/pcl-import.ts";
import { Button } from "../shared/buttons.tsx";
import { formatNumber } from "../shared/format.ts";
import "./pcl-import-dialog.css";

/** More ids than this are shown as the first few and the last. */
const LISTED_IDS = 6;

/** A decimal comma is a point, and C++'s `f` after a number is nothing. */
function parseLength(text = ""): number {
  const length = Number(text.trim().replace(",", ".").replace(/f$/i, ""));
  return length > 0 && Number.isFinite(length) ? length : Number.NaN;
}

/** Asks for what PCL's model file lacks. Nothing is filled in, as wrong lengths would give wrong results in silence. */
export default function PclImportDialog({ name, tables, answer }: PclImport): ReactElement {
  const id = useId();
  const [texts, setTexts] = useState<Partial<Record<keyof PclLengths | "classes", string>>>({});
  const [isSubmitted, setSubmitted] = useState(false);
  const [classFault, setClassFault] = useState("");
  const field = (key: keyof typeof texts, isInvalid: boolean): object => ({
    id: `${id}-${key}`,
    type: "text",
    autoComplete: "off",
    value: texts[key] ?? "",
    "aria-invalid": isInvalid,
    "aria-describedby": `${id}-${key}-help`,
    onChange: ({ target }: { target: HTMLInputElement }) => setTexts({ ...texts, [key]: target.value }),
  });
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    setSubmitted(true);
    setClassFault("");
    const [voxel, normalRadius, featureRadius] = [texts.voxel, texts.normalRadius, texts.featureRadius].map(
      parseLength,
    );
    const missing = MISSING_LENGTHS.find(({ key }) => Number.isNaN(parseLength(texts[key])));
    if (!missing) {
      try {
        answer(completePclModel(tables, { voxel, normalRadius, featureRadius, classes: texts.classes }));
      } catch (error) {
        setClassFault((error as Error).message);
      }
    }
    document.getElementById(`${id}-${missing?.key ?? "classes"}`)?.focus();
  };
  const fillInTutorial = (): void =>
    setTexts({ ...texts, ...Object.fromEntries(MISSING_LENGTHS.map(({ key, tutorial }) => [key, String(tutorial)])) });

  const ids = tables.classes.map((modelClass) => modelClass.name);
  const shownIds = ids.length > LISTED_IDS ? [...ids.slice(0, 3), "…", ids.at(-1)] : ids;
  const largest = Math.max(...tables.classes.map(({ size }) => size));
  return (
    <ModalOverlay className="pcl-import-overlay" isOpen onOpenChange={() => answer(null)}>
      <Modal className="popover pcl-import">
        <Dialog>
          <form onSubmit={submit}>
            <Heading slot="title">Import a model from PCL</Heading>
            <p>
              <strong>{name}</strong> has {counted(ids.length, "class", "classes")}, of objects up to about{" "}
              {formatNumber(rounded(largest, 2))} across. PCL does not save the lengths it trained with, so copy them
              from your training code.
            </p>
            {MISSING_LENGTHS.map(({ key, title, call, object }, index) => {
              const isInvalid = isSubmitted && Number.isNaN(parseLength(texts[key]));
              return (
                <div key={key} className="pcl-field">
                  <label htmlFor={`${id}-${key}`}>{title}</label>
                  <input {...field(key, isInvalid)} inputMode="decimal" aria-required autoFocus={index === 0} />
                  <p id={`${id}-${key}-help`} className="muted">
                    {isInvalid && <span className="fault">Enter a number above 0. </span>}
                    <code>{call}</code> of {object}
                  </p>
                </div>
              );
            })}
            <p className="muted">
              Trained as in PCL's tutorial?{" "}
              <button type="button" className="link" onClick={fillInTutorial}>
                Fill in {MISSING_LENGTHS.map(({ tutorial }) => tutorial).join(", ")}
              </button>
            </p>
            <div className="pcl-field">
              <label htmlFor={`${id}-classes`}>Class names</label>
              <input {...field("classes", classFault !== "")} />
              <p id={`${id}-classes-help`} className={classFault ? "fault" : "muted"} aria-live="polite">
                {classFault || `Optional, with commas between. For ids ${shownIds.join(", ")}`}
              </p>
            </div>
            <div className="pcl-actions">
              <Button onPress={() => answer(null)}>Cancel</Button>
              <Button primary type="submit">
                Import
              </Button>
            </div>
          </form>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
