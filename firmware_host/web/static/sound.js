// Plays the box's voice and effects. The box sends each clip at the moment that it is to be heard.

const RETRY_MS = 2000;
const UNDER_WORDS = 0.35;

/** @typedef {{hush?: boolean, rate: number, samples: string, words: boolean, gain: number}} Sent */

export class Sound {
  /** @param {(init: RequestInit) => Promise<Response>} ask Asks the box for its stream. */
  constructor(ask) {
    this.ask = ask;
    /** @type {AbortController | null} */
    this.listening = null;
    /** @type {{audio: AudioContext, effects: GainNode} | null} */
    this.output = null;
    /** @type {Set<AudioBufferSourceNode>} */
    this.playing = new Set();
    this.wordsEnd = 0;
  }

  get on() {
    return Boolean(this.listening);
  }

  // A browser allows this only after a click or a key.
  start() {
    if (!this.output) {
      const audio = new AudioContext();
      this.output = { audio, effects: audio.createGain() };
      this.output.effects.connect(audio.destination);
    }
    this.output.audio.resume();
    if (!this.listening) this.listen((this.listening = new AbortController()).signal);
  }

  stop() {
    if (this.listening) this.listening.abort();
    this.listening = null;
    this.hush();
  }

  /** @param {AbortSignal} signal */
  async listen(signal) {
    while (!signal.aborted) {
      // Whatever broke the stream, the cure is to ask again.
      await this.ask({ signal }).then((response) => this.read(response)).catch(() => null);
      await new Promise((later) => setTimeout(later, RETRY_MS));
    }
  }

  /** @param {Response} response */
  async read(response) {
    if (!response.ok || !response.body) return;
    const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + decoder.decode(chunk.value)).split("\n");
      rest = lines.pop() || "";
      for (const line of lines) if (line) this.hear(JSON.parse(line));
    }
  }

  /** @param {Sent} sent */
  hear(sent) {
    if (sent.hush) this.hush();
    // A suspended context would save everything up, and play it late.
    else if (this.output && this.output.audio.state === "running") this.play(sent, this.output);
  }

  /** @param {Sent} sent @param {{audio: AudioContext, effects: GainNode}} output */
  play({ rate, samples, words, gain }, { audio, effects }) {
    const bytes = Uint8Array.from(atob(samples), (letter) => letter.charCodeAt(0));
    const pcm = new Int16Array(bytes.buffer);
    if (!pcm.length) return;
    const source = audio.createBufferSource();
    const buffer = audio.createBuffer(1, pcm.length, rate);
    buffer.getChannelData(0).set(Float32Array.from(pcm, (sample) => (sample * gain) / 32768));
    source.buffer = buffer;
    source.connect(words ? audio.destination : effects);
    source.onended = () => this.playing.delete(source);
    this.playing.add(source);
    const at = words ? Math.max(audio.currentTime, this.wordsEnd) : audio.currentTime;
    source.start(at);
    if (words) {
      this.wordsEnd = at + buffer.duration;
      effects.gain.setValueAtTime(UNDER_WORDS, at).setValueAtTime(1, this.wordsEnd);
    }
  }

  hush() {
    this.playing.forEach((source) => source.stop());
    this.playing.clear();
    this.wordsEnd = 0;
    if (this.output) this.output.effects.gain.cancelScheduledValues(0).setValueAtTime(1, 0);
  }
}
