"""What a supervisor is shown of a change to the settings."""

import pytest

from pos.counter.staff.weakened_controls import SettingChanges
from pos.settings.definitions import SETTINGS


@pytest.mark.parametrize("key", ["approve_wins_over", "other_withhold_over"])
def test_an_amount_is_shown_in_dollars(key):
    changes = SettingChanges({key: SETTINGS[key]}, {key: "5000.00"}, {key: "6000.00"})
    assert list(changes.preview.values()) == ["From $5,000.00 to $6,000.00"]
