// Plays a machine's samples, one piece after another. The program stretches them to suit the queue's length.

const SAMPLE_RATE = 44100;

export class Sound {
  isOn = true;
  private audio?: AudioContext;
  private ends = 0; // when what has been queued runs out

  // How many samples have yet to be played, or null if none would be. A browser is silent until a key or a click.
  queued(): number | null {
    if (!this.isOn) return null;
    if (navigator.userActivation.hasBeenActive) this.audio ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    if (this.audio?.state === "suspended") void this.audio.resume();
    if (this.audio?.state !== "running") return null;
    return Math.round(Math.max(this.ends - this.audio.currentTime, 0) * SAMPLE_RATE);
  }

  // Signed 16-bit samples.
  play(bytes: Uint8Array): void {
    if (!this.audio || bytes.length === 0) return;
    const samples = new Int16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
    const buffer = this.audio.createBuffer(1, samples.length, SAMPLE_RATE);
    buffer.copyToChannel(
      Float32Array.from(samples, (sample) => sample / 32768),
      0,
    );
    const source = new AudioBufferSourceNode(this.audio, { buffer });
    source.connect(this.audio.destination);
    this.ends = Math.max(this.ends, this.audio.currentTime);
    source.start(this.ends);
    this.ends += buffer.duration;
  }
}
