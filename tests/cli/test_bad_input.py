"""Exit status 2, a message with the file, the cause and the remedy, and no traceback."""

import os
import socket

import cv2
import numpy as np
import pytest

from tableside.models import DEMO_SETTINGS, DEMO_VIDEO
from tests.support import json_lines, run


def assert_refused(result, *words):
    assert (result.returncode, result.stdout) == (2, "")
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert all(str(word) in result.stderr for word in words), result.stderr


def without_frames(video):
    """The same container, with its picture data zeroed."""
    start = video.index(b"mdat") + 4
    end = start - 8 + int.from_bytes(video[start - 8 : start - 4])
    return video[:start] + bytes(end - start) + video[end:]


@pytest.mark.parametrize("command", ["replay", "demo"])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (None, "is not a file"),
        (lambda video: b"", "is empty"),
        (lambda video: video[:5000], "is not a video"),
        (without_frames, "yields no frame"),
    ],
    ids=["missing", "empty", "cut short", "no frames"],
)
def test_a_bad_video(tmp_path, command, spoil, cause):
    video = tmp_path / "table.mp4"
    if spoil:
        video.write_bytes(spoil(DEMO_VIDEO.read_bytes()))
    assert_refused(run(command, video, "--config", DEMO_SETTINGS), video, cause)


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), (b"", "is empty"), (b"hello", "not a picture")]
)
def test_a_bad_picture(tmp_path, content, cause):
    picture = tmp_path / "cards.jpg"
    if content is not None:
        picture.write_bytes(content)
    assert_refused(run("read", picture, "--json"), picture, cause)


def test_one_bad_picture_does_not_lose_the_others(tmp_path):
    cv2.imwrite(str(tmp_path / "felt.png"), np.full((64, 64), 80, np.uint8))
    result = run("read", "gone.png", "felt.png", "--json", cwd=tmp_path)
    assert (result.returncode, json_lines(result.stdout)) == (
        2,
        [{"image": "felt.png", "cards": [], "face_down": []}],
    )
    assert_refused(run("read", "felt.png", "--annotate", "felt.png", cwd=tmp_path), "itself")


def test_a_camera_that_is_not_there(tmp_path):
    (tmp_path / "t.toml").write_text('[camera]\nsource = "57"')
    assert_refused(run("run", "--config", tmp_path / "t.toml"), "Camera 57", "plugged in")


def test_a_stream_that_is_not_there_keeps_its_password(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://admin:hunter2@127.0.0.1:{silent.getsockname()[1]}/video"
        (tmp_path / "t.toml").write_text(f'[camera]\nsource = "{url}"')
        result = run("run", "--config", tmp_path / "t.toml")
    assert_refused(result, "Check the address")
    assert "hunter2" not in result.stderr


def test_output_in_cp1252_spells_the_suits():
    as_on_windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = run("order", "--game", "razz", "1:Kd", "2:Ks", env=as_on_windows, encoding="cp1252")
    assert (result.returncode, "Ks" in result.stdout) == (0, True)


def test_a_mistyped_setting(tmp_path):
    (tmp_path / "t.toml").write_text('gaem = "razz"')
    assert_refused(run("run", "--config", tmp_path / "t.toml"), "t.toml", "Did you mean game?")


@pytest.mark.parametrize("command", ["replay", "demo"])
def test_a_recording_of_no_named_game(command):
    assert_refused(run(command, DEMO_VIDEO), DEMO_VIDEO, "add --game")


def test_the_demo_on_a_network_names_a_folder_for_pins_that_will_last():
    assert_refused(run("demo", "--no-browser", "--host", "0.0.0.0"), "add --data demo-data")


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_refused(run("demo", "--no-browser", "--port", taken.getsockname()[1]), "--port")


def test_bad_labels_and_models(tmp_path):
    assert_refused(run("score", tmp_path), tmp_path, "labels.jsonl")
    (tmp_path / "labels.jsonl").write_text('\n{"image": "a.jpg", "cards": ["Kx"]}')
    assert_refused(run("score", tmp_path), "line 2", "Kx")
    assert_refused(run("read", "a.jpg", "--models", tmp_path), "finder.onnx")
