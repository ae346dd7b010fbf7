"""Music and noises, as stereo samples."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
Chord = tuple[int, int, int, int]
Tune = Sequence[tuple[int, int]]

RATE = 44100
PEAK = 0.5
BAR = 3.75
"""Seconds. Eight bars of six quavers make a 30 second loop."""
QUAVER = BAR / 6

# MIDI notes. Bm G D A Bm D G A: the light comes on at about the sixth bar.
CHORDS = (
    (47, 54, 59, 62),
    (43, 50, 57, 59),
    (50, 57, 62, 66),
    (45, 52, 59, 61),
    (43, 50, 59, 64),
    (50, 57, 62, 66),
    (43, 50, 59, 62),
    (45, 52, 57, 64),
)
# For each bar: (quaver, note).
MELODY = (
    ((0, 71), (2, 74), (3, 78), (5, 76)),
    ((0, 74), (3, 71), (4, 69), (5, 71)),
    ((0, 69), (2, 74), (3, 76), (4, 78)),
    ((0, 76), (4, 73)),
    ((0, 71), (2, 74), (3, 76), (4, 78), (5, 79)),
    ((0, 81), (2, 78), (3, 81), (5, 83)),
    ((0, 78), (2, 76), (3, 74), (5, 71)),
    ((0, 76), (3, 73), (5, 69)),
)
# The theme's first three bars, then Em F# Bm A for the storm, from 11.25 s. The lamp is lit on the
# D at 26.25 s, and G A D bring the boat home.
SCORE_CHORDS = (
    *CHORDS[:3],
    (40, 47, 52, 55),
    (42, 49, 54, 58),
    (35, 47, 50, 54),
    (45, 52, 57, 61),
    (50, 57, 62, 66),
    (43, 50, 59, 62),
    (45, 52, 57, 64),
    (38, 50, 57, 66),
)
SCORE_MELODY = (
    *MELODY[:3],
    ((0, 79), (3, 78)),
    ((2, 73), (4, 70)),
    ((0, 71), (1, 73), (2, 74), (3, 71), (4, 74), (5, 76)),
    ((0, 73), (1, 74), (2, 76), (3, 78), (4, 79)),
    *MELODY[5:],
    ((0, 74), (2, 78), (3, 81), (4, 86)),
)
ARPEGGIO = (0, 1, 2, 3, 2, 1)


def _clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _hertz(note: int) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def _pluck(note: int) -> Samples:
    """A string plucked near its end; the higher partials die sooner."""
    t = _clock(4)
    wave = np.zeros_like(t)
    for n in range(1, 11):
        level = np.sin(n * np.pi * 0.19) / n**1.5
        wave += level * np.sin(2 * np.pi * _hertz(note) * n * t) * np.exp(-t * (0.8 + 0.7 * n))
    return wave * np.minimum(1, t / 0.004) * np.minimum(1, (4 - t) / 0.5)


def _pad(note: int, detune: float) -> Samples:
    seconds = BAR * 1.5
    t = _clock(seconds)
    phase = 2 * np.pi * _hertz(note) * (1 + detune) * t
    wave = np.sin(phase) + 0.25 * np.sin(2 * phase) + 0.08 * np.sin(3 * phase)
    return np.asarray(wave * np.sin(np.pi * t / seconds) ** 2)


def _add(loop: Samples, wave: Samples, seconds: float, pan: float) -> None:
    """Mix a note in. What passes the loop's end wraps round, so there is no seam."""
    where = (round(seconds * RATE) + np.arange(len(wave))) % len(loop)
    loop[where] += np.outer(wave, np.sqrt([(1 - pan) / 2, (1 + pan) / 2]))


def _reverberate(dry: Samples, wet: float) -> Samples:
    """Convolve with decaying noise, circularly, and bring the peak to `PEAK`."""
    t = _clock(2.5)
    noise = np.random.default_rng(1).standard_normal((len(t), 2))
    tail = noise * (np.exp(-2.8 * t) * np.minimum(1, t / 0.03))[:, None]
    tail /= np.sqrt((tail**2).sum(axis=0))
    damping = 1 / (1 + (np.fft.rfftfreq(len(dry), 1 / RATE) / 3000) ** 2)
    response = np.fft.rfft(tail, len(dry), axis=0) * damping[:, None]
    mixed = dry + wet * np.fft.irfft(np.fft.rfft(dry, axis=0) * response, len(dry), axis=0)
    return np.asarray(mixed * PEAK / np.abs(mixed).max())


