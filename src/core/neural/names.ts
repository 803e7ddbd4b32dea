export const DEVICE_CHOICES = ["auto", "wasm", "webgpu"] as const;

export type DeviceChoice = (typeof DEVICE_CHOICES)[number];

export type DeviceName = Exclude<DeviceChoice, "auto">;

/** The weights that come with Pointsight, each in `public/weights`. */
export const SHIPPED_NAMES = ["dcp-v1", "dcp-v2", "pointnetlk", "shapenets"] as const;

export type ShippedName = (typeof SHIPPED_NAMES)[number];
