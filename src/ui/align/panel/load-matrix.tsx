import { ClipboardPaste, FolderOpen } from "lucide-react";
import { type ReactElement, useState } from "react";
import { DialogTrigger, FileTrigger, Popover } from "react-aria-components";
import type { Pose } from "../../../core/cloud/pose.ts";
import { IDENTITY, invert, requireRigid } from "../../../core/cloud/rigid.ts";
import { formatPose, poseFromText, readPose } from "../../../core/formats/pose-file.ts";
import { changePair, type Pair } from "../../../state/align/pair.ts";
import { adoptPose, attemptAnew } from "../../../state/align/register.ts";
import { Button } from "../../shared/buttons.tsx";
import { Check } from "../../shared/check.tsx";

export function LoadMatrix({ pair }: { readonly pair: Pair }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <DialogTrigger isOpen={isOpen} onOpenChange={setOpen}>
      <Button icon={ClipboardPaste}>Load…</Button>
      <Popover className="popover load-matrix" aria-label="Load a matrix" placement="left" offset={10}>
        <MatrixForm pair={pair} onDone={() => setOpen(false)} />
      </Popover>
    </DialogTrigger>
  );
}

/** A fault is shown beside the text, which stays to be mended. */
function MatrixForm({ pair, onDone }: { readonly pair: Pair; readonly onDone: () => void }): ReactElement {
  const [text, setText] = useState("");
  const [isInverse, setInverse] = useState(false);
  const [fault, setFault] = useState("");
  const showFault = ({ message }: Error): void => setFault(message);
  const enter = (entered: string): void => {
    setText(entered);
    setFault("");
  };
  const submit = async (use: (targetFromSource: Pose) => void): Promise<void> => {
    const pose = poseFromText("Matrix", text);
    requireRigid(pose, "The matrix");
    use(isInverse ? invert(pose) : pose);
    onDone();
  };
  const asTruth = (truth: Pose): void => changePair(pair, () => ({ truth }));
  const asPose = (pose: Pose): void => attemptAnew((work) => adoptPose(work, pair, pose, "matrix"));
  return (
    <>
      <label htmlFor="matrix-text">
        <strong>Paste a matrix</strong> <span className="muted">source to target, in the files' coordinates</span>
      </label>
      <textarea
        id="matrix-text"
        rows={5}
        wrap="off"
        spellCheck={false}
        placeholder={formatPose(IDENTITY)}
        value={text}
        onChange={({ target }) => enter(target.value)}
      />
      {fault && <p role="alert">{fault}</p>}
      <Check checked={isInverse} onChange={setInverse}>
        Invert it: it takes the target to the source
      </Check>
      <div className="button-row">
        <FileTrigger
          onSelect={(files) => files?.[0] && readPose(files[0].name, files[0]).then(formatPose).then(enter, showFault)}
        >
          <Button icon={FolderOpen}>From a file</Button>
        </FileTrigger>
        <Button onPress={() => submit(asTruth).catch(showFault)}>Use as true pose</Button>
        <Button primary onPress={() => submit(asPose).catch(showFault)}>
          Use as pose
        </Button>
      </div>
      <p className="muted">A true pose moves nothing: results show their error against it.</p>
    </>
  );
}
