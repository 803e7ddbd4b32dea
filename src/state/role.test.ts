import { expect, test } from "vitest";
import { guessRole } from "./role.ts";

test.each(["ism_test_cat.pcd", "Scene2.pcd", "table_scene_mug.pcd", "animals/test/cat/0001.pcd"])(
  "%s is plainly a scene",
  (path) => expect(guessRole(path, false)).toBe("scene"),
);

test.each(["ism_train_cat.pcd", "testudo.pcd", "latest.pcd", "test-data/cat/cat1.pcd"])(
  "%s is an example until there is a model",
  (path) => {
    expect(guessRole(path, false)).toBe("training");
    expect(guessRole(path, true)).toBe("scene");
  },
);
