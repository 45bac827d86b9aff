// What the editor asks about each part of a rulebook. fields.js draws these; docs/rulebooks.md explains them.
import { t } from "../../../lib/words.js";
import { amounts, check, code, list, long, number, pick, picks, text, words } from "./describing.js";

/** @import { Doc } from "./changes.js" */
/** @import { Field, List } from "./describing.js" */

const rare = true;

/** @type {(kinds: string[], wanted?: (entry: Doc) => unknown) => (doc: Doc) => string[][]} */
const parts = (kinds, wanted = () => true) => (doc) => kinds.flatMap((kind) => doc[kind] ?? []).filter(wanted).map(({ id, label, name }) => [id ?? name, label ?? name]);
/** @type {(among: (doc: Doc) => string[][]) => (doc: Doc) => string[][]} */
const orNone = (among) => (doc) => [["", t("None")], ...among(doc)];
const fixed = (/** @type {Record<string, string>} */ labels) => () => Object.entries(labels);
const hitPoints = (/** @type {Doc} */ doc) => doc.hit_points?.label ?? t("Hit points");

const name = () => text("label", t("Name"));
const about = () => [text("text", t("A line of help"), { rare }), code("id", t("Its name in formulas"), { rare })];
const card = () => check("card", t("Show it on the hero’s card and the TV"));
const onlyIf = (more = {}) => code("when", t("Only if"), { hint: t("always"), ...more });
const spends = (/** @type {string} */ key) => amounts(key, t("It costs"), { among: parts(["tracks"]) });

/** @returns {List} */
const rules = () => ({
  add: t("Add a rule"),
  fresh: (doc) => ({ selector: [doc.numbers?.[0]?.id ?? "rolls"], value: "1" }),
  told: ({ selector, mode = "add", value }) => [[selector].flat().join(", "), mode, value],
  fields: () => [
    picks("selector", t("It changes"), {
      among: (doc) => [
        ...parts(["numbers", "tracks", "slots"])(doc),
        ...[["max_hp", hitPoints(doc)], ["healing", t("Healing")], ["initiative", t("Initiative")], ["rolls", t("Every roll")]],
        ...parts(["rolls"])(doc).map(([id, label]) => [`rolls.${id}`, t("Roll {label}", { label })]),
      ],
    }),
    pick("mode", t("How"), {
      usual: "add",
      among: fixed({ add: t("Adds"), multiply: t("Multiplies"), set: t("Sets it"), floor: t("At least"), cap: t("At most"), dice: t("Adds dice"), advantage: t("Advantage"), disadvantage: t("Disadvantage") }),
    }),
    code("value", t("By##an amount"), { when: ({ mode = "", value }) => value !== undefined || !mode.endsWith("advantage") }),
    onlyIf(),
  ],
});

const changeable = (/** @type {Doc} */ doc) => [
  ...parts(["tracks", "numbers"], ({ formula, wears }) => !formula || wears)(doc),
  ...parts(["numbers"], ({ formula, wears }) => !formula && wears)(doc).map(([id, label]) => [`max.${id}`, t("Maximum {label}", { label })]),
  ["max_hp", t("Maximum {label}", { label: hitPoints(doc) })],
];
/** What each kind of effect is done to. @type {Record<string, (doc: Doc) => string[][]>} */
const SUBJECTS = {
  add: changeable,
  set: changeable,
  raise: changeable,
  restore: (doc) => [["hp", hitPoints(doc)], ...parts(["tracks"])(doc), ...parts(["numbers"], ({ wears }) => wears)(doc)],
  condition: parts(["conditions"]),
  end: parts(["conditions"]),
  give: parts(["items", "slots"]),
  take: parts(["items", "slots"]),
  roll: (doc) => [...parts(["rolls"])(doc), ...parts(["numbers"], ({ roll }) => roll)(doc)],
};
/** @returns {Record<string, string>} */
const doings = () => ({
  damage: t("Do damage"), heal: t("Heal"), add: t("Add to"), set: t("Set"), raise: t("Raise to at least"), restore: t("Restore"), condition: t("Give a condition"),
  end: t("End a condition"), give: t("Give an item"), take: t("Take an item"), roll: t("Make a roll"), time: t("Pass minutes"), say: t("Write in the log"),
});

