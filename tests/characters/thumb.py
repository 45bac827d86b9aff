"""Somebody who taps their way through the builder."""

from tablekeep.hub.engine.rulebooks.fifth.characters.asking import STEPS
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Draft


class Thumb:
    """Knows only what the page is sent, and taps only what the page lets it."""

    def __init__(self, wizard, dice, draft):
        self.wizard, self.dice, self.draft, self.at = wizard, dice, draft, 0
        self.look()

    def look(self, fill=False, **changes):
        step = STEPS[self.at]
        self.page = self.wizard.view(self.wizard.settle(Draft.model_validate(self.draft | changes), step, fill), step)
        self.draft = self.page["draft"]

    def todo(self, at=None):
        return self.page["steps"][self.at if at is None else at]["todo"]

    def answer(self, question):
        """Takes up to all that it still needs, or changes its mind."""
        picked, key = question["picked"], question["id"]
        free = [option["id"] for option in question["options"] if not option["unmet"] and option["id"] not in picked]
        loose = [pick for pick in picked if pick not in question["locked"]]
        room = 1 if question["count"] == 1 and not question["locked"] else question["count"] - len(picked)
        if free and room:
            more = self.dice.sample(free, min(len(free), room, 6))
            picks = more if question["count"] == 1 else picked + more
        elif loose and question["count"] > 1:
            picks = [pick for pick in picked if pick != loose[0]]
        else:
            return
        self.look(**{key: picks[0]} if question["field"] else {"picks": self.draft["picks"] | {key: picks}})

    def touch_scores(self):
        scores, abilities = self.page["scores"], self.draft["abilities"]
        one, other = self.dice.sample(scores["rows"], 2)
        if scores["pool"]:
            self.look(abilities=abilities | {one["id"]: other["base"], other["id"]: one["base"]})
        else:
            self.look(abilities=abilities | {one["id"]: one["higher"] or one["lower"] or one["base"]})

    def wander(self):
        """One tap that need not help."""
        new, luck = self.wizard.free, self.dice.random()
        if luck < 0.15 and self.at:
            self.at = self.dice.randrange(self.at)
            self.look()
        elif luck < 0.5 and STEPS[self.at] == "class" and new:
            self.look(level=self.dice.randint(1, 20))
        elif luck < 0.4 and self.page["scores"] and new:
            self.look(method=self.dice.choice(["standard", "point-buy", "rolled"]), abilities={})
        elif luck < 0.7 and self.page["scores"] and new:
            self.touch_scores()
        elif self.page["questions"]:
            self.answer(self.dice.choice(self.page["questions"]))

    def finish(self, wanders):
        for _ in range(250):
            questions = self.page["questions"]
            unanswered = [q for q in questions if any(line.startswith(f"{q['name']}:") for line in self.todo())]
            unanswered = [q for q in unanswered if len(q["picked"]) < q["count"]]
            if wanders and self.dice.random() < 0.4:
                wanders -= 1
                self.wander()
            elif self.todo() and unanswered and self.dice.random() < 0.93:
                self.answer(unanswered[0])
            elif self.todo():
                self.look(fill=True)
            elif behind := [at for at in range(self.at) if self.todo(at)]:
                self.at = behind[0]
                self.look()
            elif self.at == len(STEPS) - 1:
                return self.draft
            else:
                self.at += 1
                self.look()
        raise AssertionError(f"a dead end: {self.todo()}")
