"""SEAT: this token's link and battery, its settings, and taking back its last press."""

import protocol
from buttons import DOWN
from gfx import icons
from gfx.canvas import Canvas
from gfx.colours import GREEN, INK, MUTED, PANEL, RED
from gfx.font import BODY, SMALL
from settings import BRIGHTNESS_LEVELS, COUNTDOWNS_MS
from ui.banners import describe
from ui.rows import ListScreen
from ui.screen import HELD, LEFT_EDGE, TOP, Action
from ui.words import figure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.screen import View

_PANEL_WIDTH = 98
_FINAL = (protocol.ROLL, protocol.TAKE_BACK)  # presses that cannot be taken back


class Seat(ListScreen):
    needs_hub = False

    def enter(self) -> None:
        self.cursor = 0

    def draw(self, canvas: Canvas, view: "View") -> None:
        self._draw_status(canvas)
        settings, last = self.seat.settings, self.seat.link.last_applied
        seconds = f"{settings.countdown_ms // 1000}.{settings.countdown_ms % 1000 // 100} s"
        brightness = [BRIGHTNESS_LEVELS.index(settings.brightness) + 1, len(BRIGHTNESS_LEVELS)]
        rows: list[View] = [
            {"label": "Take back", "value": describe(*last) if last and last[0] not in _FINAL else ""},
            {"label": "Brightness", "meter": brightness},
            {"label": "Countdown", "value": seconds},
            {"label": "Flip screen", "value": "On" if settings.flip else "Off"},
            {"label": "Switch off"},
        ]
        self.draw_rows(canvas, [dict(row, action=0) for row in rows], left=_PANEL_WIDTH + 12)

    def actions(self, view: "View") -> list[Action]:
        choices = (
            Action(DOWN, "Take back", lambda: self.seat.send(protocol.TAKE_BACK)),
            Action(DOWN, "Change", lambda: self._advance("brightness", BRIGHTNESS_LEVELS)),
            Action(DOWN, "Change", lambda: self._advance("countdown_ms", COUNTDOWNS_MS)),
            Action(DOWN, "Flip", lambda: self._advance("flip", (False, True))),
            Action(DOWN, "switch off", self._switch_off, HELD),
        )
        return self.picking() + [choices[self.cursor]]

    def _draw_status(self, canvas: Canvas) -> None:
        seat, battery, room = self.seat, self.seat.battery, _PANEL_WIDTH - 10
        canvas.box(3, TOP + 1, _PANEL_WIDTH, 114, PANEL, True)
        canvas.text(seat.name or "Token", LEFT_EDGE, 50, SMALL, MUTED, room=room)
        state, colour = (icons.RADIO + " Linked", GREEN) if seat.linked else (icons.NO_RADIO + " No link", RED)
        canvas.text(state, LEFT_EDGE, 76, BODY, colour)
        if seat.linked and seat.link.signal is not None:
            canvas.text(figure(seat.link.signal) + " dBm", LEFT_EDGE, 93, SMALL, MUTED)
        charge = "USB" if battery.percent is None else f"{battery.percent}%"
        canvas.text(icons.BOLT + " " + charge, LEFT_EDGE, 121, BODY, RED if battery.low else INK)
        source = "power" if battery.percent is None else "battery low" if battery.low else "battery"
        canvas.text(source, LEFT_EDGE, 138, SMALL, MUTED)

    def _advance(self, setting: str, choices: tuple[int, ...]) -> None:
        settings = self.seat.settings
        setattr(settings, setting, choices[(choices.index(getattr(settings, setting)) + 1) % len(choices)])
        try:
            settings.save()
        except OSError:
            self.seat.banners.warn("That could not be stored. It lasts until you switch off.")

    def _switch_off(self) -> None:
        self.seat.switching_off = True
        self.seat.banners.tell("Let go to switch off.", icons.POWER)
