"""Putting a new version of the settings in force."""

import json
from collections.abc import Mapping

from db import models
from pos.counter.command import Command, perform
from pos.counter.people import MANAGE, Session
from pos.counter.settings import Settings


def change_settings(session: Session, typed: Mapping[str, str]) -> Settings:
    def work(command: Command) -> Settings:
        command.entry.add(models.SettingsVersion, body=json.dumps(command.settings.changed(typed)))
        return command.house.settings()

    return perform(session, "settings.change", MANAGE, work)
