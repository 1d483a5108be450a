// Keeps a guest at its true speed. At each of the display's frames it is asked to run for the time that it is
// owed, so a hidden tab runs nothing and a slow computer drops pictures before it drops time.

const FARTHEST_BEHIND = 0.1; // seconds; beyond this, lost time is not made up
const EARLY = 0.003; // a frame that is so nearly due is run, or a 60 Hz guest would stutter on a 60 Hz display

export class Pacer {
  private isRunning = false;
  private isTicking = false;
  private isAdvancing = false;
  private due = 0; // the page's time, in seconds, up to which the guest has run

  // `advance` is given the seconds that are owed, and gives those that were run.
  constructor(private readonly advance: (seconds: number) => Promise<number>) {}

  setRunning(isRunning: boolean): void {
    this.isRunning = isRunning;
    if (!isRunning || this.isTicking) return;
    this.isTicking = true;
    requestAnimationFrame((milliseconds) => {
      this.due = milliseconds / 1000;
      this.tick(milliseconds / 1000);
    });
  }

  private tick(now: number): void {
    this.isTicking = this.isRunning;
    if (!this.isTicking) return;
    requestAnimationFrame((milliseconds) => this.tick(milliseconds / 1000));
    if (!this.isAdvancing && now + EARLY >= this.due) void this.catchUp(now);
  }

  private async catchUp(now: number): Promise<void> {
    this.due = Math.max(this.due, now - FARTHEST_BEHIND);
    this.isAdvancing = true;
    try {
      const seconds = await this.advance(now - this.due);
      this.due += seconds;
    } finally {
      this.isAdvancing = false;
    }
  }
}
