/** One export at a time, and what became of the last. */
export class Task {
  busy = $state(false);
  failed = $state(false);
  message = $state("");

  /** `work` returns what to tell the user. */
  async run(activity: string, work: () => Promise<string>): Promise<void> {
    if (this.busy) return;
    [this.busy, this.failed, this.message] = [true, false, `${activity}…`];
    // Tracing a picture holds up the page, so the message is given time to be painted.
    await new Promise((resolve) => setTimeout(resolve, 30));
    try {
      this.message = await work();
    } catch (error) {
      [this.failed, this.message] = [true, error instanceof Error ? error.message : String(error)];
    }
    this.busy = false;
  }

  forget(): void {
    if (!this.busy) [this.failed, this.message] = [false, ""];
  }
}
