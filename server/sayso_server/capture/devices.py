"""Microphones by name. PortAudio sees a Linux sound server as one device, so there the server itself is asked."""

import os
import sys
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Any

BLOCK_SECONDS = 0.03


class MicrophoneError(OSError):
    pass


@dataclass(frozen=True)
class Device:
    name: str
    address: int | str
    """PortAudio's index, or the sound server's name for the source."""


@dataclass(frozen=True)
class Devices:
    all: list[Device]
    default: Device | None

    def choose(self, wanted: str) -> Device:
        """The device with this name, this number or this part of a name. Only an empty string means the default."""
        if not wanted:
            if self.default is None:
                raise MicrophoneError("No microphone was found. Plug one in, or choose one in the sound settings.")
            return self.default
        matches = [device for device in self.all if device.name == wanted]
        if not matches and wanted.isdecimal():
            matches = self.all[int(wanted) : int(wanted) + 1]
        elif not matches:
            matches = [device for device in self.all if wanted.casefold() in device.name.casefold()]
        if not matches:
            raise MicrophoneError(f'The microphone "{wanted}" is not connected. Plug it in, or choose another.')
        if len({device.name for device in matches}) > 1:
            names = " and ".join(f'"{device.name}"' for device in matches)
            raise MicrophoneError(f'"{wanted}" fits {names}. Give more of the name.')
        return matches[0]


class SoundSystem:
    """A connection to the machine's audio. Make a new one after a fault: PortAudio lists devices only as it starts."""

    def __init__(self) -> None:
        try:
            import sounddevice
        except OSError as error:
            raise MicrophoneError(
                "PortAudio is missing. Install it, on Debian or Ubuntu with: sudo apt install libportaudio2"
            ) from error
        sounddevice._terminate()
        sounddevice._initialize()
        self._portaudio = sounddevice
        self._sound_server = _connect_to_sound_server()

    def close(self) -> None:
        if self._sound_server:
            self._sound_server.close()

    def devices(self) -> Devices:
        return self._server_sources() if self._sound_server else self._portaudio_inputs()

    def open(self, device: Device, deliver: Callable[[bytes], None]) -> Any:
        """Start a stream of mono float32 blocks at the device's own rate. The caller closes it."""
        index: int | None
        if isinstance(device.address, int):
            index = device.address
        else:
            os.environ["PULSE_SOURCE"] = os.environ["PIPEWIRE_NODE"] = device.address
            bridges = [found["index"] for found in self._portaudio.query_devices() if found["name"] == "pulse"]
            index = bridges[0] if bridges else None
        try:
            rate = self._portaudio.query_devices(index, "input")["default_samplerate"]
            stream = self._portaudio.RawInputStream(
                samplerate=rate,
                blocksize=round(rate * BLOCK_SECONDS),
                device=index,
                channels=1,
                dtype="float32",
                latency=BLOCK_SECONDS,
                # A shared WASAPI device otherwise opens only with its own number of channels.
                extra_settings=self._portaudio.WasapiSettings(auto_convert=True) if self._wasapi() else None,
                callback=lambda block, *_: deliver(bytes(block)),
            )
            stream.start()
        except self._portaudio.PortAudioError as error:
            raise MicrophoneError(
                f'The microphone "{device.name}" cannot be opened ({error.args[0]}). Is another program using it?'
            ) from error
        return stream

    def _server_sources(self) -> Devices:
        import pulsectl

        try:
            sources = self._sound_server.source_list()
            default = self._sound_server.server_info().default_source_name
        except (pulsectl.PulseError, pulsectl.PulseDisconnected) as error:
            raise MicrophoneError("The sound server has stopped.") from error
        # A monitor plays back the loudspeakers, and becomes the default when the last microphone is unplugged.
        found = [
            Device(source.description, source.name)
            for source in sources
            if source.proplist.get("device.class") != "monitor"
        ]
        return Devices(found, next((device for device in found if device.address == default), None))

    def _portaudio_inputs(self) -> Devices:
        """Windows lists each microphone once for each host API. WASAPI's list has whole names and no stand-ins."""
        inputs = [found for found in self._portaudio.query_devices() if found["max_input_channels"]]
        default = self._portaudio.default.device[0]
        if wasapi := self._wasapi():
            inputs = [entry for entry in inputs if entry["index"] in wasapi["devices"]]
            default = wasapi["default_input_device"]
        found = [Device(entry["name"], entry["index"]) for entry in inputs]
        return Devices(found, next((device for device in found if device.address == default), None))

    def _wasapi(self) -> dict[str, Any] | None:
        return next((api for api in self._portaudio.query_hostapis() if api["name"] == "Windows WASAPI"), None)


def find_microphone(wanted: str) -> Device:
    """Opens nothing."""
    with closing(SoundSystem()) as system:
        return system.devices().choose(wanted)


def _connect_to_sound_server() -> Any:
    if sys.platform != "linux":
        return None
    try:
        import pulsectl
    except OSError:  # No libpulse: plain ALSA.
        return None
    try:
        return pulsectl.Pulse("sayso")
    except pulsectl.PulseError:
        return None
