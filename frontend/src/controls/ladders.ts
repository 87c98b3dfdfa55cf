/** The usual values of each setting, which its − and + buttons step through. */

const doublings = (from: number, times: number) =>
  Array.from({ length: times }, (_, index) => from * 2 ** index);

export const UNITS = [1, 2, 3, 4, 5, 6, 7, ...doublings(8, 10).flatMap((n) => [n, n * 1.5])];
export const BATCH_SIZES = doublings(1, 13);
export const RATES = [1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10];
export const PENALTIES = [0, ...RATES.filter((rate) => rate <= 1)];
export const EPOCHS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000];
export const SAMPLES = [10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10000];
export const TENTHS = Array.from({ length: 10 }, (_, index) => index / 10);
export const BETAS = [0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.999, 0.9999];
export const SMOOTHINGS = [0, 0.05, 0.1, 0.2, 0.3, 0.5];
export const around = (value: number, min = 0) => [value - 1, value + 1].filter((n) => n >= min);
