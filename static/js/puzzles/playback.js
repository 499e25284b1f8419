const PLY_MILLISECONDS = 650;
const HOP_MILLISECONDS = 190;

/** The frames on show, which can be walked through or played out. */
export class Playback {
  ply = 0;
  isPlaying = false;
  #timer = 0;

  /**
   * @param {Frame[]} frames
   * @param {(hopsShown?: number) => void} changed
   */
  constructor(frames, changed) {
    this.frames = frames;
    this.ply = frames.length - 1;
    this.changed = changed;
  }

  /**
   * Stop at one frame.
   * @param {Frame[]} frames
   * @param {number} ply
   * @param {number} [hopsShown]
   */
  show(frames, ply = frames.length - 1, hopsShown = 0) {
    clearTimeout(this.#timer);
    this.frames = frames;
    this.ply = Math.max(0, Math.min(ply, frames.length - 1));
    this.isPlaying = false;
    this.changed(hopsShown);
  }

  /**
   * Show one frame, and then each later one in turn.
   * @param {Frame[]} frames
   * @param {number} ply
   * @param {{after: number, run: () => void}} [ending] What to do a while after the last.
   */
  play(frames, ply, ending) {
    clearTimeout(this.#timer);
    this.frames = frames;
    this.ply = Math.min(ply, frames.length - 1);
    this.isPlaying = this.ply < frames.length - 1;
    const pause =
      PLY_MILLISECONDS + HOP_MILLISECONDS * (frames[this.ply].last?.captured.length ?? 0);
    if (this.isPlaying) this.#timer = setTimeout(() => this.play(frames, ply + 1, ending), pause);
    else if (ending) this.#timer = setTimeout(ending.run, ending.after);
    this.changed();
  }
}
