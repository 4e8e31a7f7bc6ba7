"""Measures sound, since no test can listen."""

import numpy as np


def loudness(wave, rate):
    """Return the loudness of each 0.4 seconds of stereo in LUFS, with a smooth K-weighting."""
    size = int(0.4 * rate)
    wave = np.pad(wave, ((0, -len(wave) % size), (0, 0))).T.reshape(2, -1, size)
    squared = np.fft.rfftfreq(size, 1 / rate) ** 2
    weight = (squared / (squared + 38**2)) ** 2 * (1 + 1.51 * squared**2 / (squared**2 + 1680**4))
    power = (abs(np.fft.rfft(wave)) ** 2 * weight).sum((0, 2)) * 2 / size**2
    return -0.69 + 10 * np.log10(power + 1e-12)


def overall(levels):
    """Return the loudness of the whole, leaving out its silences."""
    return 10 * np.log10(np.mean(10 ** (levels[levels > -60] / 10)))


def loudest_click(wave):
    """Return the peak of the top tenth of the spectrum, which a jump reaches and no note does."""
    taps = np.arange(-32, 33)
    high_pass = 0.1 * np.sinc(0.1 * taps) * np.kaiser(65, 11) * (-1.0) ** taps
    high_pass = high_pass.astype(wave.dtype)
    return max(abs(np.convolve(side, high_pass, "valid")).max() for side in wave.T) * 20
