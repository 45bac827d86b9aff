a-book-s-whole-68be = A book’s whole text is searched. It is the GM’s alone until you let the players read it.
a-hub-holds-at-83dd = A hub holds at most { $most } books. Remove one first.
a-rule-condition-spell-ee21 = A rule, condition, spell or item
a-rule-spell-item-c507 = A rule, spell, item, monster or note
a-table-keeps-choices-1f9d = A table keeps choices for at most { $most } books.
actions-c873 = Actions
add-a-book-pdf-34a0 = Add a book (PDF or Markdown)
advantage-on-saves-against-4c87 = Advantage on saves against spells.
adventure-0cac = Adventure
any-f7b4 = any
area-9256 = Area
at-level-level-b89a = At level { $level }
back-on-a-short-3297 = Back on a short rest
base-dexterity-modifier-at-b51a = { $base } + Dexterity modifier, at most { $most }
base-dexterity-modifier-e2b2 = { $base } + Dexterity modifier
bonus-507e = Bonus
bonus-actions-d12e = Bonus actions
book-0c0f = Book
books-0596 = Books
by-hand-55b0 = By hand
cantrip-8f6e = Cantrip
casting-time-9d42 = Casting time
challenge-challenge-30f2 = challenge { $challenge }
challenge-xp-xp-e46f = { $challenge } ({ $xp } XP)
change-who-may-read-096d = Change who may read a book
choice-5fa4 = Choice
classes-4759 = Classes
comes-back-with-0dd6 = Comes back with
components-f62d = Components
condition-escape-dc-dc-e261 = { $condition } (escape DC { $dc })
contents-7321 = Contents
costs-count-9173 = costs { $count }
count-a-day-67bf = { $count } a day
count-a-rest-5cc7 = { $count } a rest
count-a-round-ad8e = { $count } a round
count-a-round-dac8 = { $count } a round.
count-count-page-pages-de75 =
    { $count } { $count ->
        [one] page
       *[other] pages
    }
count-count-result-results-c507 =
    { $count } { $count ->
        [one] result
       *[other] results
    }
count-count-section-sections-47b5 =
    { $count } { $count ->
        [one] section
       *[other] sections
    }
count-hit-points-a-e688 = { $count } hit points a turn.
dc-dc-ability-save-a435 = DC { $dc } { $ability } save
defence-deb8 = Defence
dice-at-level-level-46c4 = { $dice } at level { $level }
dice-your-modifier-592e = { $dice } + your modifier
disadvantage-3231 = disadvantage
duration-e296 = Duration
feat-3ef5 = Feat
feats-60a6 = Feats
feature-4cfa = Feature
gm-only-4e73 = GM only
half-damage-on-a-6f0a = half damage on a success
immune-1f60 = Immune
in-two-hands-026f = In two hands
in-your-books-8b68 = In your books
infravision-b4dd = Infravision
it-has-count-pages-6f2b = It has { $count } pages, and a book has at most { $most }.
it-has-format-version-6cbe = It has format { $version }. Upgrade Tablekeep to read it.
its-file-is-damaged-5bc2 = Its file is damaged. Remove it, and add the book again.
key-attribute-e761 = Key attribute
lair-actions-fdc8 = Lair actions
legendary-actions-a3b9 = Legendary actions
legendary-resistance-4f8a = Legendary Resistance
level-level-count-count-53e1 =
    Level { $level } ({ $count } { $count ->
        [one] slot
       *[other] slots
    })
magic-resistance-4ac9 = Magic Resistance
mastery-61cb = Mastery
melee-7ba1 = melee
missile-7877 = missile
mod-15a8 = Mod
name-must-be-at-a70d = name: must be at most { $most } printable characters.
name-took-over-most-de26 = { $name } took over { $most } minutes to read. Bring it in parts.
name-was-not-added-fb6f = { $name } was not added. { $cause }
needs-attunement-9831 = needs attunement
new-note-5b81 = New note
not-used-ef6d = Not used
note-552a = Note
nothing-was-found-for-c5fa = Nothing was found for “{ $typed }”.
only-for-0adb = Only for
only-the-hub-s-9c4a = Only the hub’s owner can add or remove a book.
outcomes-b2ac = Outcomes
passive-perception-number-312c = passive Perception { $number }
place-7cc9 = Place
planned-encounter-0121 = Planned encounter
players-too-a6ee = Players too
proficiencies-a123 = Proficiencies
properties-3217 = Properties
q-must-be-at-d29b = q: must be at most { $most } characters.
range-754d = Range
ranged-34a2 = ranged
reactions-fd10 = Reactions
reading-name-12e0 = Reading { $name }…
recap-3224 = Recap
recharge-faces-b79e = recharge { $faces }
regained-4d8f = Regained
regeneration-3ccb = Regeneration
remove-title-from-the-afd2 = Remove { $title } from the hub, and so from every table?
requires-4298 = Requires
rule-03f2 = Rule
save-the-note-e170 = Save the note
score-1855 = Score
senses-ca9a = Senses
size-ft-shape-5832 = { $size } ft { $shape }
spell-e289 = Spell
spells-a-day-dad1 = Spells a day
strength-needed-1920 = Strength needed
# of rows and columns
table-of-rows-and-ca9d = Table
temporary-hit-points-4d0c = Temporary hit points
text-in-markdown-only-5bdd = Text, in Markdown. Only the GM can find it.
that-book-would-leave-e8c0 = That book would leave the games too little room on the disk.
the-hub-has-no-4cdb = The hub has no such book.
the-hub-is-reading-e138 = The hub is reading { $name }. Wait for that first.
these-numbers-are-tablekeep-ee13 = These numbers are Tablekeep’s own, and not the book’s.
threat-59d1 = Threat
tier-tier-c807 = tier { $tier }
traits-a450 = Traits
turns-turns-2092 = { $turns } turns
turns-turns-and-more-37df = { $turns } turns, and { $more } more a level
two-handed-0366 = two-handed
vulnerable-89bd = Vulnerable
weight-lb-26ec = { $weight } lb
who-may-read-title-01ab = Who may read { $title } at this table
with-a-level-level-42fe = With a level { $level } slot
with-variable-damage-63b1 = With variable damage
