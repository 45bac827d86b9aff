// What the guide says. A control is named through CONTROLS, so it reads as it does on its own page in every language.
import { N } from "../lib/words.js";

export const CONTROLS = {
  account: N("Use an account"),
  add: N("Add"),
  advice: N("Advice"),
  approve: N("Approve"),
  awake: N("Keep the screen awake"),
  chat: N("Chat"),
  claim: N("Own this hub? Claim it"),
  copy: N("Copy a sheet"),
  create: N("Create"),
  device: N("This device"),
  dice: N("Dice"),
  end: N("End my turn"),
  fog: N("Fog"),
  give: N("Give seat"),
  heal: N("Heal"),
  hidden: N("Hidden"),
  hit: N("Hit"),
  hub: N("This hub"),
  import: N("Import characters"),
  install: N("Install Tablekeep"),
  loot: N("Loot"),
  map: N("Map"),
  more: N("More"),
  next: N("Next turn"),
  paste: N("Paste a stat block"),
  plan: N("Plan"),
  secret: N("Secret"),
  session: N("Session"),
  sheet: N("Sheet"),
  simulated: N("Open simulated tokens"),
  start: N("Start fight"),
  table: N("Table"),
  takeBack: N("Take back"),
  tv: N("TV"),
  undo: N("Undo"),
};

/** @typedef {{ file: string, width: number, height: number, shows: string }} Picture */
/** @typedef {{ title: string, steps: string[], ordered?: boolean, picture?: Picture }} Part */

const PHONE = { width: 480, height: 987 };
const TV = { width: 800, height: 450 };

/** @type {{ id: string, title: string, parts: Part[] }[]} */
export const CHAPTERS = [
  {
    id: "players",
    title: N("For players"),
    parts: [
      {
        title: N("Sit down and play"),
        ordered: true,
        picture: { ...PHONE, file: "player", shows: N("A player’s phone on their turn, with hit points and saved rolls") },
        steps: [
          N("Get on the same Wi-Fi as the hub, the computer that runs Tablekeep, and scan the QR code on the TV."),
          N("Type your name, then take a hero or make one. You need no account."),
          N("Your phone says when it is your turn. Tap {end} when you are done."),
          N("Mark your own wounds with {hit} and {heal}."),
          N("Roll under {dice}, or tap a skill under {sheet} if your rulebook has one. Only you and the GM see a roll marked {secret}."),
          N("Under {map}, drag your token to propose a move. Talk under {chat}."),
        ],
      },
      {
        title: N("With a seat token"),
        picture: { width: 600, height: 319, file: "token-hit", shows: N("A simulated token that has just taken a hit of 14") },
        steps: [
          N("▼ is a hit and ▲ is healing. A tap counts 1 and a hold 5. They add up, and are sent when you stop."),
          N("Both buttons together bring the next screen. The bottom line always says what the buttons do."),
        ],
      },
      {
        title: N("If something goes wrong"),
        steps: [
          N("A page that loses the hub says so and reconnects by itself. Nothing that the hub has answered is lost."),
          N("On a new phone, join under the same name. The GM taps {give}, and your hero is yours again."),
        ],
      },
    ],
  },
  {
    id: "gm",
    title: N("For the GM"),
    parts: [
      {
        title: N("Lay the table"),
        ordered: true,
        picture: { ...TV, file: "lobby", shows: N("The TV before a fight, with the heroes and the QR code for joining") },
        steps: [
          N("Open the owner’s link that the hub printed. On a Raspberry Pi, tap {claim} on the start page."),
          N("Name a table, choose its rulebook and tap {create}: generic, fifth edition, B/X or Dragonbane."),
          N("Open {tvAddress} on the TV. Scan its QR code, or type its code under {tv}. Players can now join."),
        ],
      },
      {
        title: N("Bring the game that you have"),
        steps: [
          N("At a fifth-edition table, {add} has {import}. Pick the whole party’s files at once: D&D Beyond’s JSON, Foundry actors or filled-in PDF sheets."),
          N("For a character on paper, tap {copy} and type its final numbers. Players can do either on their own phones, and you tap {approve}."),
          N("{paste} takes one monster or a whole bestiary, copied from a PDF or a web page. Once saved, they are found by name under {add}."),
          N("The magnifying glass looks up rules, spells, items and monsters. Treasure and experience are under {loot}."),
        ],
      },
      {
        title: N("Run a fight"),
        ordered: true,
        picture: { ...PHONE, file: "console", shows: N("The GM’s console, with a row for each creature in the fight") },
        steps: [
          N("Bring in foes under {add}. Tick {hidden}, or give a false name, to keep one secret. Players never see a foe’s hit points."),
          N("Tap {start}, and then {next} as you go."),
          N("To deal damage, tap − on a row, type the number and tap {hit}."),
          N("Tap a creature’s name to whisper, add a condition or correct a number."),
          N("{undo} names what it will take back. {takeBack}, in the log, removes an older hit and keeps what came after."),
        ],
      },
      {
        title: N("Around the fight"),
        picture: { ...TV, file: "map-proposed", shows: N("A map on the TV, partly under fog, with a proposed move") },
        steps: [
          N("{map}: draw one or bring a picture. What lies under {fog} never reaches the players’ screens."),
          N("{tv}: show a handout, set a turn timer or blank the screen."),
          N("{plan}, {session} and {advice}: encounters, the evening’s clock and log, and ideas when you are stuck."),
          N("{table}: players and seat tokens. {simulated} lets you try them before you build one."),
          N("Tabs that do not fit are under {more}. On a laptop, press ? for the keys."),
          N("Everything is stored as it happens, so stop whenever you like. The owner downloads backups under {hub}."),
        ],
      },
    ],
  },
  {
    id: "app",
    title: N("As an app"),
    parts: [
      {
        title: N("Install, offline and an awake screen"),
        steps: [
          N("On an https address, {device} has {install} and {awake}, and the pages open while the hub is away and wait for it. On an iPhone, install with “Add to Home Screen”."),
          N("On a plain http address, browsers withhold those three. Everything else works, and you can lengthen the screen’s timeout in the phone’s own settings."),
        ],
      },
      {
        title: N("Three ways to get them"),
        steps: [
          N("In Chrome, on one device: open {flag}, enter {address}, enable it and restart Chrome."),
          N("For everyone, if the hub has internet: install Tailscale on it, start the hub with {proxy} and run {funnel}. Anyone can reach the https address that it prints, so claim the hub first."),
          N("For everyone, with no internet: run the hub from {container}, and have each phone trust its certificate. Seat tokens can then only be simulated."),
        ],
      },
      {
        title: N("When the address changes"),
        steps: [N("A browser remembers your seat for one address. Join again under the same name, or tap {account} to keep your tables on every device.")],
      },
    ],
  },
];
