"""What light and a camera do to a scene."""

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.props import heading, smooth_noise, whole
from tableside.vision.reading.crops import Pixels


def _light(rng: Generator, picture: Pixels) -> Pixels:
    size = (picture.shape[1], picture.shape[0])
    light = rng.uniform(0.45, 1.12) * (1 + smooth_noise(rng, (2, 2), size) * rng.uniform(0, 0.12))
    if rng.random() < 0.3:
        edge = smooth_noise(rng, (3, 3), size) * np.exp(rng.uniform(0.5, 3.5))
        light *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.15, 0.6)
    warmth = rng.uniform(-0.4, 0.75) if rng.random() < 0.15 else rng.normal(0.02, 0.12)
    cast = np.exp(rng.normal(0, 0.045, 3) + np.array([-1, 0, 0.5]) * warmth)
    lit = picture * (light[..., None] * cast).astype(np.float32)
    if rng.random() < 0.13:  # a dim room
        lit *= rng.uniform(0.25, 0.6)
    elif rng.random() < 0.28:  # glare washes the ink towards white
        glare = np.clip(smooth_noise(rng, (4, 4), size) * 0.5 + 0.2, 0, 1) * rng.uniform(0.2, 0.85)
        lit += (250 - lit) * glare[..., None]
    if rng.random() < 0.12:
        lit *= rng.uniform(1.1, 1.6)
    vivid = rng.uniform(0.5, 1.3)
    lit = cv2.transform(lit, np.eye(3) * vivid + (1 - vivid) / 3)
    return np.asarray(np.clip(lit, 0, 255), np.float32)


def streak(picture: Pixels, length: float, degrees: float) -> Pixels:
    """Motion blur, `length` pixels long."""
    reach = int(length / 2) + 1
    kernel = np.zeros((2 * reach + 1,) * 2, np.uint8)
    start, end = ((reach + way * heading(degrees) * length / 2) * 16 for way in (1, -1))
    cv2.line(kernel, whole(start), whole(end), 255, 1, cv2.LINE_AA, 4)
    return cv2.filter2D(picture, -1, kernel.astype(np.float32) / kernel.sum())


def _focus(rng: Generator, picture: Pixels, index_px: float) -> Pixels:
    # Blur is bounded by the index's size: past that, no one could tell the suit.
    sigma = 0.3 + index_px * 0.042 * rng.random() ** 2
    picture = cv2.GaussianBlur(picture, (0, 0), sigma, sigmaY=sigma * rng.uniform(0.7, 1.3))
    if rng.random() < 0.14:
        picture = streak(picture, index_px * rng.uniform(0.05, 0.2), rng.uniform(0, 180))
    if rng.random() < 0.35:
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2.5))
        picture = picture + (picture - soft) * np.float32(rng.uniform(0.3, 1.4))
    return picture


def photograph(rng: Generator, picture: Pixels, index_px: float) -> Pixels:
    """Light, focus and sharpen, add noise, and compress."""
    seen = _focus(rng, _light(rng, picture), index_px)
    seen += rng.standard_normal((*seen.shape[:2], 1), np.float32) * rng.exponential(2.5)
    if rng.random() < 0.2:  # a small sensor's blotches of colour
        blotches = rng.standard_normal((64, 64, 3), np.float32) * rng.uniform(1, 7)
        seen += cv2.resize(blotches, seen.shape[1::-1])
    curve = (np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2)) * 255).astype(np.uint8)
    developed = cv2.LUT(np.clip(seen, 0, 255).astype(np.uint8), curve)
    _, jpeg = cv2.imencode(".jpg", developed, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 98))])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
