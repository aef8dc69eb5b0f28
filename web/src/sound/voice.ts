import type { Sound } from "../protocol";

/** Of each note of a tune that goes on. */
const NOTE_SECONDS = 0.25;
const FADE_SECONDS = 0.03;
const TUNE_SAMPLE_RATE = 8000;

/** From 0 to 1, and from -1 on the left to 1 on the right. */
export interface Placing {
  loudness: number;
  pan: number;
}

/** One sound while it plays. */
export class Voice {
  readonly ended: Promise<void>;
  private readonly sources: AudioScheduledSourceNode[] = [];
  private readonly level: GainNode;
  private readonly panner: StereoPannerNode;

  constructor(
    private readonly audio: AudioContext,
    output: AudioNode,
    { pitch, wave, volume, seconds }: Sound,
    { loudness, pan }: Placing,
  ) {
    const tone = wave === "noise" ? this.hiss() : this.oscillator(wave);
    const envelope = new GainNode(audio, { gain: 0 });
    this.level = new GainNode(audio, { gain: loudness });
    this.panner = new StereoPannerNode(audio, { pan });
    tone.connect(envelope).connect(this.level).connect(this.panner).connect(output);

    const now = audio.currentTime;
    if (seconds) strike(pitch, now, seconds, volume, tone.frequency, envelope.gain);
    else {
      this.hold(pitch, tone.frequency);
      envelope.gain.setTargetAtTime(volume, now, FADE_SECONDS);
    }
    for (const source of this.sources) {
      source.start(now);
      if (seconds) source.stop(now + seconds);
    }
    this.ended = new Promise((resolve) => {
      this.sources[0]?.addEventListener("ended", () => resolve(this.panner.disconnect()));
    });
  }

  place({ loudness, pan }: Placing): void {
    this.level.gain.setTargetAtTime(loudness, this.audio.currentTime, FADE_SECONDS);
    this.panner.pan.setTargetAtTime(pan, this.audio.currentTime, FADE_SECONDS);
  }

  /** It fades first, since a wave that is cut off clicks. */
  stop(): void {
    this.level.gain.setTargetAtTime(0, this.audio.currentTime, FADE_SECONDS);
    for (const source of this.sources) source.stop(this.audio.currentTime + 5 * FADE_SECONDS);
  }

  private oscillator(type: OscillatorType): OscillatorNode {
    const oscillator = new OscillatorNode(this.audio, { type });
    this.sources.push(oscillator);
    return oscillator;
  }

  /** White noise, less what is far from the pitch. */
  private hiss(): BiquadFilterNode {
    const { sampleRate } = this.audio;
    const samples = new Float32Array(sampleRate).map(() => 2 * Math.random() - 1);
    const band = new BiquadFilterNode(this.audio, { type: "bandpass", Q: 0.7 });
    this.loop(samples, sampleRate).connect(band);
    return band;
  }

  /** A loop of the pitches drives the frequency, so that a tune goes on without a timer. */
  private hold(pitch: number[], frequency: AudioParam): void {
    frequency.value = pitch.length > 1 ? 0 : (pitch[0] ?? 0);
    if (pitch.length < 2) return;
    const each = NOTE_SECONDS * TUNE_SAMPLE_RATE;
    const samples = new Float32Array(pitch.length * each);
    for (const [index, hertz] of pitch.entries()) samples.fill(hertz, index * each);
    this.loop(samples, TUNE_SAMPLE_RATE).connect(frequency);
  }

  private loop(samples: Float32Array<ArrayBuffer>, sampleRate: number): AudioNode {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(this.audio, { buffer, loop: true });
    this.sources.push(source);
    return source;
  }
}

/** Each note swells quickly and dies away, so that two of one pitch can be told apart. */
function strike(
  pitch: number[],
  now: number,
  seconds: number,
  volume: number,
  frequency: AudioParam,
  gain: AudioParam,
): void {
  const each = seconds / pitch.length;
  pitch.forEach((hertz, index) => {
    const start = now + index * each;
    frequency.setValueAtTime(hertz, start);
    gain.setValueAtTime(0, start);
    gain.linearRampToValueAtTime(volume, start + Math.min(0.01, each / 4));
    gain.linearRampToValueAtTime(0.6 * volume, start + 0.7 * each);
    gain.linearRampToValueAtTime(0, start + each);
  });
}
