// The piezo. Browsers allow sound only after a press.
const MAX_GAIN = 0.2;

export class Speaker {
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

  play(hertz, duty) {
    if (!this.audio || (hertz === this.hertz && duty === this.duty)) return;
    Object.assign(this, { hertz, duty });
    this.tone.frequency.value = hertz;
    this.volume.gain.value = MAX_GAIN * Math.sqrt(duty / 32768);
  }
}
