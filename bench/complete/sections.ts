import { measureCompletion, measureViewClasses } from "./one-view.ts";
import { measureRecognition, measureStrangers } from "./recognition.ts";
import { measureSecondViews } from "./second-view.ts";
import { measureCompletionTimes } from "./times.ts";

export const COMPLETION_SECTIONS = {
  recognition: measureRecognition,
  strangers: measureStrangers,
  "one-view": measureViewClasses,
  completion: measureCompletion,
  "second-view": measureSecondViews,
  "completion-times": measureCompletionTimes,
};