/** @returns {List} */
const effects = () => ({
  add: t("Add an effect"),
  fresh: () => ({ do: "damage", value: "1d6" }),
  told: (effect) => [doings()[effect.do], effect.name, effect.value],
  fields: () => [
    pick("do", t("It does"), { among: fixed(doings()) }),
    pick("name", t("Which"), { when: (effect) => effect.do in SUBJECTS, among: (doc, effect) => [["", ""], ...SUBJECTS[effect.do](doc)] }),
    code("value", t("How much"), { when: (effect) => !["restore", "condition", "end"].includes(effect.do), hint: "1d6+{total}" }),
    code("duration.rounds", t("For how many turns?"), { when: (effect) => effect.do === "condition" }),
    text("text", t("Text"), { when: (effect) => ["say", "give"].includes(effect.do) }),
    onlyIf({ rare }),
    pick("to", t("It reaches"), { rare, usual: "target", among: fixed({ target: t("The target"), user: t("Whoever does it") }) }),
    pick("on", t("After a save"), { rare, usual: "lands", among: fixed({ lands: t("If the save fails"), success: t("If the save succeeds"), always: t("Either way") }) }),
    check("half", t("A successful save takes half"), { rare }),
  ],
});

/** @type {(id: string, label: string, when?: string, moment?: string) => Doc} */
const outcome = (id, label, when, moment) => ({ id, label, when, moment });

/** The usual ways to roll. `start` is what a number that is rolled so starts at, if not 0. @returns {{ title: string, roll: Doc, start?: number }[]} */
export function rollPresets() {
  const [success, partial, failure] = [t("success"), t("partial success"), t("failure")];
  const ladder = (/** @type {string} */ full, /** @type {string} */ part) => [outcome("success", success, full), outcome("partial", partial, part), outcome("failure", failure)];
  const critical = outcome("critical", t("critical##a roll"), "tops >= 2 and pool > 0", "critical");
  return [
    { title: t("d20, at or under the number"), roll: { label: t("Save##a saving throw"), kind: "under", dice: "1d20" }, start: 10 },
    { title: t("d20 plus the number, against a difficulty"), roll: { label: t("Check##a roll"), kind: "over", dice: "1d20", difficulty: 12 } },
    { title: t("2d6 plus the number: 10 or more, 7 to 9, 6 or less"), roll: { label: t("Move##a roll"), kind: "over", dice: "2d6", outcomes: ladder("total >= 10", "total >= 7") } },
    { title: t("A pool of d6, and the highest counts"), roll: { label: t("Action"), kind: "pool", dice: "d6", zero: "2d6kl", outcomes: [critical, ...ladder("total == 6", "total >= 4")] } },
    { title: t("A pool of d6, and each 6 is a success"), roll: { label: t("Pool"), kind: "pool", dice: "d6", counts: 6, difficulty: 1 }, start: 2 },
    { title: t("d100, at or under the number"), roll: { label: t("Test##a roll"), kind: "under", dice: "1d100" }, start: 50 },
    { title: t("A weapon’s damage, done to a target"), roll: { label: t("Damage"), kind: "plain", dice: "{weapon if weapon else 'd4'}", aimed: true, effects: [{ do: "damage", value: "{total}" }] } },
  ];
}

const pool = (/** @type {Doc} */ { kind }) => kind === "pool";

