import { type ReactElement, useState } from "react";
import { compareWithLabels } from "../../../core/discovery/agreement.ts";
import { countMoved, renameClasses } from "../../../state/discover/corrections.ts";
import type { Discovered } from "../../../state/discover/discoveries.ts";
import { selectSegment, useDisplay } from "../../../state/discover/display.ts";
import type { Labelling } from "../../../state/discover/labels.ts";
import { Button } from "../../shared/buttons.tsx";
import { ConfusionMatrix } from "../../shared/confusion-matrix.tsx";
import { distinctColor } from "../../shared/palette.ts";

interface Props {
  readonly result: Discovered;
  /** One or more. */
  readonly labellings: readonly Labelling[];
}

/** A row a known label and a column a class, in an order that puts the matches on the diagonal. */
export function LabelMatrix({ result, labellings }: Props): ReactElement {
  const [chosenTitle, setChosenTitle] = useState<string>();
  const selected = useDisplay((display) => display.segment);
  const { title, names, labelOfSegment } = labellings.find((other) => other.title === chosenTitle) ?? labellings[0];
  const { topics, topicOfSegment, classes, lda, hierarchical } = result;
  const { confusion, topicOfLabel } = compareWithLabels(labelOfSegment, topicOfSegment, topics);
  const rank = (label: number): number => (topicOfLabel[label] < 0 ? topics : topicOfLabel[label]);
  const labels = [...names.keys()].sort((a, b) => rank(a) - rank(b));
  const judged = { LDA: lda, Clustering: hierarchical, "With your moves": countMoved(result) > 0 && result };
  /** Each press goes on to the cell's next segment. */
  const selectIn = (label: number, topic: number): void => {
    const own = [...labelOfSegment.keys()].filter((at) => labelOfSegment[at] === label && topicOfSegment[at] === topic);
    selectSegment(own[(own.indexOf(selected ?? -1) + 1) % own.length]);
  };
  return (
    <div className="results-body">
      <ConfusionMatrix
        label="Objects of each label in each class"
        columns={classes.names.map((name, topic) => ({ name, color: distinctColor(topic) }))}
        rows={labels.map((label) => ({
          name: names[label],
          cells: confusion[label].map((count, topic) => ({
            count,
            isMatch: topic === topicOfLabel[label],
            title: `Show the next ${names[label]} in ${classes.names[topic]}`,
            isPressed: selected !== null && labelOfSegment[selected] === label && topicOfSegment[selected] === topic,
            onPress: () => selectIn(label, topic),
          })),
        }))}
      />
      <section className="sheet-side" aria-label="Accuracy">
        <h3>Accuracy</h3>
        <dl>
          {Object.entries(judged).map(
            ([method, grouping]) =>
              grouping && (
                <div key={method}>
                  <dt>{method}</dt>
                  <dd>
                    {(100 * compareWithLabels(labelOfSegment, grouping.topicOfSegment, topics).accuracy).toFixed(1)}%
                  </dd>
                </div>
              ),
          )}
        </dl>
        {labellings.length > 1 ? (
          <select aria-label="Labels from" value={title} onChange={({ target }) => setChosenTitle(target.value)}>
            {labellings.map((other) => (
              <option key={other.title} value={other.title}>
                By {other.title}
              </option>
            ))}
          </select>
        ) : (
          <p className="muted">By {title}.</p>
        )}
        <Button onPress={() => renameClasses((topic) => names[topicOfLabel.indexOf(topic)])}>
          Use labels as names
        </Button>
      </section>
    </div>
  );
}
