-- A journal as format 2 wrote it. Never regenerate this: every later version must open it.
PRAGMA application_id = 1413631059;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE checksums (sequence INTEGER PRIMARY KEY, crc INTEGER NOT NULL);
INSERT INTO "checksums" VALUES(1,1254710173);
INSERT INTO "checksums" VALUES(2,3319295327);
INSERT INTO "checksums" VALUES(3,3142688445);
INSERT INTO "checksums" VALUES(4,3659174322);
INSERT INTO "checksums" VALUES(5,3565383159);
INSERT INTO "checksums" VALUES(6,1539226165);
INSERT INTO "checksums" VALUES(7,503007038);
INSERT INTO "checksums" VALUES(8,3338385825);
INSERT INTO "checksums" VALUES(9,1394436388);
INSERT INTO "checksums" VALUES(10,45219112);
INSERT INTO "checksums" VALUES(11,675559376);
INSERT INTO "checksums" VALUES(12,1647317781);
INSERT INTO "checksums" VALUES(13,2042788009);
INSERT INTO "checksums" VALUES(14,793159372);
INSERT INTO "checksums" VALUES(15,2452380216);
INSERT INTO "checksums" VALUES(16,2639783273);
INSERT INTO "checksums" VALUES(17,2462280438);
INSERT INTO "checksums" VALUES(18,3733553579);
INSERT INTO "checksums" VALUES(19,4021668570);
INSERT INTO "checksums" VALUES(20,2763998550);
INSERT INTO "checksums" VALUES(21,2036022994);
INSERT INTO "checksums" VALUES(22,1216229277);
INSERT INTO "checksums" VALUES(23,2866864433);
CREATE TABLE events (
    sequence INTEGER PRIMARY KEY,
    hand INTEGER NOT NULL,
    source TEXT NOT NULL,
    t REAL NOT NULL,
    wall_time TEXT NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1,'table',0.0,'2026-12-25T14:34:56.262+00:00','{"t":0.0,"type":"started","settings":{"format":1,"name":"Table","game":"mixed","betting":"limit","house":"tda","rotation":["razz","no-limit holdem"],"hands_per_game":1,"seats":3,"rotating_deal":false,"show_pot":false,"stakes":{"ante":"1","bring_in":"2","small_bet":"4","big_bet":null,"small_blind":null,"big_blind":null,"big_blind_ante":null,"smallest_chip":null,"point":null,"buy_in":null,"by_game":{}},"players":{"1":"100","2":"100","3":"100"},"rules":{"tied_boards":null,"common_card_opener":null,"may_skip_last_burn":null,"open_pair_big_bet":null,"raises":null,"raises_in_two_round_games":null,"uncapped":null,"odd_chip_by":null,"tournament":null,"bare_raise":null,"clock_seconds":null,"straddle":null,"button":null,"small_blind_counts_as_big":null,"kill":null,"progressive_fantasyland":null},"camera":null,"zones":{},"panel":null,"hub":null,"retention_days":null}}');
