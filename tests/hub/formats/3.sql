-- A database of format 3, whose keys are "gm", "player" and "display". Never edit it.
BEGIN TRANSACTION;
CREATE TABLE account_seats (
    account TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    table_id TEXT NOT NULL REFERENCES tables (id),
    role TEXT NOT NULL,
    player TEXT,
    PRIMARY KEY (account, table_id, role),
    UNIQUE (table_id, player)
);
CREATE TABLE accounts (
    id TEXT PRIMARY KEY,
    email TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    password TEXT,
    hosts INTEGER NOT NULL,
    created REAL NOT NULL,
    reset TEXT,
    reset_at REAL
);
CREATE TABLE asks (
    table_id TEXT NOT NULL,
    at REAL NOT NULL,
    kind TEXT NOT NULL,
    model TEXT NOT NULL,
    outcome TEXT NOT NULL,
    prompt_tokens INTEGER NOT NULL,
    completion_tokens INTEGER NOT NULL,
    estimated INTEGER NOT NULL,
    seconds REAL NOT NULL
);
CREATE TABLE files (
    table_id TEXT NOT NULL REFERENCES tables (id),
    id TEXT NOT NULL,
    media_type TEXT NOT NULL,
    data BLOB NOT NULL,
    UNIQUE (table_id, id)
);
CREATE TABLE journal (
    table_id TEXT NOT NULL,
    entry INTEGER NOT NULL,
    at REAL NOT NULL,
    sender TEXT NOT NULL,
    intent_id TEXT,
    reply TEXT NOT NULL,
    outcome TEXT NOT NULL,
    ticks TEXT NOT NULL,
    UNIQUE (table_id, entry)
);
INSERT INTO "journal" VALUES('823f806ee265',1,1.7981924244936258793e+09,'display:display',NULL,'{"seq":1,"result":{"player":"maxjwuvp"}}','{"writes":{"players":{"maxjwuvp":{"name":"Maja","asks_for":null,"gone":false,"heir":null}}},"gm_lines":[{"text":"Maja sits down","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null}],"public_lines":[{"text":"Maja sits down","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null}],"rolls":[],"forget":[]}','{"gm":1,"display":1}');
INSERT INTO "journal" VALUES('823f806ee265',2,1.79819242449483847616e+09,'gm:6694f8f86b',NULL,'{"seq":2,"result":{"creature":"oda","creatures":["oda"]}}','{"writes":{"creatures":{"oda":{"id":"oda","name":"Oda","side":"hero","hp":30,"max_hp":30,"added":1,"temp_hp":0,"stress":0,"ac":17,"initiative":18,"tiebreak":0,"group":null,"conditions":{},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":null,"notes":"","player":"maxjwuvp","entry":null,"sheet":{"initiative_bonus":0,"rolls":[{"label":"Axe","expr":"d20+6"}]}}},"undo":{"2":{"entry":2,"label":"Add Oda","by":"6694f8f86b","by_name":"the GM","at":1798192424.4948385,"edits":[{"path":["creatures","oda"],"after":{"id":"oda","name":"Oda","side":"hero","hp":30,"max_hp":30,"added":1,"temp_hp":0,"stress":0,"ac":17,"initiative":18,"tiebreak":0,"group":null,"conditions":{},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":null,"notes":"","player":"maxjwuvp","entry":null,"sheet":{"initiative_bonus":0,"rolls":[{"label":"Axe","expr":"d20+6"}]}}}],"effects":[],"replayable":true,"told":{"about":"oda","text":" arrives"}}}},"gm_lines":[{"text":"Oda arrives","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null}],"public_lines":[{"text":"Oda arrives","about":"oda","entry":null,"twin":null,"undoes":null,"redoes":null}],"rolls":[],"forget":[]}','{"gm":1,"display":1}');
INSERT INTO "journal" VALUES('823f806ee265',3,1.79819242449615693093e+09,'gm:6694f8f86b',NULL,'{"seq":3,"result":{"creature":"f","creatures":["f"]}}','{"writes":{"creatures":{"f":{"id":"f","name":"Hag","side":"foe","hp":52,"max_hp":52,"added":2,"temp_hp":0,"stress":0,"ac":null,"initiative":9,"tiebreak":0,"group":null,"conditions":{},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":"Old woman","notes":"fears geese","player":null,"entry":null,"sheet":{"initiative_bonus":0,"rolls":[]}}},"undo":{"3":{"entry":3,"label":"Add Hag","by":"6694f8f86b","by_name":"the GM","at":1798192424.496157,"edits":[{"path":["creatures","f"],"after":{"id":"f","name":"Hag","side":"foe","hp":52,"max_hp":52,"added":2,"temp_hp":0,"stress":0,"ac":null,"initiative":9,"tiebreak":0,"group":null,"conditions":{},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":"Old woman","notes":"fears geese","player":null,"entry":null,"sheet":{"initiative_bonus":0,"rolls":[]}}}],"effects":[],"replayable":true,"told":{"about":"f","text":" arrives"}}}},"gm_lines":[{"text":"Hag arrives","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null}],"public_lines":[{"text":"Old woman arrives","about":"f","entry":null,"twin":null,"undoes":null,"redoes":null}],"rolls":[],"forget":[]}','{"gm":1,"display":1}');
INSERT INTO "journal" VALUES('823f806ee265',4,1.79819242449687480929e+09,'gm:6694f8f86b',NULL,'{"seq":4}','{"writes":{"fights":{"only":{"round":1,"slots":[{"id":"oda","creatures":["oda"]},{"id":"f","creatures":["f"]}],"active":"oda","interrupted":[]}},"undo":{"4":{"entry":4,"label":"Start the fight","by":"6694f8f86b","by_name":"the GM","at":1798192424.4968748,"edits":[{"path":["fights","only"],"after":{"round":1,"slots":[{"id":"oda","creatures":["oda"]},{"id":"f","creatures":["f"]}],"active":"oda","interrupted":[]}}],"effects":[],"replayable":true,"told":{"about":null,"text":"The fight begins"}}}},"gm_lines":[{"text":"The fight begins","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null}],"public_lines":[{"text":"The fight begins","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null}],"rolls":[],"forget":[]}','{"gm":1,"display":1}');
INSERT INTO "journal" VALUES('823f806ee265',5,1.7981924244977343083e+09,'gm:6694f8f86b',NULL,'{"seq":5,"result":{"whisper":"rwox"}}','{"writes":{"whispers":{"rwox":{"creature":"oda","text":"psst","at":1798192424.4977343,"read":false}},"undo":{"5":{"entry":5,"label":"Whisper to Oda","by":"6694f8f86b","by_name":"the GM","at":1798192424.4977343,"edits":[{"path":["whispers","rwox"],"after":{"creature":"oda","text":"psst","at":1798192424.4977343,"read":false}}],"effects":[],"replayable":true,"told":null}}},"gm_lines":[{"text":"Whispered to Oda: psst","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null}],"public_lines":[],"rolls":[],"forget":[]}','{"gm":1,"maxjwuvp":1}');
INSERT INTO "journal" VALUES('823f806ee265',6,1798192424.49842,'player:maxjwuvp',NULL,'{"seq":6,"result":{"total":5,"faces":[1]}}','{"writes":{"recent":{"oda":{"change":null,"roll":{"n":1,"label":"","expr":"d1+4","total":5},"press":null}}},"gm_lines":[],"public_lines":[],"rolls":[{"n":1,"expr":"d1+4","total":5,"dice":[{"sides":1,"face":1,"kept":true}],"physical":false,"by":"Oda","label":"","about":"oda","secret":true,"player":"maxjwuvp"}],"forget":[]}','{"gm":1,"maxjwuvp":1}');
INSERT INTO "journal" VALUES('823f806ee265',7,1.79819242449928879735e+09,'gm:6694f8f86b','"first"','{"seq":7}','{"writes":{"creatures":{"oda":{"id":"oda","name":"Oda","side":"hero","hp":25,"max_hp":30,"added":1,"temp_hp":0,"stress":0,"ac":17,"initiative":18,"tiebreak":0,"group":null,"conditions":{},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":null,"notes":"","player":"maxjwuvp","entry":null,"sheet":{"initiative_bonus":0,"rolls":[{"label":"Axe","expr":"d20+6"}]}}},"recent":{"oda":{"change":{"amount":-5,"source":"the GM"},"roll":{"n":1,"label":"","expr":"d1+4","total":5},"press":null}},"undo":{"7":{"entry":7,"label":"Oda -5","by":"6694f8f86b","by_name":"the GM","at":1798192424.4992888,"edits":[{"path":["creatures","oda","hp"],"before":30,"after":25}],"effects":[{"kind":"hit","creature":"oda","amount":5,"name":null,"critical":false}],"replayable":true,"told":{"about":"oda","text":": -5 from the GM"}}}},"gm_lines":[{"text":"Oda: -5 from the GM","about":null,"entry":7,"twin":null,"undoes":null,"redoes":null}],"public_lines":[{"text":"Oda: -5 from the GM","about":"oda","entry":null,"twin":null,"undoes":null,"redoes":null}],"rolls":[],"forget":[]}','{"gm":1,"display":1}');
INSERT INTO "journal" VALUES('823f806ee265',8,1.79819242450082039837e+09,'gm:6694f8f86b',NULL,'{"seq":8}','{"writes":{"creatures":{"oda":{"id":"oda","name":"Oda","side":"hero","hp":25,"max_hp":30,"added":1,"temp_hp":0,"stress":0,"ac":17,"initiative":18,"tiebreak":0,"group":null,"conditions":{"dazed":{"turns":2}},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":null,"notes":"","player":"maxjwuvp","entry":null,"sheet":{"initiative_bonus":0,"rolls":[{"label":"Axe","expr":"d20+6"}]}}},"undo":{"8":{"entry":8,"label":"Oda is dazed for 2 turns","by":"6694f8f86b","by_name":"the GM","at":1798192424.5008204,"edits":[{"path":["creatures","oda","conditions","dazed"],"after":{"turns":2}}],"effects":[{"kind":"condition.add","creature":"oda","amount":2,"name":"dazed","critical":false}],"replayable":true,"told":{"about":"oda","text":" is dazed for 2 turns"}}}},"gm_lines":[{"text":"Oda is dazed for 2 turns","about":null,"entry":8,"twin":null,"undoes":null,"redoes":null}],"public_lines":[{"text":"Oda is dazed for 2 turns","about":"oda","entry":null,"twin":null,"undoes":null,"redoes":null}],"rolls":[],"forget":[]}','{"gm":1,"display":1}');
INSERT INTO "journal" VALUES('823f806ee265',9,1.79819242450165629387e+09,'gm:6694f8f86b',NULL,'{"seq":9}','{"writes":{"creatures":{"oda":{"id":"oda","name":"Oda","side":"hero","hp":25,"max_hp":30,"added":1,"temp_hp":0,"stress":0,"ac":17,"initiative":18,"tiebreak":0,"group":null,"conditions":{"dazed":{"turns":1}},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":null,"notes":"","player":"maxjwuvp","entry":null,"sheet":{"initiative_bonus":0,"rolls":[{"label":"Axe","expr":"d20+6"}]}}},"fights":{"only":{"round":1,"slots":[{"id":"oda","creatures":["oda"]},{"id":"f","creatures":["f"]}],"active":"f","interrupted":[]}},"undo":{"9":{"entry":9,"label":"End Oda’s turn","by":"6694f8f86b","by_name":"the GM","at":1798192424.5016563,"edits":[{"path":["creatures","oda","conditions","dazed","turns"],"before":2,"after":1},{"path":["fights","only","active"],"before":"oda","after":"f"}],"effects":[{"kind":"turn_end","creature":"oda","amount":null,"name":null,"critical":false}],"replayable":true,"told":null}}},"gm_lines":[],"public_lines":[],"rolls":[],"forget":[]}','{"gm":1,"display":1}');
INSERT INTO "journal" VALUES('823f806ee265',10,1.79819242450259685517e+09,'gm:6694f8f86b',NULL,'{"seq":10,"result":{"total":7,"faces":[3,4]}}','{"writes":{},"gm_lines":[],"public_lines":[],"rolls":[{"n":2,"expr":"2d6","total":7,"dice":[{"sides":6,"face":3,"kept":true},{"sides":6,"face":4,"kept":true}],"physical":true,"by":"GM","label":"","about":null,"secret":false,"player":null}],"forget":[]}','{"gm":1,"display":1}');
INSERT INTO "journal" VALUES('823f806ee265',11,1.79819242450334811208e+09,'gm:6694f8f86b',NULL,'{"seq":11}','{"writes":{"creatures":{"f":{"id":"f","name":"Hag","side":"foe","hp":22,"max_hp":52,"added":2,"temp_hp":0,"stress":0,"ac":null,"initiative":9,"tiebreak":0,"group":null,"conditions":{},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":"Old woman","notes":"fears geese","player":null,"entry":null,"sheet":{"initiative_bonus":0,"rolls":[]}}},"undo":{"11":{"entry":11,"label":"Hag -30","by":"6694f8f86b","by_name":"the GM","at":1798192424.503348,"edits":[{"path":["creatures","f","hp"],"before":52,"after":22}],"effects":[{"kind":"hit","creature":"f","amount":30,"name":null,"critical":false}],"replayable":true,"told":{"about":"f","text":" is hit"}}}},"gm_lines":[{"text":"Hag: -30 from the GM","about":null,"entry":11,"twin":null,"undoes":null,"redoes":null}],"public_lines":[{"text":"Old woman is hit","about":"f","entry":null,"twin":null,"undoes":null,"redoes":null}],"rolls":[],"forget":[]}','{"gm":1,"display":1}');
INSERT INTO "journal" VALUES('823f806ee265',12,1.79819242450418305401e+09,'gm:6694f8f86b',NULL,'{"seq":12}','{"writes":{"creatures":{"f":{"id":"f","name":"Hag","side":"foe","hp":52,"max_hp":52,"added":2,"temp_hp":0,"stress":0,"ac":null,"initiative":9,"tiebreak":0,"group":null,"conditions":{},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":"Old woman","notes":"fears geese","player":null,"entry":null,"sheet":{"initiative_bonus":0,"rolls":[]}}},"undo":{"11":null},"redo":{"11":{"entry":11,"label":"Hag -30","by":"6694f8f86b","by_name":"the GM","at":1798192424.503348,"edits":[{"path":["creatures","f","hp"],"before":52,"after":22}],"effects":[{"kind":"hit","creature":"f","amount":30,"name":null,"critical":false}],"replayable":true,"told":{"about":"f","text":" is hit"}}}},"gm_lines":[{"text":"Taken back: Hag -30","about":null,"entry":null,"twin":null,"undoes":11,"redoes":null}],"public_lines":[{"text":"Taken back: Old woman is hit","about":"f","entry":null,"twin":null,"undoes":null,"redoes":null}],"rolls":[],"forget":[]}','{"gm":1,"display":1}');
CREATE TABLE keys (
    digest TEXT PRIMARY KEY,
    table_id TEXT NOT NULL REFERENCES tables (id),
    role TEXT NOT NULL,
    holder TEXT NOT NULL
, account TEXT REFERENCES accounts (id) ON DELETE CASCADE, sign_in TEXT REFERENCES sign_ins (digest) ON DELETE CASCADE, by_code INTEGER NOT NULL DEFAULT 0);
INSERT INTO "keys" VALUES('a474219e5e9503c84d59500bb1bda3d9ade81e52d9fa1c234278770892a6dd74','823f806ee265','gm','6694f8f86b',NULL,NULL,0);
INSERT INTO "keys" VALUES('dfbb889cf19bda82ed8deadf82de232979aa4ecc83238625c6453dc4c597b43a','823f806ee265','display','912e51fdc2',NULL,NULL,0);
INSERT INTO "keys" VALUES('cdb59355f3ba293977fc0945fb85f11822d412c45c7520c7121bd2234f6c1f48','823f806ee265','player','maxjwuvp',NULL,NULL,0);
CREATE TABLE revoked_token_keys (digest TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE sign_ins (
    digest TEXT PRIMARY KEY,
    account TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    seen REAL NOT NULL
);
CREATE TABLE snapshots (
    table_id TEXT PRIMARY KEY REFERENCES tables (id),
    game TEXT NOT NULL,
    seqs TEXT NOT NULL
);
INSERT INTO "snapshots" VALUES('823f806ee265','{"settings":{"only":{"name":"Friday","rulebook":"generic","code":"J4DJDP","player_faces":false}},"creatures":{"oda":{"id":"oda","name":"Oda","side":"hero","hp":25,"max_hp":30,"added":1,"temp_hp":0,"stress":0,"ac":17,"initiative":18,"tiebreak":0,"group":null,"conditions":{},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":null,"notes":"","player":"maxjwuvp","entry":null,"sheet":{"initiative_bonus":0,"rolls":[{"label":"Axe","expr":"d20+6"}]}},"f":{"id":"f","name":"Hag","side":"foe","hp":52,"max_hp":52,"added":2,"temp_hp":0,"stress":0,"ac":null,"initiative":9,"tiebreak":0,"group":null,"conditions":{},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":"Old woman","notes":"fears geese","player":null,"entry":null,"sheet":{"initiative_bonus":0,"rolls":[]}}},"fights":{"only":{"round":1,"slots":[{"id":"oda","creatures":["oda"]},{"id":"f","creatures":["f"]}],"active":"oda","interrupted":[]}},"whispers":{"rwox":{"creature":"oda","text":"psst","at":1798192424.4977343,"read":false}},"players":{"maxjwuvp":{"name":"Maja","asks_for":null,"gone":false,"heir":null}},"recent":{"oda":{"change":{"amount":-5,"source":"the GM"},"roll":{"n":1,"label":"","expr":"d1+4","total":5},"press":null}},"undo":{"2":{"entry":2,"label":"Add Oda","by":"6694f8f86b","by_name":"the GM","at":1798192424.4948385,"edits":[{"path":["creatures","oda"],"after":{"id":"oda","name":"Oda","side":"hero","hp":30,"max_hp":30,"added":1,"temp_hp":0,"stress":0,"ac":17,"initiative":18,"tiebreak":0,"group":null,"conditions":{},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":null,"notes":"","player":"maxjwuvp","entry":null,"sheet":{"initiative_bonus":0,"rolls":[{"label":"Axe","expr":"d20+6"}]}}}],"effects":[],"replayable":true,"told":{"about":"oda","text":" arrives"}},"3":{"entry":3,"label":"Add Hag","by":"6694f8f86b","by_name":"the GM","at":1798192424.496157,"edits":[{"path":["creatures","f"],"after":{"id":"f","name":"Hag","side":"foe","hp":52,"max_hp":52,"added":2,"temp_hp":0,"stress":0,"ac":null,"initiative":9,"tiebreak":0,"group":null,"conditions":{},"delayed":false,"ready":null,"hidden":false,"away":false,"alias":"Old woman","notes":"fears geese","player":null,"entry":null,"sheet":{"initiative_bonus":0,"rolls":[]}}}],"effects":[],"replayable":true,"told":{"about":"f","text":" arrives"}},"4":{"entry":4,"label":"Start the fight","by":"6694f8f86b","by_name":"the GM","at":1798192424.4968748,"edits":[{"path":["fights","only"],"after":{"round":1,"slots":[{"id":"oda","creatures":["oda"]},{"id":"f","creatures":["f"]}],"active":"oda","interrupted":[]}}],"effects":[],"replayable":true,"told":{"about":null,"text":"The fight begins"}},"5":{"entry":5,"label":"Whisper to Oda","by":"6694f8f86b","by_name":"the GM","at":1798192424.4977343,"edits":[{"path":["whispers","rwox"],"after":{"creature":"oda","text":"psst","at":1798192424.4977343,"read":false}}],"effects":[],"replayable":true,"told":null},"7":{"entry":7,"label":"Oda -5","by":"6694f8f86b","by_name":"the GM","at":1798192424.4992888,"edits":[{"path":["creatures","oda","hp"],"before":30,"after":25}],"effects":[{"kind":"hit","creature":"oda","amount":5,"name":null,"critical":false}],"replayable":true,"told":{"about":"oda","text":": -5 from the GM"}}},"redo":{},"gm_log":[{"text":"Maja sits down","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null},{"text":"Oda arrives","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null},{"text":"Hag arrives","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null},{"text":"The fight begins","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null},{"text":"Whispered to Oda: psst","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null},{"text":"Oda: -5 from the GM","about":null,"entry":7,"twin":null,"undoes":null,"redoes":null}],"public_log":[{"text":"Maja sits down","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null},{"text":"Oda arrives","about":"oda","entry":null,"twin":null,"undoes":null,"redoes":null},{"text":"Old woman arrives","about":"f","entry":null,"twin":null,"undoes":null,"redoes":null},{"text":"The fight begins","about":null,"entry":null,"twin":null,"undoes":null,"redoes":null},{"text":"Oda: -5 from the GM","about":"oda","entry":null,"twin":null,"undoes":null,"redoes":null}],"gm_rolls":[{"n":1,"expr":"d1+4","total":5,"dice":[{"sides":1,"face":1,"kept":true}],"physical":false,"by":"Oda","label":"","about":"oda","secret":true,"player":"maxjwuvp"}],"public_rolls":[],"secret_rolls":{"maxjwuvp":[{"n":1,"expr":"d1+4","total":5,"dice":[{"sides":1,"face":1,"kept":true}],"physical":false,"by":"Oda","label":"","about":"oda","secret":true,"player":"maxjwuvp"}]},"entry":7}','{"gm":7,"display":5,"maxjwuvp":2}');
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    created REAL NOT NULL
);
INSERT INTO "tables" VALUES('823f806ee265','J4DJDP',1.79819242449217796329e+09);
CREATE TABLE token_homes (
    table_id TEXT NOT NULL,
    token TEXT NOT NULL,
    creature TEXT NOT NULL,
    PRIMARY KEY (table_id, token)
) WITHOUT ROWID;
INSERT INTO "token_homes" VALUES('823f806ee265','0000aaaa','oda');
CREATE TABLE token_seats (
    token TEXT NOT NULL,
    seat INTEGER NOT NULL,
    table_id TEXT NOT NULL,
    PRIMARY KEY (token, seat)
) WITHOUT ROWID;
INSERT INTO "token_seats" VALUES('0000aaaa',18060685,'823f806ee265');
CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    simulated INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    table_id TEXT,
    creature TEXT,
    holder TEXT
);
INSERT INTO "tokens" VALUES('0000aaaa','abababababababababababababababababababababababababababababababab','Token 1',0,18060685,'823f806ee265','oda',NULL);
CREATE UNIQUE INDEX replies ON journal (table_id, sender, intent_id) WHERE intent_id IS NOT NULL;
CREATE INDEX keys_of_accounts ON keys (account) WHERE account IS NOT NULL;
CREATE INDEX keys_of_sign_ins ON keys (sign_in) WHERE sign_in IS NOT NULL;
CREATE INDEX asks_by_time ON asks (at);
CREATE TABLE vacated_seats (
    token TEXT PRIMARY KEY REFERENCES tokens (id) ON DELETE CASCADE,
    table_id TEXT NOT NULL,
    creature TEXT NOT NULL,
    added INTEGER NOT NULL,
    name TEXT NOT NULL
) WITHOUT ROWID;
COMMIT;
PRAGMA user_version = 3;
