// The tone and the voice, once the crew has turned them on.

import { preferences } from "./preferences.js";

/** In hertz, each for a quarter of a second. */
const TONES = [960, 720, 960, 720];
const TONE_SECONDS = 0.25;

export const voice = {
  /** @type {AudioContext | null} */
  audio: null,

  get isOn() {
    return preferences.get("sound") === "yes";
  },

  /** A browser stays silent until a tap, after each start and each sleep. */
  get isBlocked() {
    return this.isOn && "AudioContext" in window && !(this.audio && this.audio.state === "running");
  },

  /** @param {boolean} isOn */
  turn(isOn) {
    preferences.set("sound", isOn ? "yes" : "");
    this.wake();
    if (isOn) this.say("Sound is on.");
    else if (window.speechSynthesis) speechSynthesis.cancel();
  },

  /** To be called in a tap. */
  async wake() {
    if (!this.isBlocked) return;
    this.audio = this.audio || new AudioContext();
    // An iPad lets a page speak later only if it has spoken in a tap.
    this.say("");
    await this.audio.resume().catch(console.warn);
  },

  /** @param {string} words */
  say(words) {
    if (!this.isOn || !window.speechSynthesis) return;
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en-US" }));
  },

  /** @param {string} words What is said after the tone. */
  alert(words) {
    const { audio } = this;
    if (!this.isOn) return;
    if (audio && audio.state === "running") {
      const oscillator = new OscillatorNode(audio, { type: "triangle" });
      for (const [i, hertz] of TONES.entries())
        oscillator.frequency.setValueAtTime(hertz, audio.currentTime + i * TONE_SECONDS);
      oscillator.connect(audio.destination);
      oscillator.start();
      oscillator.stop(audio.currentTime + TONES.length * TONE_SECONDS);
    }
    setTimeout(() => this.say(words), TONES.length * TONE_SECONDS * 1000);
  },
};