INSERT INTO "events" VALUES(2,1,'screen',0.0,'2026-12-25T14:34:56.270+00:00','{"t":0.0,"id":"ba821114edc84fafbd10e1e70aa4e5b5","turn":"1.0","by":"screen","seat":1,"row":null,"place":0,"type":"set-card","card":"Kd"}');
INSERT INTO "events" VALUES(3,1,'screen',0.0,'2026-12-25T14:34:56.283+00:00','{"t":0.0,"id":"465ebb1454054670b8d8d5f504e93493","turn":"1.0","by":"screen","seat":2,"row":null,"place":0,"type":"set-card","card":"4c"}');
INSERT INTO "events" VALUES(4,1,'screen',0.0,'2026-12-25T14:34:56.297+00:00','{"t":0.0,"id":"c4470920a0ec41edbc3ea38c2d34bd5e","turn":"1.0","by":"screen","seat":3,"row":null,"place":0,"type":"set-card","card":"9h"}');
INSERT INTO "events" VALUES(5,1,'screen',0.0,'2026-12-25T14:34:56.310+00:00','{"t":0.0,"id":"b215f32e717b44219f4386e0643ff7d6","turn":"1.3","by":"screen","type":"act","seat":1,"says":"bring-in","amount":null,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(6,1,'screen',0.0,'2026-12-25T14:34:56.329+00:00','{"t":0.0,"id":"4011695e171c492f848bd4440971a275","turn":"1.3.1","by":"screen","type":"act","seat":2,"says":"raise","amount":400,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(7,1,'screen',0.0,'2026-12-25T14:34:56.344+00:00','{"t":0.0,"id":"08c0c588cc6a42b58bc1456c2e99189a","turn":"1.3.2","by":"screen","type":"act","seat":3,"says":"fold","amount":null,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(8,1,'screen',0.0,'2026-12-25T14:34:56.358+00:00','{"t":0.0,"id":"02e26bca87984d0d9f799df23b54202e","turn":"1.3.3","by":"screen","type":"act","seat":1,"says":"fold","amount":null,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(9,1,'floor',20.0,'2026-12-25T14:34:56.369+00:00','{"t":20.0,"id":"level-2","type":"stakes","stakes":{"ante":"1","bring_in":"3","small_bet":"10","big_bet":null,"small_blind":null,"big_blind":null,"big_blind_ante":null,"smallest_chip":null,"point":null,"buy_in":null,"by_game":{}},"level":"Level 2","name":"Floor"}');
INSERT INTO "events" VALUES(10,1,'screen',20.0,'2026-12-25T14:34:56.372+00:00','{"t":20.0,"id":"566b084196124e2da4b0143caf6ae082","turn":"1.3.4","by":"screen","type":"call-floor"}');
INSERT INTO "events" VALUES(11,1,'floor',20.0,'2026-12-25T14:34:56.376+00:00','{"t":20.0,"id":"ack","type":"acknowledge","alert":10,"name":"Floor"}');
INSERT INTO "events" VALUES(12,1,'screen',20.0,'2026-12-25T14:34:56.382+00:00','{"t":20.0,"id":"9917108aaefa4fa596155adf0a796f90","turn":"1.3.4","by":"screen","type":"next-hand"}');
INSERT INTO "events" VALUES(13,1,'floor',20.0,'2026-12-25T14:34:56.394+00:00','{"t":20.0,"id":"ruling","type":"floor-ruling","hand":1,"name":"Floor","reason":"The fold stands"}');
INSERT INTO "events" VALUES(14,2,'screen',20.0,'2026-12-25T14:34:56.397+00:00','{"t":20.0,"id":"9734af3050a445bba62d427efe919da7","turn":"2.1","by":"screen","type":"pause","on":true}');
INSERT INTO "events" VALUES(15,2,'panel',20.0,'2026-12-25T14:34:56.401+00:00','{"t":20.0,"type":"reported","kind":"misplaced-button","text":"The button is at seat 1","source":"panel"}');
INSERT INTO "events" VALUES(16,2,'screen',80.0,'2026-12-25T14:34:56.407+00:00','{"t":80.0,"id":"8233780bbda2405db4cdd5d2d4680e25","turn":"2.1","by":"screen","type":"pause","on":false}');
INSERT INTO "events" VALUES(17,2,'camera',80.0,'2026-12-25T14:34:56.410+00:00','{"t":80.0,"type":"seen","zone":"board","view":"clear","face_down":false,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(18,2,'panel',80.0,'2026-12-25T14:34:56.423+00:00','{"t":80.0,"id":"bded48fec8d9496eb1679134fe8a9490","turn":"2.1","by":"panel","type":"act","seat":3,"says":null,"amount":null,"chips":[2500,500],"more_chips":[]}');
INSERT INTO "events" VALUES(19,2,'panel',80.0,'2026-12-25T14:34:56.429+00:00','{"t":80.0,"id":"3a82610eec15493aba69c4397a6ce747","turn":"2.1/1","by":"panel","type":"resolve","how":"as-ruled"}');
INSERT INTO "events" VALUES(20,2,'screen',80.0,'2026-12-25T14:34:56.446+00:00','{"t":80.0,"id":"65ce210a2f81422d996666e738b704b2","turn":"2.1.1/2","by":"screen","type":"act","seat":1,"says":"fold","amount":null,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(21,2,'screen',80.0,'2026-12-25T14:34:56.464+00:00','{"t":80.0,"id":"ad67ef4ed03b46388d99f3eb9e0f6b74","turn":"2.1.2/2","by":"screen","type":"undo"}');
INSERT INTO "events" VALUES(22,2,'screen',80.0,'2026-12-25T14:34:56.469+00:00','{"t":80.0,"id":"ab3b00db11e14bc28dc2e6f331eac3b4","turn":"2.1.1/3","by":"screen","type":"act","seat":2,"says":"call","amount":null,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(23,2,'screen',80.0,'2026-12-25T14:34:56.477+00:00','{"t":80.0,"id":"9cf9d820cc1b43739a6ec8eace21d85a","turn":"2.1.1/4","by":"screen","type":"resolve","how":"as-ruled"}');
CREATE TABLE floor_commands (id TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "floor_commands" VALUES('ack');
INSERT INTO "floor_commands" VALUES('level-2');
INSERT INTO "floor_commands" VALUES('ruling');
CREATE TABLE journal (id TEXT NOT NULL);
INSERT INTO "journal" VALUES('f881bbb6-7379-4835-b5b3-29ab6bbb92ba');
CREATE TABLE marks (pruned_through INTEGER NOT NULL, checksums_after INTEGER NOT NULL);
INSERT INTO "marks" VALUES(0,0);
CREATE TABLE outputs (
    sequence INTEGER NOT NULL REFERENCES events,
    place INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (sequence, place)
);
INSERT INTO "outputs" VALUES(1,0,'checkpoint','{"t": 0.0, "settings": {"format": 1, "name": "Table", "game": "mixed", "betting": "limit", "house": "tda", "rotation": ["razz", "no-limit holdem"], "hands_per_game": 1, "seats": 3, "rotating_deal": false, "show_pot": false, "stakes": {"ante": "1", "bring_in": "2", "small_bet": "4", "big_bet": null, "small_blind": null, "big_blind": null, "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "players": {"1": "100", "2": "100", "3": "100"}, "rules": {"tied_boards": null, "common_card_opener": null, "may_skip_last_burn": null, "open_pair_big_bet": null, "raises": null, "raises_in_two_round_games": null, "uncapped": null, "odd_chip_by": null, "tournament": null, "bare_raise": null, "clock_seconds": null, "straddle": null, "button": null, "small_blind_counts_as_big": null, "kill": null, "progressive_fantasyland": null}, "camera": null, "zones": {}, "panel": null, "hub": null, "retention_days": null}, "lineup": {"variant": "limit razz", "place_in_rotation": 0, "hands_left": null, "next_variant": null, "players": {"1": {"stack": 10000, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "2": {"stack": 10000, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "3": {"stack": 10000, "out": false, "debt": "nothing", "waits": 0, "posts": false}}, "leavers": {}, "last_players": [], "last": null, "button": null, "straddle": false, "last_winner": null, "killer": null, "fantasyland": {}, "level": {"stakes": null, "label": null}, "next_level": null, "paused": false, "held_alerts": {}}, "hand": 1, "sightings": [], "leftovers": [], "events": [{"t": 0.0, "type": "started", "settings": {"format": 1, "name": "Table", "game": "mixed", "betting": "limit", "house": "tda", "rotation": ["razz", "no-limit holdem"], "hands_per_game": 1, "seats": 3, "rotating_deal": false, "show_pot": false, "stakes": {"ante": "1", "bring_in": "2", "small_bet": "4", "big_bet": null, "small_blind": null, "big_blind": null, "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "players": {"1": "100", "2": "100", "3": "100"}, "rules": {"tied_boards": null, "common_card_opener": null, "may_skip_last_burn": null, "open_pair_big_bet": null, "raises": null, "raises_in_two_round_games": null, "uncapped": null, "odd_chip_by": null, "tournament": null, "bare_raise": null, "clock_seconds": null, "straddle": null, "button": null, "small_blind_counts_as_big": null, "kill": null, "progressive_fantasyland": null}, "camera": null, "zones": {}, "panel": null, "hub": null, "retention_days": null}}], "memory": {"prompted_at": 0.0, "dispute_due": null, "duplicate_in_hand": 0}, "revision": 0}');
INSERT INTO "outputs" VALUES(4,0,'prompt','{"t": 0.0, "hand": 1, "street": 3, "kind": "bring-in", "seat": 1, "rule": "S2", "reason": "Seat 1 brings in: K\u2666 is the highest card", "boards": {"1": ["Kd"], "2": ["4c"], "3": ["9h"]}, "board": [], "game": "razz"}');
INSERT INTO "outputs" VALUES(8,0,'result','{"t": 0.0, "hand": 1, "payouts": [{"pot": "main pot", "seat": 2, "amount": "7"}], "lines": [], "headline": "Seat 2 wins", "why": "it is the last hand left", "rule": "B1", "winners": [2], "standings": []}');
INSERT INTO "outputs" VALUES(8,1,'history','{"t": 0.0, "hand": 1, "phh": {"variant": "FR", "ante_trimming_status": true, "antes": ["1", "1", "1"], "bring_in": "2", "small_bet": "4", "big_bet": "8", "starting_stacks": ["100", "100", "100"], "actions": ["d dh p1 ????Kd", "d dh p2 ????4c", "d dh p3 ????9h", "p1 pb", "p2 cbr 4", "p3 f", "p1 f"], "hand": 1, "seats": [1, 2, 3], "table": "Table", "finishing_stacks": ["97", "104", "99"], "_game": "limit razz"}}');
INSERT INTO "outputs" VALUES(10,0,'alert','{"t": 20.0, "hand": 1, "kind": "floor-call", "text": "The dealer calls the floor"}');
INSERT INTO "outputs" VALUES(11,0,'acknowledged','{"t": 20.0, "hand": 1, "alert": 10, "name": "Floor"}');
INSERT INTO "outputs" VALUES(12,0,'checkpoint','{"t": 20.0, "settings": {"format": 1, "name": "Table", "game": "mixed", "betting": "limit", "house": "tda", "rotation": ["razz", "no-limit holdem"], "hands_per_game": 1, "seats": 3, "rotating_deal": false, "show_pot": false, "stakes": {"ante": "1", "bring_in": "2", "small_bet": "4", "big_bet": null, "small_blind": null, "big_blind": null, "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "players": {"1": "100", "2": "100", "3": "100"}, "rules": {"tied_boards": null, "common_card_opener": null, "may_skip_last_burn": null, "open_pair_big_bet": null, "raises": null, "raises_in_two_round_games": null, "uncapped": null, "odd_chip_by": null, "tournament": null, "bare_raise": null, "clock_seconds": null, "straddle": null, "button": null, "small_blind_counts_as_big": null, "kill": null, "progressive_fantasyland": null}, "camera": null, "zones": {}, "panel": null, "hub": null, "retention_days": null}, "lineup": {"variant": "no-limit holdem", "place_in_rotation": 1, "hands_left": null, "next_variant": null, "players": {"1": {"stack": 9700, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "2": {"stack": 10400, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "3": {"stack": 9900, "out": false, "debt": "nothing", "waits": 0, "posts": false}}, "leavers": {}, "last_players": [1, 2, 3], "last": null, "button": null, "straddle": false, "last_winner": null, "killer": null, "fantasyland": {}, "level": {"stakes": {"ante": "1", "bring_in": "3", "small_bet": "10", "big_bet": null, "small_blind": null, "big_blind": null, "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "label": "Level 2"}, "next_level": null, "paused": false, "held_alerts": {}}, "hand": 2, "sightings": [], "leftovers": [], "events": [], "memory": {"prompted_at": 20.0, "dispute_due": null, "duplicate_in_hand": 0}, "revision": 0}');
INSERT INTO "outputs" VALUES(12,1,'prompt','{"t": 20.0, "hand": 2, "street": 1, "kind": "first-to-act", "seat": 3, "rule": "D1", "reason": "Seat 3 acts first: it is left of the big blind at seat 2, with the button at 3", "boards": {}, "board": [], "game": "holdem"}');
INSERT INTO "outputs" VALUES(12,2,'hand','{"t": 20.0, "hand": 1, "seconds": 20.0, "game": "razz", "betting": "limit", "stakes": {"ante": "1", "small_bet": "4", "big_bet": "8", "bring_in": "2", "buy_in": "160"}, "level": null, "players": [1, 2, 3], "winners": [2], "headline": "Seat 2 wins", "tracked": true, "pot": "7", "checks": 0, "corrections": 0}');
INSERT INTO "outputs" VALUES(13,0,'floor-ruling','{"t": 20.0, "hand": 1, "name": "Floor", "reason": "The fold stands"}');
INSERT INTO "outputs" VALUES(18,0,'ruling','{"t": 80.0, "hand": 2, "rule": "N1", "reason": "Seat 3: a raise to 30"}');
INSERT INTO "outputs" VALUES(22,0,'ruling','{"t": 80.0, "hand": 2, "rule": "A9", "reason": "Seat 2: out of turn: it binds when the turn comes, unless someone bets or raises first"}');
CREATE TRIGGER no_update_of_events BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER no_update_of_outputs BEFORE UPDATE ON outputs BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE INDEX events_of_hand ON events (hand);
CREATE TRIGGER no_delete_of_events BEFORE DELETE ON events
    WHEN old.sequence > (SELECT pruned_through FROM marks) BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER no_delete_of_outputs BEFORE DELETE ON outputs
    WHEN old.sequence > (SELECT pruned_through FROM marks) BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
COMMIT;
