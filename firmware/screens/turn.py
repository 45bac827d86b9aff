"""TURN: the round, the order from whoever acts now, and how long you have to wait."""

import protocol
from buttons import DOWN, UP
from gfx import icons
from gfx.canvas import CENTRE, RIGHT, Canvas
from gfx.colours import BLUE, GOLD, GREEN, INK, MUTED, NIGHT, PANEL, RED, TROUGH
from gfx.font import BODY, LARGE, SMALL
from ui.prose import draw_message, fit
from ui.screen import HELD, RIGHT_EDGE, TOP, Action, Screen
from ui.words import counted, is_my

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ui.screen import View

_DEEP, _HEIGHT = 5, 23
_PANEL_WIDTH = 88
_SIDES = {"hero": (icons.PERSON, BLUE), "ally": (icons.SHIELD, GREEN), "foe": (icons.SKULL, RED)}


class Turn(Screen):
    _first = 0

    def draw(self, canvas: Canvas, view: "View") -> None:
        turn = view["turn"]
        if not turn:
            draw_message(canvas, icons.BOLT, TROUGH, "No fight now", "The order shows here when one starts.")
            return
        _draw_round(canvas, turn)
        count = len(turn["order"])
        first = next((turn[place] for place in ("acting", "next") if turn[place] is not None), 0)
        if first != self._first:
            self._first, self.page = first, 0
        for line, place in enumerate(self.paged([(first + step) % count for step in range(count)], _DEEP)):
            _draw_place(canvas, turn, place, TOP + line * _HEIGHT)

    def actions(self, view: "View") -> list[Action]:
        turn, send = view["turn"], self.seat.send
        if not turn:
            return []
        actions = self.paging()
        if turn["delayed"]:
            actions.append(Action(UP, "act now", lambda: send(protocol.ACT_NOW), HELD))
        elif is_my("acting", view):
            actions.append(Action(UP, "delay", lambda: send(protocol.DELAY, turn["round"]), HELD))
            actions.append(Action(DOWN, "End turn", lambda: send(protocol.END_TURN, turn["round"])))
        return actions


def _my_standing(turn: "View") -> str:
    you, order = turn["you"], turn["order"]
    if turn["delayed"]:
        return "You are delaying"
    if you is None:
        return "You are not in it"
    if turn["ready"]:
        return "Ready: " + str(turn["ready"])
    if you == turn["acting"]:
        return "You act now"
    if you == turn["next"] or turn["next"] is None:
        return "You are next" if you == turn["next"] else ""
    between = [order[(turn["next"] + step) % len(order)] for step in range((you - turn["next"]) % len(order))]
    # A foe that is down gets no turn.
    return "You act in\n" + counted(
        1 + sum(1 for other in between if not (other["down"] and other["side"] == "foe")), "turn"
    )


def _draw_round(canvas: Canvas, turn: "View") -> None:
    middle, number = 3 + _PANEL_WIDTH // 2, str(turn["round"])
    canvas.box(3, TOP + 1, _PANEL_WIDTH, _DEEP * _HEIGHT - 1, PANEL, True)
    canvas.text("ROUND", middle, TOP + 17, SMALL, MUTED, CENTRE)
    canvas.text(number, middle, TOP + 56, LARGE.fitting(number, _PANEL_WIDTH - 6), INK, CENTRE)
    lines = fit(_my_standing(turn), SMALL, _PANEL_WIDTH - 10, 3 * SMALL.leading)[1]
    for index, line in enumerate(lines):
        canvas.text(line, middle, TOP + 100 - len(lines) * 8 + index * 16, SMALL, GOLD, CENTRE)


def _draw_place(canvas: Canvas, turn: "View", place: int, y: int) -> None:
    creature = turn["order"][place]
    acting, mine = place == turn["acting"], place == turn["you"]
    left, baseline = _PANEL_WIDTH + 7, y + 18
    if acting:
        canvas.box(left, y + 1, RIGHT_EDGE + 5 - left, _HEIGHT - 1, GOLD, True)
    elif place == 0:
        canvas.box(left + 5, y, RIGHT_EDGE - left - 5, 1 if y > TOP else 0, TROUGH)  # a new round starts here
    icon, colour = _SIDES.get(creature["side"], (icons.DOT, MUTED))
    canvas.text(icon, left + 5, baseline - 1, SMALL, NIGHT if acting else TROUGH if creature["down"] else colour)
    tags = (("you", mine), ("down", creature["down"]), ("now", acting), ("next", place == turn["next"]))
    tag = ", ".join(word for word, applies in tags if applies)
    used = canvas.text(tag, RIGHT_EDGE, baseline - 1, SMALL, NIGHT if acting else GOLD if mine else MUTED, RIGHT)
    room = RIGHT_EDGE - used - left - 28
    ink = NIGHT if acting else GOLD if mine else MUTED if creature["down"] else INK
    canvas.text(creature["name"], left + 22, baseline, BODY.fitting(creature["name"], room), ink, room=room)
