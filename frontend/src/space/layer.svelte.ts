/** The layer that Space is at, for a lesson to read and to set. Each is a place, or null. */
export const spaceLayer = $state<Record<"shown" | "wanted", string | null>>({
  shown: null,
  wanted: null,
});
