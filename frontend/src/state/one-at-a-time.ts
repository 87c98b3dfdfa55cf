/**
 * Wraps work that always acts on the latest state. Calls that come while it is busy make it run
 * once more afterwards, so answers arrive in order and a slow server is never flooded.
 */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let busy: Promise<void> | null = null;
  let again = false;

  async function drain() {
    const failures: unknown[] = [];
    while (again) {
      again = false;
      await work().catch((error) => failures.push(error));
    }
    busy = null;
    if (failures.length) throw failures[0];
  }

  return () => {
    again = true;
    return (busy ??= drain());
  };
}
