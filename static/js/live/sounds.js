// The sounds of a game, made here from tones and noise.
// A part has data-sound="name mark", and the sound plays whenever that changes.

const playSound = (() => {
  let audio = null;

  function envelope(start, seconds, loudness) {
    const gain = new GainNode(audio, { gain: 0 });
    gain.gain.setValueAtTime(0, start);
    gain.gain.linearRampToValueAtTime(loudness, start + 0.004);
    gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
    gain.connect(audio.destination);
    return gain;
  }

  function tone(after, frequency, seconds, loudness) {
    const start = audio.currentTime + after;
    const source = new OscillatorNode(audio, { frequency });
    source.connect(envelope(start, seconds, loudness));
    source.start(start);
    source.stop(start + seconds);
  }

  function noise(after, frequency, seconds, loudness) {
    const start = audio.currentTime + after;
    const buffer = audio.createBuffer(1, seconds * audio.sampleRate, audio.sampleRate);
    buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1), 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    const band = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 1.5 });
    source.connect(band).connect(envelope(start, seconds, loudness));
    source.start(start);
  }

  const flick = (after) => noise(after, 2600, 0.09, 0.35);
  const clink = (after) => {
    noise(after, 5200, 0.03, 0.3);
    tone(after, 2700 + 700 * Math.random(), 0.05, 0.05);
  };
  const sounds = {
    card: () => flick(0),
    deal: () => [0, 0.08, 0.16, 0.24].forEach(flick),
    fold: () => noise(0, 1100, 0.2, 0.25),
    chips: () => [0, 0.05, 0.12].forEach(clink),
    knock: () => [0, 0.13].forEach((after) => (tone(after, 150, 0.09, 0.4), noise(after, 500, 0.04, 0.4))),
    win: () => [0.3, 0.34, 0.4, 0.43, 0.5, 0.56, 0.65].forEach(clink),
    dice: () => [0, 0.05, 0.11, 0.2, 0.31].forEach((after) => noise(after, 1300 + 1200 * Math.random(), 0.05, 0.7)),
    score: () => (tone(0, 523, 0.15, 0.1), tone(0.07, 659, 0.2, 0.1)),
    turn: () => (tone(0.15, 660, 0.35, 0.14), tone(0.27, 880, 0.5, 0.14)),
    level: () => [523, 659, 784, 1047, 784, 1047].forEach((pitch, note) => tone(0.28 * note, pitch, 1.1, 0.45)),
    warning: () => [0, 0.35].forEach((after) => tone(after, 880, 0.5, 0.35)),
    chat: () => tone(0, 990, 0.12, 0.07),
    tick: () => tone(0, 1200, 0.06, 0.1),
  };

  return (name) => {
    // A browser allows no sound until the page has been touched.
    if (document.documentElement.dataset.sound === "off" || navigator.userActivation?.hasBeenActive === false) return;
    audio ??= new AudioContext();
    if (audio.state === "running") sounds[name]?.();
    else audio.resume().then(() => name === "turn" && sounds.turn());
  };
})();

{
  const cues = () => [...document.querySelectorAll("#live [data-sound]")].map((part) => part.dataset.sound);
  let heard = [];
  document.addEventListener("live:start", () => (heard = cues()));
  document.addEventListener("live:change", () => {
    for (const cue of cues()) if (!heard.includes(cue)) playSound(cue.split(" ")[0]);
    heard = cues();
  });
  document.addEventListener("live:turn", () => playSound("turn"));
  // Safari starts its audio only during a tap.
  document.addEventListener("click", ({ target }) => target.closest("#live") && playSound(""));
}
