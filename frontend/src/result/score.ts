import type { Run } from "../api/types";
import { text } from "../text";
import { figure } from "../text/format";

export const scoreText = (test: NonNullable<Run["test"]>) =>
  "accuracy" in test
    ? text.result.testAccuracy(`${(100 * test.accuracy).toFixed(2)}%`)
    : text.result.testError(figure(test.rmse));
