"""A station's tones. A script stands in for the system's player."""

import io
import sys
import wave
from array import array
from itertools import pairwise

import pytest

from pos.counter.drawing import draws
from pos.ui.office.devices_screen import DevicesScreen
from pos.ui.runtime.speaker import play_wav
from pos.ui.runtime.tones import wav_of
from tests.support.house_fixture import KENO

with_a_player = pytest.mark.skipif(sys.platform == "win32", reason="Windows plays sound without a program")


def install_players(monkeypatch, folder, *scripts):
    players = [folder / f"player-{place}" for place in range(len(scripts))]
    for player, script in zip(players, scripts, strict=True):
        player.write_text(f"#!/bin/sh\n{script}\n")
        player.chmod(0o755)
    monkeypatch.setattr("pos.ui.runtime.speaker._PLAYERS", tuple(map(str, players)))


def opening_hertz(sound):
    with wave.open(io.BytesIO(wav_of(sound))) as wav:
        samples = array("h", wav.readframes(wav.getframerate() // 20))
    return 20 * sum(before < 0 <= after for before, after in pairwise(samples))


def test_each_verdict_is_about_an_octave_from_the_next():
    error, loser, winner = map(opening_hertz, ("error", "loser", "winner"))
    assert 0 < error * 1.8 < loser < winner / 1.8


@with_a_player
def test_no_player_or_no_sound_device_is_no_error(monkeypatch, tmp_path):
    assert not play_wav(wav_of("loser"))
    install_players(monkeypatch, tmp_path, "exit 1")
    assert not play_wav(wav_of("loser"))


@with_a_player
def test_only_the_newest_sound_waits_and_it_reaches_the_player_that_works(driver, monkeypatch, tmp_path):
    heard = tmp_path / "heard"
    heard.touch()
    install_players(monkeypatch, tmp_path, "exit 1", f'cat "$1" >> "{heard}"')
    for sound in ("loser", "error", "winner"):
        driver.workspace.station.sounds.play(sound)
    driver.until(lambda: heard.read_bytes().endswith(wav_of("winner")))
    assert heard.read_bytes() == wav_of("loser") + wav_of("winner")


def test_last_call_rings_once_and_devices_turns_sound_off(driver, lounge):
    station, heard = driver.workspace.station, []
    station.sounds.played.connect(heard.append)
    draws.give_last_call(lounge.ann, KENO)
    driver.until(lambda: heard)
    station.sounds._ring_last_call()
    driver.press("Alt+D")
    driver.workspace.screen_of(DevicesScreen).form.entries["sound.tones"].choose("off")
    driver.press("F12")
    station.sounds.play("winner")
    assert heard == ["last_call"]