/** @returns {List} */
const rolls = () => ({
  add: "",
  told: ({ dice, kind }) => [String(dice).replace(/\{.*\}/, "…"), { under: t("Roll under"), over: t("Roll over"), pool: t("Pool"), plain: "" }[/** @type {string} */ (kind)]],
  fields: () => [
    name(),
    pick("kind", t("How"), { among: fixed({ under: t("Roll under"), over: t("Roll over"), pool: t("Pool"), plain: t("Just dice") }) }),
    code("dice", t("Dice")),
    number("difficulty", t("Difficulty"), { when: ({ kind, difficulty }) => kind !== "under" || difficulty !== undefined }),
    number("counts", t("A die succeeds from"), { when: (roll) => pool(roll) || roll.counts, hint: t("the highest counts") }),
    code("zero", t("With no dice, roll"), { when: (roll) => pool(roll) || roll.zero }),
    list("outcomes", t("Outcomes: the first that fits"), {
      add: t("New outcomes"),
      named: "label",
      told: ({ when }) => [when ?? t("otherwise")],
      fields: () => [
        name(),
        onlyIf({ hint: "total >= 10" }),
        list("effects", t("Effects"), effects()),
        pick("moment", t("On the TV"), { rare, among: fixed({ "": t("Nothing"), critical: t("A triumph"), fumble: t("A disaster") }) }),
        ...about(),
      ],
    }),
    list("options", t("Options before the roll"), {
      add: t("New options"),
      named: "label",
      told: ({ choices }) => choices ?? [],
      fields: () => [name(), words("choices", t("Choices"), { hint: t("none: it is on or off") }), spends("spends"), list("rules", t("Rules"), rules()), text("default", t("The usual choice"), { rare }), onlyIf({ rare }), ...about()],
    }, { rare }),
    list("effects", t("Effects"), effects(), { rare }),
    check("aimed", t("Its effects reach targets, and not the roller"), { rare }),
    code("rating", t("Its rating"), { rare, hint: t("the number that is rolled") }),
    pick("by", t("Who makes it"), { rare, usual: "holder", among: fixed({ holder: t("A creature"), gm: t("The GM"), rules: t("Only other rules") }) }),
    ...about(),
  ],
});

