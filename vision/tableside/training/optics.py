"""What light and a camera do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from tableside.training.props import smooth_noise
from tableside.vision.crops import Pixels


def _light(rng: Generator, picture: Pixels) -> Pixels:
    size = (picture.shape[1], picture.shape[0])
    light = rng.uniform(0.45, 1.12) * (1 + smooth_noise(rng, (2, 2), size) * rng.uniform(0, 0.12))
    if rng.random() < 0.3:
        edge = smooth_noise(rng, (3, 3), size) * np.exp(rng.uniform(0.5, 3.5))
        light *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.15, 0.6)
    cast = np.exp(rng.normal(0, 0.045, 3) + np.array([-1, 0, 0.6]) * rng.normal(0.02, 0.12))
    lit = picture * (light[..., None] * cast).astype(np.float32)
    if rng.random() < 0.25:  # glare washes the ink towards white
        glare = np.clip(smooth_noise(rng, (4, 4), size) * 0.5 + 0.2, 0, 1) * rng.uniform(0.2, 0.72)
        lit += (250 - lit) * glare[..., None]
    if rng.random() < 0.12:
        lit *= rng.uniform(1.1, 1.6)
    grey = lit.mean(axis=2, keepdims=True)
    lit = grey + (lit - grey) * np.float32(rng.uniform(0.6, 1.25))
    return np.asarray(np.clip(lit, 0, 255), np.float32)


def _focus(rng: Generator, picture: Pixels, index_px: float) -> Pixels:
    # Blur is bounded by the index's size: past that, no one could tell the suit.
    sigma = 0.3 + index_px * 0.036 * rng.random() ** 2
    picture = cv2.GaussianBlur(picture, (0, 0), sigma, sigmaY=sigma * rng.uniform(0.7, 1.3))
    if rng.random() < 0.35:
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2.5))
        picture = picture + (picture - soft) * np.float32(rng.uniform(0.3, 1.4))
    return picture


def photograph(rng: Generator, picture: Pixels, index_px: float) -> Pixels:
    """Light, focus, sharpen and add noise. Saving the scene as JPEG adds the rest."""
    seen = _focus(rng, _light(rng, picture), index_px)
    seen += rng.standard_normal((*seen.shape[:2], 1), np.float32) * rng.exponential(2.5)
    curve = (np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2)) * 255).astype(np.uint8)
    return cv2.LUT(np.clip(seen, 0, 255).astype(np.uint8), curve)
