/** A run's socket. */

import type { Point, StreamMessage } from "./types";

/** Sends the epochs past `after`. A thin curve skips more of them the longer the run is. */
export function openStream(run: string, { after, thin }: { after: number; thin: boolean }) {
  const origin = location.origin.replace("http", "ws");
  return new WebSocket(`${origin}/api/runs/${run}/stream?after=${after}&thin=${thin}`);
}

/** One stored epoch. Unlike a request, a socket can be left before the millions after it arrive. */
export const fetchPoint = (run: string, epoch: number) =>
  new Promise<Point | undefined>((resolve) => {
    const socket = openStream(run, { after: epoch - 1, thin: false });
    socket.onclose = () => resolve(undefined);
    socket.onmessage = ({ data }) => {
      const message: StreamMessage = JSON.parse(data);
      if (message.type !== "metrics") return;
      resolve(message.points[0]);
      socket.close();
    };
  });