/** The four that most games need, then the rest. @returns {{ title: string, text: string, fields: Field[], first?: boolean }[]} */
export const sections = () => [
  {
    first: true,
    title: t("Numbers"),
    text: t("Abilities and skills. Tapping one on a sheet rolls it."),
    fields: [
      list("numbers", "", {
        add: t("New numbers"),
        example: t("Might, Wits, Charm"),
        named: "label",
        fresh(doc, earlier) {
          const roll = doc.rolls?.find((/** @type {Doc} */ { aimed }) => !aimed);
          const like = earlier.filter((number) => number.roll && !number.formula).pop();
          const start = rollPresets().find(({ roll: { kind, dice, counts } }) => kind === roll?.kind && dice === roll.dice && counts === roll.counts)?.start;
          return { roll: like?.roll ?? roll?.id, default: like ? like.default : start, card: earlier.length < 4 || undefined };
        },
        told: ({ formula, roll }, doc) => [formula, parts(["rolls"], ({ id }) => id === roll)(doc)[0]?.[1]],
        fields: () => [
          name(),
          number("default", t("Starts at"), { usual: 0, when: ({ formula }) => !formula }),
          pick("roll", t("Rolled as"), { among: orNone(parts(["rolls"])) }),
          code("formula", t("Or worked out as"), { hint: "10 + wits" }),
          card(),
          check("wears", t("It can be lowered and restored"), { rare }),
          number("least", t("At least"), { rare }),
          number("most", t("At most"), { rare }),
          ...about(),
        ],
      }),
    ],
  },
  { first: true, title: t("Rolls"), text: t("How the dice decide."), fields: [list("rolls", "", rolls())] },
  {
    first: true,
    title: t("Tracks"),
    text: t("Boxes to mark, or a pool to spend. A number after the name is its size."),
    fields: [
      list("tracks", "", {
        add: t("New tracks"),
        example: t("Stress 6, Luck 3"),
        named: "label",
        fresh: () => ({ size: "6", card: true }),
        told: ({ size }) => [size],
        fields: () => [name(), code("size", t("Size")), pick("starts", t("It starts"), { usual: "empty", among: fixed({ empty: t("Empty, and is marked"), full: t("Full, and is spent") }) }), card(), ...about()],
      }),
    ],
  },
  {
    first: true,
    title: t("Slots##for things"),
    text: t("Lists of gear, spells or wounds. A number after the name is its size."),
    fields: [
      list("slots", "", {
        add: t("New slots"),
        example: t("Pack 10, Spells"),
        named: "label",
        fresh: (doc) => ({ size: undefined, roll: doc.rolls?.find((/** @type {Doc} */ { aimed }) => aimed)?.id }),
        told: ({ size }) => [size],
        fields: () => [name(), code("size", t("Size"), { hint: t("no limit") }), pick("roll", t("Items’ dice are rolled as"), { among: orNone(parts(["rolls"])) }), card(), ...about()],
      }),
    ],
  },
  {
    title: t("Wounds"),
    text: t("What a hit does."),
    fields: [
      pick("wounds.way", t("A hit takes"), { usual: "hit_points", among: fixed({ hit_points: t("Hit points"), overflow: t("Hit points, then a number"), levels: t("A slot of harm, by its level") }) }),
      pick("wounds.into", t("Then it lowers"), { when: ({ wounds }) => wounds?.way === "overflow", among: orNone(parts(["numbers"], ({ wears }) => wears)) }),
      picks("wounds.levels", t("Levels, picked from the lightest up"), { when: ({ wounds }) => wounds?.way === "levels", among: parts(["slots"]) }),
      pick("wounds.armour", t("Armour"), { among: orNone(parts(["numbers"])) }),
      check("wounds.soaks", t("Armour is taken off every hit"), { usual: true, when: ({ wounds }) => wounds?.armour }),
      text("hit_points.label", t("Hit points are called"), { hint: t("Hit points") }),
      number("hit_points.default", t("Starts at"), { usual: 6 }),
      code("hit_points.formula", t("Or worked out as"), { hint: "8 + might" }),
    ],
  },
  {
    title: t("Turns and clocks"),
    text: t("Who acts when."),
    fields: [
      pick("turns.order", t("Turns go"), { usual: "number", among: fixed({ number: t("By initiative"), sides: t("By sides"), spotlight: t("Where the GM points"), none: t("All at once") }) }),
      code("turns.dice", t("Initiative"), { when: ({ turns }) => ["number", "sides"].includes(turns?.order ?? "number"), hint: "1d20+{wits}" }),
      pick("turns.save", t("To act in round 1, a hero rolls"), { when: ({ turns }) => turns?.order === "sides", among: orNone(parts(["numbers"], ({ roll }) => roll)) }),
      words("clocks", t("Sizes of progress clocks"), { hint: "4, 6, 8" }),
    ],
  },
  {
    title: t("Conditions"),
    text: t("States that change numbers and rolls."),
    fields: [
      list("conditions", "", {
        add: t("New conditions"),
        example: t("dazed, poisoned"),
        named: "name",
        told: ({ text }) => [text],
        fields: () => [
          text("name", t("Name")),
          text("text", t("A line of help")),
          list("rules", t("Rules"), rules()),
          pick("status", t("Its bearer is"), { among: fixed({ "": t("Still up"), down: t("Down"), dying: t("Dying"), stable: t("Stable"), dead: t("Dead") }) }),
        ],
      }),
    ],
  },
  {
    title: t("Items"),
    text: t("Things to pick from a list. Players can always make up others."),
    fields: [
      list("items", "", {
        add: t("New items"),
        example: t("Sword, Shield, Rope"),
        named: "label",
        fresh: (doc, earlier) => ({ slots: earlier[earlier.length - 1]?.slots ?? doc.slots?.[0]?.id }),
        told: ({ dice }) => [dice],
        fields: () => [name(), pick("slots", t("Kept in"), { among: orNone(parts(["slots"])) }), number("size", t("Slots##for things"), { usual: 1 }), code("dice", t("Dice")), number("uses", t("Uses")), list("rules", t("Rules"), rules()), ...about()],
      }),
    ],
  },
  {
    title: t("Activities"),
    text: t("Rests, spells, and what happens by itself."),
    fields: [
      list("activities", "", {
        add: t("New activities"),
        example: t("Rest, Pray"),
        named: "label",
        told: ({ effects = [] }) => [...new Set(effects.map((/** @type {Doc} */ effect) => doings()[effect.do]))],
        fields: () => [
          name(),
          pick("trigger", t("It happens"), {
            usual: "use",
            among: fixed({
              use: t("When it is used"), created: t("When a hero is made"), becomes: t("When its test becomes true"), wounded: t("After any wound"), emptied: t("At exactly 0 hit points"),
              overflow: t("After a hit past 0"), turn_start: t("As a turn starts"), turn_end: t("As a turn ends"), fight_end: t("As a fight ends"),
            }),
          }),
          onlyIf(),
          spends("cost.spends"),
          list("effects", t("Effects"), effects()),
          pick("targets.who", t("Targets"), { rare, usual: "self", among: fixed({ self: t("Whoever does it"), friend: t("Friends"), foe: t("Foes") }) }),
          code("targets.count", t("How many"), { rare, hint: "1", when: ({ targets }) => targets?.who }),
          pick("save.ability", t("Each target saves with"), { rare, among: orNone(parts(["numbers"], ({ roll }) => roll)) }),
          words("options", t("Choices"), { rare }),
          text("by_hand", t("Left for the table to apply"), { rare }),
          ...about(),
        ],
      }),
      list("rules", t("Rules that hold for everyone"), rules()),
    ],
  },
  {
    title: t("Notes"),
    text: t("Lines of text on a sheet."),
    fields: [list("notes", "", { add: t("New notes"), example: t("Background, Goal"), named: "label", told: ({ choices }) => choices ?? [], fields: () => [name(), words("choices", t("Choices")), text("default", t("The usual choice")), ...about()] })],
  },
  {
    title: t("Sheet and builder"),
    text: t("Left alone, both lay themselves out."),
    fields: [
      list("sheet", t("The sheet’s headings"), {
        add: t("New headings"),
        named: "title",
        fresh: () => ({ parts: [] }),
        fields: () => [text("title", t("Name")), picks("parts", t("It shows, in the order picked"), { among: parts(["numbers", "tracks", "slots", "notes", "rolls", "activities"], ({ trigger = "use", by = "holder" }) => trigger === "use" && by === "holder") })],
      }),
      list("builder", t("The builder’s steps"), {
        add: t("New steps"),
        named: "title",
        told: ({ dice, points }) => [dice, points],
        fields: () => [
          text("title", t("Name")),
          text("text", t("A line of help")),
          picks("asks", t("It asks for"), { among: (doc) => [...parts(["numbers", "notes"], ({ formula }) => !formula)(doc), ["max_hp", hitPoints(doc)]] }),
          code("dice", t("Rolled for each"), { hint: "3d6" }),
          number("points", t("Points to share out")),
          number("most", t("At most")),
        ],
      }),
    ],
  },
  {
    title: t("Loot"),
    text: t("Left alone, the hub goes by the names of numbers and the sizes of slots."),
    fields: [
      picks("loot.coins", t("Coins, picked from the largest down"), { among: parts(["numbers", "tracks"], ({ formula, wears }) => !formula && !wears) }),
      picks("loot.slots", t("Slots that hold gear"), { among: parts(["slots"]) }),
      picks("loot.bound", t("Items that cannot be given away"), { among: parts(["items"]) }),
    ],
  },
  {
    title: t("Light and time"),
    text: t("Left alone, there are torches, lanterns and candles."),
    fields: [
      list("lights", "", {
        add: t("New lights"),
        named: "name",
        fresh: () => ({ radius: 30, minutes: 60 }),
        fields: () => [text("name", t("Name")), number("radius", t("Radius")), number("minutes", t("Minutes")), check("real", t("They are real minutes, and not the game’s"))],
      }),
      pick("unit", t("Distances are in"), { usual: "ft", among: fixed({ ft: t("Feet"), m: t("Metres") }) }),
      number("round_seconds", t("Seconds in a round"), { usual: 6 }),
    ],
  },
  { title: t("Credit"), text: t("Whose rules these are."), fields: [long("credit", t("What the licence asks you to say")), code("id", t("The file’s name"))] },
];
