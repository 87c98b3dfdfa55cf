<script lang="ts" module>
  const STROKES = {
    play: "M7 4.5v11l9-5.5z",
    pause: "M6 4.5h2v11H6zM12 4.5h2v11h-2z",
    stop: "M6 6h8v8H6z",
    step: "M5 5v10l7-5zM15 5v10",
    reset: "M4.5 11a5.7 5.7 0 1 0 1.3-4.7L4 8M4 4v4h4",
    undo: "M7 5 4 8l3 3M4 8h8a3.8 3.8 0 0 1 0 7.6H9",
    redo: "m13 5 3 3-3 3M16 8H8a3.8 3.8 0 0 0 0 7.6h3",
    close: "m6 6 8 8M14 6l-8 8",
    plus: "M10 5v10M5 10h10",
    minus: "M5 10h10",
    lock: "M5.5 9h9v7h-9zM7.5 9V7a2.5 2.5 0 0 1 5 0v2",
    sliders: "M3 6.5h7M14 6.5h3M3 13.5h3M10 13.5h7M12 4.5v4M8 11.5v4",
    link: "m8 12 4-4M9 6l1-1a3.5 3.5 0 0 1 5 5l-1 1M11 14l-1 1a3.5 3.5 0 0 1-5-5l1-1",
    trash: "M4 6h12M8 6V4h4v2M5.5 6l.7 10h7.6l.7-10",
    code: "m7 6-4 4 4 4M13 6l4 4-4 4",
    book: "M10 5.5C8 4 5.5 4 3 4.5v10.5c2.5-.5 5-.5 7 1 2-1.5 4.5-1.5 7-1V4.5C14.5 4 12 4 10 5.5V16",
    clock: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM10 6v4l2.5 2",
    download: "M10 3.5v9M6.5 9.5l3.5 3.5 3.5-3.5M4 16h12",
    upload: "M10 13V4M6.5 7l3.5-3.5L13.5 7M4 16h12",
    spark: "M10 3c.6 4.4 2.6 6.4 7 7-4.4.6-6.4 2.6-7 7-.6-4.4-2.6-6.4-7-7 4.4-.6 6.4-2.6 7-7z",
    table: "M3.5 4.5h13v11h-13zM3.5 8.5h13M8 4.5v11",
    compare: "M3 6.5h8M7 4.5v4M9 13.5h8M13 11.5v4",
    eraser: "M8 16 3.5 11.5 11 4l5.5 5.5L10 16zM7 8l5.5 5.5M8 16h8",
    theme: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM10 3v14M12.5 4v12M15 5.5v9",
    pulse: "M2.5 10.5h3.5l2-6 4 11 2-5h3.5",
    cap: "M10 4 2 8l8 4 8-4zM5 9.5V14c3 2.5 7 2.5 10 0V9.5",
    copy: "M7.5 7.5h9v9h-9zM12.5 7.5v-4h-9v9h4",
    braces: "M7.5 4C4 4 7 10 3.5 10 7 10 4 16 7.5 16M12.5 4c3.5 0 .5 6 4 6-3.5 0-.5 6-4 6",
    down: "m5.5 8 4.5 4.5L14.5 8",
    left: "M12 5.5 7.5 10l4.5 4.5",
    right: "m8 5.5 4.5 4.5L8 14.5",
    dots: "M4.5 9.5a.5.5 0 1 0 .1 0zM10 9.5a.5.5 0 1 0 .1 0zM15.5 9.5a.5.5 0 1 0 .1 0z",
    pen: "m4 16 1-4 8-8 3 3-8 8zM11.5 5.5l3 3",
    screen: "M3 4.5h14v9H3zM10 13.5v3M7 16.5h6",
    globe: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM3 10h14M10 3c-4 4-4 10 0 14 4-4 4-10 0-14",
    route: "M3 7h12M12 4l3 3-3 3M17 13H5M8 10l-3 3 3 3",
    batch: "M5 6.5v7l5-3.5zM13.5 6v.1M13.5 10v.1M13.5 14v.1",
    eye: "M2 10c4-7 12-7 16 0-4 7-12 7-16 0zM10 8a2 2 0 1 0 .1 0z",
    grip: "M8 5v.1M12 5v.1M8 10v.1M12 10v.1M8 15v.1M12 15v.1",
  };
  const SOLID = ["play", "pause", "stop", "step"];

  export type IconName = keyof typeof STROKES;
</script>

<script lang="ts">
  let { name, size = 16 }: { name: IconName; size?: number } = $props();
</script>

<svg viewBox="0 0 20 20" width={size} height={size} aria-hidden="true">
  <path d={STROKES[name]} fill={SOLID.includes(name) ? "currentColor" : "none"} />
</svg>

<style>
  svg {
    flex: none;
    stroke: currentColor;
    stroke-width: 1.7;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
