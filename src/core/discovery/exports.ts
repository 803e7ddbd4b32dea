import { groupByKey, membersOf } from "../arrays.ts";
import type { Cloud, Field } from "../cloud/cloud.ts";
import { keepPoints } from "../cloud/subset.ts";
import type { TrainingExample } from "../detection/types.ts";
import { csvCell } from "../formats/text/csv-cell.ts";
import { withoutExtension } from "../text.ts";
import type { Discovery, LearnedClasses } from "./types.ts";

// Users correct a discovery by replacing its `topicOfSegment` and its `classes.names`. All of these follow both.

/** Its classes with the word counts of the segments as they are now sorted, where that is not as LDA left them. */
export function classesAsSorted({ classes, topics, topicOfSegment, lda, words }: Discovery): LearnedClasses {
  if (topicOfSegment.every((topic, segment) => topic === lda.topicOfSegment[segment])) return classes;
  // Classes that were only applied keep what they knew, and learn from these segments too.
  const wordCounts = lda.sampling ? new Float32Array(classes.wordCounts.length) : classes.wordCounts.slice();
  const documentLength = words.length / topicOfSegment.length;
  for (let token = 0; token < words.length; token++) {
    wordCounts[words[token] * topics + topicOfSegment[Math.floor(token / documentLength)]]++;
  }
  return { ...classes, wordCounts };
}

/** A scan with the fields `segment`, `topic` and `point_topic`, which are −1 outside the objects. Its own all stay. */
export function labelCloud(cloud: Cloud, scan: number, { scans, topicOfSegment, lda, classes }: Discovery): Cloud {
  const { segmentOfPoint, keypointOfPoint } = scans[scan];
  const { keypoints } = classes.recipe;
  const added = {
    segment: segmentOfPoint.map((segment) => Math.max(-1, segment)),
    topic: segmentOfPoint.map((segment) => (segment < 0 ? -1 : topicOfSegment[segment])),
    point_topic: segmentOfPoint.map((segment, point) =>
      segment < 0 ? -1 : lda.topicOfKeypoint[segment * keypoints + keypointOfPoint[point]],
    ),
  };
  const fields: Field[] = [...cloud.fields];
  for (const [wanted, values] of Object.entries(added)) {
    let name = wanted;
    for (let copy = 2; fields.some((field) => field.name.toLowerCase() === name); copy++) name = `${wanted}_${copy}`;
    fields.push({ name, width: 1, values });
  }
  return { ...cloud, fields };
}

/** Each segment as a cloud, with its class's name. */
export function segmentsAsExamples(
  clouds: readonly Cloud[],
  { scans, segments, topicOfSegment, classes }: Discovery,
): TrainingExample[] {
  return scans.flatMap(({ segmentOfPoint }, scan) => {
    const groups = groupByKey(segmentOfPoint, segments.length);
    const own = [...segments.keys()].filter((segment) => segments[segment].scan === scan);
    return own.map((segment) => {
      const name = `${withoutExtension(clouds[scan].name)} object ${segment + 1}`;
      return {
        className: classes.names[topicOfSegment[segment]],
        cloud: { ...keepPoints(clouds[scan], membersOf(groups, segment)), name },
      };
    });
  });
}

/** A row a segment. `files` names the scans. */
export function segmentsAsCsv(
  files: readonly string[],
  { segments, topicOfSegment, topics, lda, classes }: Discovery,
): string {
  const header = [
    "file",
    "segment",
    "topic",
    "class",
    "x",
    "y",
    "z",
    "points",
    "size",
    ...classes.names.map((_, topic) => `share_${topic}`),
  ];
  const rows = segments.map(({ scan, center, points, size }, segment) => [
    csvCell(files[scan]),
    segment,
    topicOfSegment[segment],
    csvCell(classes.names[topicOfSegment[segment]]),
    ...center,
    points,
    size,
    ...Array.from(lda.mixtures.subarray(segment * topics, (segment + 1) * topics), (share) => share.toFixed(4)),
  ]);
  return [header, ...rows].map((row) => `${row.join(",")}\r\n`).join("");
}
