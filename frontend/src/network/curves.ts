/** An SVG path through the values that fills the square from 0 to 1, and the height of zero in it. */
export function outline(values: number[]) {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const height = (value: number) => (high - value) / (high - low);
  const points = values.map((value, index) => `${index / (values.length - 1)} ${height(value)}`);
  return { path: `M${points.join("L")}`, zero: height(0) };
}
