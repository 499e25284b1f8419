// Quiet sounds, made on the spot.

/** Each note is its pitch in hertz, when it starts and how long it lasts. */
const TUNES = {
  move: [[330, 0, 0.07]],
  capture: [
    [260, 0, 0.06],
    [390, 0.06, 0.08],
  ],
  end: [
    [392, 0, 0.16],
    [523, 0.14, 0.3],
  ],
};
const LOUDNESS = 0.08;

/** @type {AudioContext | undefined} */
let audio;

/** @param {Frame} frame */
export function soundFor({ outcome, last }) {
  if (!navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  const tune = outcome ? TUNES.end : last?.captured.length ? TUNES.capture : TUNES.move;
  for (const [frequency, delay, length] of tune) {
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    const start = audio.currentTime + delay;
    volume.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
