// Plays the piezo's sound through Web Audio.
const MAX_GAIN = 0.2;

// A square wave whose pitch and volume follow the piezo's.
export class Speaker {
  // Start or resume the audio. Call this at a press, since browsers allow sound only after one.
  wake() {
    if (!this.audio && typeof AudioContext === 'function') {
      this.audio = new AudioContext();
      this.tone = new OscillatorNode(this.audio, { type: 'square' });
      this.volume = new GainNode(this.audio, { gain: 0 });
      this.tone.connect(this.volume).connect(this.audio.destination);
      this.tone.start();
      // A hidden page gets no frames, so its last note would never end.
      document.addEventListener('visibilitychange', () => this.play(0, 0));
    }
    this.audio?.resume();
  }

  // Set the tone. `duty` is the piezo's 16-bit duty, and 0 is silence.
  play(hertz, duty) {
    if (!this.audio || (hertz === this.hertz && duty === this.duty)) return;
    Object.assign(this, { hertz, duty });
    this.tone.frequency.value = hertz;
    this.volume.gain.value = MAX_GAIN * Math.sqrt(Math.min(duty / 32768, 1));
  }
}
