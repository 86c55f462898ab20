"""A station's camera and its scanner's folder, and the blanks that wait from them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from pos.errors import BadInput, Failure
from pos.scanning.camera import Camera
from pos.scanning.picture import open_picture
from pos.scanning.reading import Reading, read_blank, require_camera_extra
from pos.scanning.scan_folder import ScanFolder
from pos.settings.devices import Devices
from pos.ui.runtime.worker import OnFailure, Worker

T = TypeVar("T")

_FOLDER_POLL_MS = 300


class ImageSources(QObject):
    arrived = Signal()  # a scanned blank has joined `waiting`
    failed = Signal(object)  # why a scan, or the folder, cannot be read

    def __init__(self, devices: Devices, parent: QObject) -> None:
        super().__init__(parent)
        self.camera: Camera | None = None
        self.folder: ScanFolder | None = None
        self.waiting: list[Reading] = []
        self._folder_trouble = ""
        self._reader, self._lister, self._viewer = (Worker(name, self) for name in ("reader", "lister", "viewer"))
        self._timer = QTimer(self, interval=_FOLDER_POLL_MS)
        self._timer.timeout.connect(self._poll_folder)
        self.follow(devices)

    @property
    def busy(self) -> bool:
        return self._reader.busy

    def follow(self, devices: Devices) -> None:
        device, folder = devices.values["blanks.camera"], devices.values["blanks.folder"]
        if device != (self.camera.device if self.camera else ""):
            if self.camera:
                self._reader.run_and_forget(self.camera.stop)
            self.camera = Camera(device) if device else None
        if not folder:
            self.folder = None
            self._timer.stop()
        elif self.folder is None or self.folder.folder != Path(folder):
            self.folder = ScanFolder(Path(folder))
            self._timer.start()
            self._poll_folder()

    def capture(self, job: Callable[[], T], done: Callable[[T], object], failed: OnFailure) -> None:
        """For a viewfinder, which asks again and again."""
        self._viewer.run(job, done, failed)

    def read_file(self, path: Path, done: Callable[[Reading], object], failed: OnFailure) -> None:
        def read() -> Reading:
            require_camera_extra()
            return read_blank(open_picture(path))

        self._reader.run(read, done, failed)

    def stop(self) -> None:
        self._timer.stop()
        self.blockSignals(True)

    def close(self) -> None:
        for worker in (self._lister, self._viewer):
            worker.finish()
        self._reader.finish(self.camera.stop if self.camera else lambda: None)

    def _poll_folder(self) -> None:
        if self.folder and not self._lister.busy:
            self._lister.run(self.folder.arrivals, self._read_scans, self._folder_failed)

    def _read_scans(self, paths: list[Path]) -> None:
        self._folder_trouble = ""
        for path in paths:
            self._reader.run(partial(_read_scan, path), self._keep, self.failed.emit)

    def _keep(self, reading: Reading) -> None:
        self.waiting.append(reading)
        self.arrived.emit()

    def _folder_failed(self, failure: Failure) -> None:
        if failure.message != self._folder_trouble:
            self._folder_trouble = failure.message
            self.failed.emit(failure)


def _read_scan(path: Path) -> Reading:
    """Nobody chose this file, so a failure must say which it was."""
    with _naming(path):
        require_camera_extra()
    picture = open_picture(path)  # its own refusals name the file
    with _naming(path):
        return read_blank(picture)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except Failure as failure:
        raise BadInput(failure.code, f"{path.name}: {failure.message}") from None
