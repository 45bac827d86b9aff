"""The dice on a TV and a phone, in real WebGL."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, TV, press, show
from tests.support.look import MARKUP, check_look

MOVING = {"reduced_motion": "no-preference"}
SMALL_TV = {"viewport": {"width": 480, "height": 270}} | MOVING  # few pixels, since they are drawn in software
HEAVY = re.compile("three|rapier")

# Whether a throw beats the safety stop must not depend on how busy this machine is, so the tests trip it themselves.
# They also shorten the pauses, can hold back frames or the physics' answer, and record each state of the page.
PROBES = """
const [setTimer, askFrame, post] = [setTimeout, requestAnimationFrame, Worker.prototype.postMessage];
window.setTimeout = (then, ms, ...given) => {
    if (!new Error().stack.split('\\n')[2]?.includes('dice/queue')) return setTimer(then, ms, ...given);
    if (!given.length) return setTimer(then, ms / 12);
    window.safetyStop = { ms, trip: () => then(...given) };
};
window.requestAnimationFrame = (then) =>
    askFrame(() => window.frozen ? (window.thaw = then) : window.lag ? setTimer(then, lag) : then());
Worker.prototype.postMessage = function (...given) { if (!window.deaf) post.apply(this, given) };
window.drawn = 0;
const clear = WebGL2RenderingContext.prototype.clear;
WebGL2RenderingContext.prototype.clear = function (bits) { drawn++; clear.call(this, bits) };
window.states = [];
new MutationObserver(() => {
    const texts = (what) => [...document.querySelectorAll(what)].map((part) => part.textContent);
    states.push({ phase: document.querySelector('.dice-layer')?.dataset.phase, sums: texts('.plate .sum b'),
        unplated: parseInt(texts('.plate.earlier')[0] ?? 0), totals: texts('.roll .total'),
        moment: texts('.spectacle b')[0], text: document.body?.textContent });
}).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ['data-phase'] });
"""

# The top numeral comes from the posed model's triangles and from where the pen wrote on its picture, and nothing else.
READ_THROWS = """async (throws) => {
    const written = new Map(), fillText = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y, ...rest) {
        const at = this.getTransform().transformPoint({ x, y: 0 });
        written.set(this.canvas, [...(written.get(this.canvas) ?? []), { text, x: at.x, y: at.y }]);
        fillText.call(this, text, x, y, ...rest);
    };
    const names = ['vendor/three', 'dice/physics', 'dice/landing', 'dice/rolls', 'dice/scene', 'dice/shapes'];
    const { Triangle, Vector3, Quaternion, simulate, rehearse, diceOf, trayFor, SHAPES, physicsLoaded } =
        Object.assign({}, ...await Promise.all(names.map((name) => import(`/static/${name}.js`))));
    await physicsLoaded;

    function read(mesh) {
        mesh.updateMatrixWorld();
        const { position, uv } = mesh.geometry.attributes, picture = mesh.material.emissiveMap.image, found = [];
        for (let first = 0; first < position.count; first += 3) {
            const three = [first, first + 1, first + 2];
            const inWorld = three.map((at) => mesh.localToWorld(new Vector3().fromBufferAttribute(position, at)));
            const flat = new Triangle(...three.map((at) =>
                new Vector3(uv.getX(at) * picture.width, (1 - uv.getY(at)) * picture.height, 0)));
            for (const { text, x, y } of flat.getArea() ? written.get(picture) : []) {
                const shares = flat.getBarycoord(new Vector3(x, y, 0), new Vector3()).toArray();
                if (Math.min(...shares) < -1e-4) continue;
                const height = shares.reduce((sum, share, at) => sum + share * inWorld[at].y, 0);
                found.push({ text, height, mirrored: flat.getNormal(new Vector3()).z > 0 });
            }
        }
        const highest = Math.max(...found.map(({ height }) => height));
        const top = found.filter(({ height }) => height > highest - 0.1);
        return [...new Set(top.map(({ text, mirrored }) => mirrored ? 'mirrored' : text))].join('|');
    }

    /** How far the drawn die's corners are from those of the body in the physics. */
    function astray(mesh, corners, pose) {
        const body = corners.map((corner) => new Vector3(...corner)
            .applyQuaternion(new Quaternion().fromArray(pose, 3)).add(new Vector3().fromArray(pose)));
        const drawn = corners.map((corner) => new Vector3(...corner).applyMatrix4(mesh.matrix));
        return Math.max(...drawn.map((corner) => Math.min(...body.map((other) => other.distanceTo(corner)))));
    }

    return throws.map(({ sides, faces, aspect }, seed) => {
        const dice = diceOf({ sides, faces, dropped: [] }, '#000');
        const recording = simulate(dice.map(({ shape }) => shape), trayFor(dice.length, aspect), seed);
        const { models, pose, seconds } = rehearse(dice, recording);
        let gap = 0;
        for (let frame = (recording.frames - 1) % 9; frame < recording.frames; frame += 9) {
            pose(frame / 60);
            for (const [die, { mesh }] of models.entries()) {
                mesh.updateMatrix();
                const body = recording.poses.subarray((frame * dice.length + die) * 7);
                gap = Math.max(gap, astray(mesh, SHAPES[dice[die].shape].corners, body));
            }
        }
        pose(seconds + 1);
        return { tops: models.map(({ mesh }) => read(mesh)), gap };
    });
}"""


def watch(room, look="always", size=SMALL_TV, first=""):
    page = room.device(size)
    page.add_init_script(f"{PROBES}{first}; localStorage['tablekeep.1.dice.tv'] ??= '{json.dumps({'look': look})}'")
    room.open(room.link("/tv", room.table.display_key), page=page)
    page.locator(".dice-layer").wait_for(state="attached")
    return page


def await_state(page, state):
    expect(page.locator(".solid-dice")).to_have_attribute("data-state", state, timeout=120_000)
    return page


def await_phase(page, phase):
    expect(page.locator(".dice-layer")).to_have_attribute("data-phase", phase)


def states(page):
    """Those since the last call."""
    return page.evaluate("states.splice(0)")


def roll(room, page, total, expr="d6", face=3, **fields):
    """Rolls to a total, waits until the screen is at rest again, and gives the states on the way."""
    states(page)
    room.table.send("roll", expr=f"{expr}+{total - face}", faces=[face], **fields)
    await_total(page, total)
    return states(page)


def await_total(page, total):
    expect(page.locator(".roll .total").first).to_have_text(str(total))
    await_phase(page, "idle")


def phases(passed):
    return list(dict.fromkeys(state["phase"] for state in passed if state["phase"] != "idle"))


def test_every_face_of_every_die_ends_on_top(room):
    dice = [(sides, face) for sides in (2, 3, 4, 5, 6, 8, 10, 12, 20) for face in range(1, sides + 1)] * 6
    dice += [(100, face) for face in range(1, 101)]
    mixed = [dice[at * 37 % len(dice)] for at in range(len(dice))]
    handfuls = [mixed[at : at + 4] for at in range(0, len(mixed), 4)] + [[die] for die in dice[:70]] + [mixed[:24]]
    throws = [
        {"sides": [sides for sides, _ in some], "faces": [face for _, face in some], "aspect": (1.78, 0.49)[at % 2]}
        for at, some in enumerate(handfuls)
    ]
    for thrown, landed in zip(handfuls, room.open("/").evaluate(READ_THROWS, throws), strict=True):
        wanted = [[f"{face // 10 % 10}0", str(face % 10)] if sides == 100 else [str(face)] for sides, face in thrown]
        assert landed["tops"] == [numeral for numerals in wanted for numeral in numerals]
        assert landed["gap"] < 0.001  # all the way down, so there is no snap


def test_results_wait_for_the_dice_and_come_in_order(room):
    room.table.add("Oda", max_hp=9000)
    room.table.send("roll", expr="d6+700", faces=[1])
    tv = await_state(watch(room), "ready")
    assert phases(states(tv)) in ([None], [])  # what was rolled before the page opened is not thrown

    tv.evaluate("frozen = true")
    room.table.send("roll", expr="d20+7770", faces=[7], secret=True)
    room.table.send("roll", expr="d20+4310", faces=[11])
    room.table.send("hit", creature="oda", amount=1234)
    await_phase(tv, "rolling")
    tv.evaluate("frozen = false, window.thaw?.()")
    await_total(tv, 4321)
    passed = states(tv)
    assert phases(passed) == ["rolling", "landed"]
    landing = next(at for at, state in enumerate(passed) if state["phase"] == "landed")
    assert not any(re.search("4321|7766", state["text"]) for state in passed[:landing])
    assert "7766" in passed[-1]["text"]
    assert not any("7777" in state["text"] for state in passed)

    for number in range(20):
        room.table.send("roll", expr=f"d6+{100 + number}", faces=[1])
        time.sleep(0.1)
    await_total(tv, 120)
    passed = states(tv)
    assert phases(passed) == ["rolling", "landed"]
    newest = [int(state["totals"][0]) for state in passed if state["totals"][0] != "4321"]
    assert newest == sorted(newest)
    ended = {tuple(state["sums"]): state for state in passed if state["phase"] == "landed"}
    assert sum(len(sums) + state["unplated"] for sums, state in ended.items()) == 20
    sums = [int(total) for together in ended for total in together]
    assert sums == sorted(set(sums))

    room.hub.stop()
    room.hub.start()
    room.table.send("heal", creature="oda", amount=1)
    expect(tv.locator(".heroes")).to_contain_text("7767")
    assert phases(states(tv)) == []
    drawn = tv.evaluate("drawn")
    tv.evaluate("async () => { for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame) }")
    assert tv.evaluate("drawn") == drawn > 0


def test_nothing_hangs(room):
    tv = await_state(watch(room), "ready")

    def interrupted(total, how):
        tv.evaluate("frozen = true")
        room.table.send("roll", expr=f"d6+{total - 1}", faces=[1])
        await_phase(tv, "rolling")
        tv.evaluate(how)
        expect(tv.locator(".roll .total").first).to_have_text(str(total))
        tv.evaluate("frozen = false")

    hide = """Object.defineProperty(document, 'hidden', { value: %s, configurable: true }),
        document.dispatchEvent(new Event('visibilitychange'))"""
    interrupted(51, hide % "true")
    assert phases(roll(room, tv, 52)) == []
    tv.evaluate(hide % "false")

    tv.evaluate("gl = document.querySelector('.solid-dice').getContext('webgl2').getExtension('WEBGL_lose_context')")
    interrupted(53, "gl.loseContext()")
    assert "rolling" not in phases(roll(room, tv, 54))
    tv.evaluate("gl.restoreContext()")
    await_state(tv, "ready")

    interrupted(55, "safetyStop.trip()")
    assert 0 < tv.evaluate("safetyStop.ms") <= 9000

    await_phase(tv, "idle")
    tv.evaluate("deaf = true, safetyStop = null")
    room.table.send("roll", expr="d6+55", faces=[1])
    while not tv.evaluate("safetyStop"):
        tv.wait_for_timeout(20)
    tv.evaluate("safetyStop.trip(), deaf = false")
    await_total(tv, 56)

    assert phases(roll(room, tv, 57, "d7")) == ["flat"]
    room.table.send("roll", expr="100d6", faces=[6] * 100)
    await_total(tv, 600)
    assert phases(states(tv)) == ["rolling", "landed"]


def test_a_slow_tv_turns_to_flat_dice(room):
    trusting = """const getContext = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind) { return getContext.call(this, kind) };
        window.lag = 100"""
    tv = await_state(watch(room, "auto", first=trusting), "ready")
    assert [phases(roll(room, tv, total))[-1] for total in (11, 12, 13)] == ["landed", "landed", "flat"]


@pytest.mark.parametrize("lack", ["motion", "WebGL"])
def test_flat_dice_show_the_same_and_fetch_no_3d(room, lack):
    no_webgl = "HTMLCanvasElement.prototype.getContext = () => null"
    tv = watch(room, size=TV) if lack == "motion" else await_state(watch(room, first=no_webgl), "flat")
    room.table.send("roll", expr="2d20kh+d100+d7", faces=[6, 9, 100, 7], label=MARKUP)
    await_total(tv, 116)
    flat = [state for state in states(tv) if state["phase"] == "flat"]
    assert f"{MARKUP} · 2d20kh+d100+d7691007116" in re.sub(r"(?<=\d)\s+(?=\d)", "", flat[0]["text"])
    assert not HEAVY.search(tv.evaluate("performance.getEntriesByType('resource').map(({ name }) => name).join()"))


def test_moments(room):
    def moments(tv, kind, **fields):
        room.table.send(kind, **fields)
        while not phases(tv.evaluate("states")):
            tv.wait_for_timeout(20)
        await_phase(tv, "idle")
        return {state.get("moment") for state in states(tv)} - {None}

    tv = watch(room, "flat")
    assert moments(tv, "roll", expr="2d20kh", faces=[1, 20]) == {"Natural 20!"}
    assert moments(tv, "roll", expr="2d20kl", faces=[1, 20]) == {"Natural 1"}

    room.new_table("dragonbane").add("Oda", sheet={"skills": {"sneaking": 12}})
    tv = watch(room, "flat")
    assert moments(tv, "roll", expr="d20", faces=[20]) == set()
    assert moments(tv, "check", creature="oda", skill="sneaking", faces=[1]) == {"Dragon!"}
    assert moments(tv, "check", creature="oda", skill="sneaking", faces=[20]) == {"Demon!"}


def test_sound_waits_for_a_tap_and_a_phone_opts_in(room):
    barred = """const Real = AudioContext; window.sounds = 0; let allowed = false;
        window.AudioContext = class extends Real {
            get state() { return allowed ? 'running' : 'suspended' }
            async resume() { allowed = true; this.dispatchEvent(new Event('statechange')) } };
        const start = AudioScheduledSourceNode.prototype.start;
        AudioScheduledSourceNode.prototype.start = function (at) { sounds++; start.call(this, at) }"""
    tv = watch(room, size=TV, first=barred)
    expect(tv.get_by_role("button", name="Tap for sound")).to_be_visible()
    check_look(tv)
    press(tv, "Tap for sound")
    expect(tv.get_by_role("button", name="Tap for sound")).to_have_count(0)

    phone = room.device(PHONE | MOVING)
    phone.add_init_script(PROBES)
    room.phone("Maja", page=phone)
    show(phone, "Dice")
    expect(phone.locator(".dice-layer")).to_have_count(0)
    assert tv.evaluate("sounds") == 0
    press(phone, "This device")
    phone.get_by_label("Dice on this screen").select_option("always")
    check_look(phone)
    press(phone, "Close")
    await_state(phone, "ready")
    states(phone)
    phone.get_by_label("Secret").check()
    press(phone, "d4")
    expect(phone.locator(".roll")).to_have_count(1)
    assert phases(states(phone)) == []
    phone.get_by_label("Secret").uncheck()
    press(phone, "d8")
    expect(phone.locator(".roll")).to_have_count(2)
    assert next(state["phase"] for state in states(phone) if len(state["totals"]) == 2) == "landed"
    assert tv.evaluate("sounds") > 0
