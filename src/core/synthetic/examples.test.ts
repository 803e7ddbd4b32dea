import { describe, expect, it } from "vitest";
import { centroidOf, distance, findField, pointAt } from "../cloud/cloud.ts";
import { generateDetectionExample } from "./examples.ts";

const ANIMAL_POINTS = 6000;

describe("generateDetectionExample", () => {
  const { training, scene, truth } = generateDetectionExample(1);

  it("trains on three named poses of each class in the scene", () => {
    const names = truth.flatMap(({ className }) => [1, 2, 3].map((pose) => `${className}-${pose}`));
    expect(truth).toHaveLength(4);
    expect(training.map(({ cloud }) => cloud.name)).toEqual(names);
    expect(training.every(({ className, cloud }) => cloud.name.startsWith(className))).toBe(true);
  });

  it("gives the mean of each animal's points as its centre", () => {
    truth.forEach(({ center }, place) => {
      const animal = scene.positions.subarray(3 * ANIMAL_POINTS * place, 3 * ANIMAL_POINTS * (place + 1));
      expect(distance(center, centroidOf(animal))).toBeLessThan(1e-5);
    });
  });

  it.each([1, 2, 3])("stands the animals apart, with seed %i", (seed) => {
    const { scene } = generateDetectionExample(seed);
    const step = 20;
    const perAnimal = ANIMAL_POINTS / step;
    const points = Array.from({ length: 4 * perAnimal }, (_, index) => pointAt(scene, step * index));
    const gaps = points.map((point, index) => {
      const laterAnimals = points.slice((Math.floor(index / perAnimal) + 1) * perAnimal);
      return Math.min(...laterAnimals.map((other) => distance(point, other)));
    });
    expect(Math.min(...gaps)).toBeGreaterThan(0.4);
  });

  it("gives every point an opaque colour", () => {
    const { values } = findField(scene, "rgb");
    expect(values).toHaveLength(scene.count);
    expect(values.every((color) => color >>> 24 === 0xff)).toBe(true);
  });

  it("repeats for a seed", () => {
    expect(generateDetectionExample(1).truth).toEqual(truth);
    expect(generateDetectionExample(2).truth).not.toEqual(truth);
  });
});
