const VOLUME = 0.04;

/** A square wave, as the PC's speaker makes. A browser allows sound only once the person has pressed something. */
export class Speaker {
  private parts?: { readonly context: AudioContext; readonly wave: OscillatorNode; readonly gain: GainNode };

  play(hertz: number): void {
    if (hertz > 0 && !this.parts && navigator.userActivation.hasBeenActive) {
      const context = new AudioContext();
      this.parts = {
        context,
        wave: new OscillatorNode(context, { type: 'square' }),
        gain: new GainNode(context, { gain: 0 }),
      };
      this.parts.wave.connect(this.parts.gain).connect(context.destination);
      this.parts.wave.start();
    }
    if (!this.parts) return;
    const { context, wave, gain } = this.parts;
    if (hertz > 0) wave.frequency.value = Math.min(hertz, context.sampleRate / 2);
    gain.gain.value = hertz > 0 ? VOLUME : 0;
  }
}
