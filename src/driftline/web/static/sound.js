// Short sounds, made in the browser. The switch `sound` mutes them.

import { isOn } from "./switches.js";

const LOUDNESS = 0.16;

/**
 * Each sound is a few voices: a wave that slides `from` one pitch `to` another, in hertz, and dies away in `lasts`
 * seconds. The pitch of noise is where its filter cuts.
 */
const SOUNDS = {
  chime: [
    { wave: "sine", from: 659, lasts: 0.5 },
    { wave: "sine", from: 988, lasts: 0.8, after: 0.14 },
  ],
  sweep: [{ wave: "noise", from: 300, to: 1800, lasts: 0.45, rises: 0.2, gain: 0.35 }],
  ping: [
    { wave: "sine", from: 1245, lasts: 0.6 },
    { wave: "sine", from: 1245, lasts: 0.4, after: 0.22, gain: 0.25 },
  ],
  lock: [
    { wave: "triangle", from: 880, lasts: 0.09 },
    { wave: "triangle", from: 1319, lasts: 0.25, after: 0.1 },
  ],
  beam: [{ wave: "sawtooth", from: 1500, to: 180, lasts: 0.26, gain: 0.4 }],
  missile: [{ wave: "noise", from: 2400, to: 400, lasts: 0.5, rises: 0.06, gain: 0.7 }],
  alarm: [
    { wave: "square", from: 440, to: 330, lasts: 0.16, gain: 0.3 },
    { wave: "square", from: 440, to: 330, lasts: 0.16, after: 0.18, gain: 0.3 },
  ],
  parry: [{ wave: "triangle", from: 2100, to: 1500, lasts: 0.14, gain: 0.6 }],
  hit: [
    { wave: "noise", from: 1600, to: 120, lasts: 0.3, gain: 1.3 },
    { wave: "sine", from: 130, to: 50, lasts: 0.25, gain: 1.3 },
  ],
  kill: [
    { wave: "noise", from: 1200, to: 60, lasts: 1.1, gain: 1.8 },
    { wave: "sine", from: 90, to: 28, lasts: 0.9, gain: 1.5 },
  ],
};

let audio;

/** Browsers let a page make no sound until it has been pressed, and would save up what it tried. */
export function sound(name) {
  if (!isOn("sound") || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const voice of SOUNDS[name]) play(voice);
}

function play({ wave, from, to = from, lasts, after = 0, rises = 0.005, gain = 1 }) {
  const start = audio.currentTime + after;
  const source = wave === "noise" ? noise(lasts) : new OscillatorNode(audio, { type: wave });
  const filter = new BiquadFilterNode(audio, { frequency: 5000 });
  const pitch = wave === "noise" ? filter.frequency : source.frequency;
  pitch.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + lasts);
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain * LOUDNESS, start + rises);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + lasts);
  source.connect(filter).connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + lasts);
}

function noise(seconds) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  return new AudioBufferSourceNode(audio, { buffer });
}