def _play(chords: Sequence[Chord], melody: Sequence[Tune], seconds: float) -> Samples:
    rng = np.random.default_rng(7)
    loop = np.zeros((round(seconds * RATE), 2))
    for bar, (chord, tune) in enumerate(zip(chords, melody, strict=True)):
        start = bar * BAR
        for note in chord:
            for side in (-1, 1):
                _add(loop, 0.04 * _pad(note, side * 0.0015), start - BAR / 5, side * 0.8)
        for quaver, voice in enumerate(ARPEGGIO):
            level = 0.55 if quaver == 0 else rng.uniform(0.3, 0.4)
            when = start + quaver * QUAVER + rng.uniform(0.01, 0.025)
            _add(loop, level * _pluck(chord[voice]), when, -0.45 + voice * 0.12)
        for quaver, note in tune:
            _add(loop, rng.uniform(0.6, 0.75) * _pluck(note), start + quaver * QUAVER + 0.03, 0.25)
    return _reverberate(loop, 0.45)


def theme() -> Samples:
    return _play(CHORDS, MELODY, BAR * len(CHORDS))


def _noise(seconds: float, corner: float, seed: int) -> Samples:
    """Stereo noise of unit power, with little above `corner` hertz."""
    white = np.random.default_rng(seed).standard_normal((round(seconds * RATE), 2))
    damping = 1 / (1 + (np.fft.rfftfreq(len(white), 1 / RATE) / corner) ** 2)
    noise = np.fft.irfft(np.fft.rfft(white, axis=0) * damping[:, None], len(white), axis=0)
    return np.asarray(noise / noise.std())


def score() -> Samples:
    """The demo's music."""
    seconds = BAR * len(SCORE_CHORDS) + 2
    t = _clock(seconds)
    # The silence that is cut off keeps the last notes from wrapping round to the start.
    music = _play(SCORE_CHORDS, SCORE_MELODY, seconds + 8)[: len(t)]
    return np.asarray(music * np.minimum(1, (seconds - t) / 3)[:, None])


def rain() -> Samples:
    """Rain and two gusts of wind. Like `_noise`, it loops without a seam."""
    seconds = 6.2
    gusts = 0.6 + 0.4 * np.sin(2 * np.pi * _clock(seconds) / 3.1)
    return 0.025 * _noise(seconds, 4000, 2) + 0.06 * _noise(seconds, 350, 3) * gusts[:, None]


def lake() -> Samples:
    """Three small waves on a shore, as a loop."""
    seconds = 12
    swell = (0.5 - 0.5 * np.cos(2 * np.pi * (_clock(seconds) / seconds) ** 0.9 * 3))[:, None]
    wash = 0.03 * _noise(seconds, 1500, 6) * (0.15 + swell**3)
    return np.asarray(wash + 0.03 * _noise(seconds, 250, 7) * (0.5 + swell))


def thunder() -> Samples:
    """A crack, and a rumble that rolls away."""
    t = _clock(5)
    crack = 0.9 * np.exp(-9 * t) * (1 + 0.5 * np.sin(2 * np.pi * 23 * t))
    rolls = np.exp(-0.9 * t) * (1 + 0.45 * np.sin(2 * np.pi * 1.7 * t**0.8))
    clap = _noise(5, 1800, 4) * crack[:, None] + _noise(5, 150, 5) * rolls[:, None]
    clap *= (np.minimum(1, t / 0.004) * np.minimum(1, (5 - t) / 1.5))[:, None]
    return np.asarray(clap * PEAK / np.abs(clap).max())


def bell() -> Samples:
    """A ship's bell in D, struck twice."""
    t = _clock(3.5)
    partials = (
        (0.5, 0.35, 1.2),
        (1, 1, 1.6),
        (2, 0.55, 2.4),
        (2.99, 0.3, 3.6),
        (4.16, 0.2, 5),
        (5.43, 0.1, 8),
    )
    strike = np.zeros_like(t)
    for ratio, level, decay in partials:
        shimmer = 1 + 0.2 * np.cos(2 * np.pi * 2.3 * ratio * t)
        strike += level * shimmer * np.sin(2 * np.pi * _hertz(74) * ratio * t) * np.exp(-decay * t)
    strike *= np.minimum(1, t / 0.002) * np.minimum(1, 3.5 - t)
    # The silence at the end keeps the circular reverb from wrapping.
    dry = np.zeros((7 * RATE, 2))
    _add(dry, strike, 0, 0)
    _add(dry, 0.7 * strike, 0.32, 0)
    return _reverberate(dry, 0.3)[: len(t)] * np.minimum(1, 3.5 - t)[:, None]
