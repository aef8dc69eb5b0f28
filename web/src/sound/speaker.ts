import type { Sound } from "../protocol";
import { type Placing, Voice } from "./voice";

const MOST_LASTING = 6;
const MOST_BRIEF = 8;
const MASTER_VOLUME = 0.4;
const INAUDIBLE = 0.02;

export interface Heard extends Placing {
  key: string;
  sound: Sound;
}

/** Plays a bounded number of voices. It is silent until `wake`, as browsers require. */
export class Speaker {
  private device: { audio: AudioContext; output: AudioNode } | null = null;
  private readonly lasting = new Map<string, Voice>();
  private readonly brief = new Set<Voice>();

  /** Call it from a click or a key. */
  wake(): void {
    if (!this.device) {
      const audio = new AudioContext();
      const output = new GainNode(audio, { gain: MASTER_VOLUME });
      // Several at once would otherwise clip.
      output.connect(new DynamicsCompressorNode(audio)).connect(audio.destination);
      this.device = { audio, output };
    }
    if (this.device.audio.state !== "running") void this.device.audio.resume();
  }

  playOnce(heard: Heard): void {
    const voice = this.brief.size < MOST_BRIEF && isAudible(heard) && this.voiceFor(heard);
    if (!voice) return;
    this.brief.add(voice);
    void voice.ended.then(() => this.brief.delete(voice));
  }

  /** The loudest of these go on, and any others stop. */
  sustain(all: Heard[]): void {
    const loudest = all
      .filter(isAudible)
      .sort((a, b) => strength(b) - strength(a))
      .slice(0, MOST_LASTING);
    for (const [key, voice] of this.lasting) {
      if (loudest.some((heard) => heard.key === key)) continue;
      voice.stop();
      this.lasting.delete(key);
    }
    for (const heard of loudest) {
      const voice = this.lasting.get(heard.key) ?? this.voiceFor(heard);
      voice?.place(heard);
      if (voice) this.lasting.set(heard.key, voice);
    }
  }

  silence(): void {
    this.sustain([]);
    for (const voice of this.brief) voice.stop();
    this.brief.clear();
  }

  private voiceFor(heard: Heard): Voice | null {
    return this.device && new Voice(this.device.audio, this.device.output, heard.sound, heard);
  }
}

function strength({ loudness, sound }: Heard): number {
  return loudness * sound.volume;
}

function isAudible({ loudness, sound }: Heard): boolean {
  return loudness > INAUDIBLE && sound.volume > 0;
}
