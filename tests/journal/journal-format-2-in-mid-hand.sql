-- Format 2, left in a hand that the camera was following. Never regenerate this.
PRAGMA application_id = 1413631059;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE checksums (sequence INTEGER PRIMARY KEY, crc INTEGER NOT NULL);
INSERT INTO "checksums" VALUES(1,2046870453);
INSERT INTO "checksums" VALUES(2,1148541281);
INSERT INTO "checksums" VALUES(3,3724860026);
INSERT INTO "checksums" VALUES(4,501566425);
INSERT INTO "checksums" VALUES(5,1184589502);
INSERT INTO "checksums" VALUES(6,1029613386);
INSERT INTO "checksums" VALUES(7,3611850572);
INSERT INTO "checksums" VALUES(8,696470088);
INSERT INTO "checksums" VALUES(9,4044453514);
INSERT INTO "checksums" VALUES(10,1160544367);
INSERT INTO "checksums" VALUES(11,2954514671);
INSERT INTO "checksums" VALUES(12,2586103513);
INSERT INTO "checksums" VALUES(13,2662310035);
INSERT INTO "checksums" VALUES(14,3551911132);
INSERT INTO "checksums" VALUES(15,3679725153);
INSERT INTO "checksums" VALUES(16,837510955);
INSERT INTO "checksums" VALUES(17,1055852791);
INSERT INTO "checksums" VALUES(18,3528031648);
INSERT INTO "checksums" VALUES(19,869295263);
INSERT INTO "checksums" VALUES(20,3009672737);
INSERT INTO "checksums" VALUES(21,1797772446);
INSERT INTO "checksums" VALUES(22,2100627631);
INSERT INTO "checksums" VALUES(23,3677340315);
CREATE TABLE events (
    sequence INTEGER PRIMARY KEY,
    hand INTEGER NOT NULL,
    source TEXT NOT NULL,
    t REAL NOT NULL,
    wall_time TEXT NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1,'table',0.0,'2026-12-26T09:21:00.449+00:00','{"t":0.0,"type":"started","settings":{"format":1,"name":"Table","game":"stud","betting":"limit","house":"roberts","rotation":[],"hands_per_game":null,"seats":null,"rotating_deal":false,"show_pot":false,"stakes":{"ante":"1","bring_in":"2","small_bet":"5","big_bet":"10","small_blind":null,"big_blind":null,"big_blind_ante":null,"smallest_chip":null,"point":null,"buy_in":null,"by_game":{}},"players":{"1":"100","3":"100","6":"100"},"rules":{"tied_boards":null,"common_card_opener":null,"may_skip_last_burn":null,"open_pair_big_bet":null,"raises":null,"raises_in_two_round_games":null,"uncapped":null,"odd_chip_by":null,"tournament":null,"bare_raise":null,"clock_seconds":null,"straddle":null,"button":null,"small_blind_counts_as_big":null,"kill":null,"progressive_fantasyland":null},"camera":null,"zones":{"1":[[0.0125,0.6667],[0.25,0.6667],[0.25,0.9722],[0.0125,0.9722]],"2":[[0.0125,0.3472],[0.25,0.3472],[0.25,0.6528],[0.0125,0.6528]],"3":[[0.0125,0.0278],[0.25,0.0278],[0.25,0.3333],[0.0125,0.3333]],"4":[[0.2583,0.0278],[0.4958,0.0278],[0.4958,0.3333],[0.2583,0.3333]],"5":[[0.5042,0.0278],[0.7417,0.0278],[0.7417,0.3333],[0.5042,0.3333]],"6":[[0.75,0.0278],[0.9875,0.0278],[0.9875,0.3333],[0.75,0.3333]],"7":[[0.75,0.3472],[0.9875,0.3472],[0.9875,0.6528],[0.75,0.6528]],"8":[[0.75,0.6667],[0.9875,0.6667],[0.9875,0.9722],[0.75,0.9722]]},"panel":null,"hub":null,"retention_days":null}}');
INSERT INTO "events" VALUES(2,1,'camera',0.0,'2026-12-26T09:21:00.455+00:00','{"t":0.0,"type":"seen","zone":"1","view":"clear","face_down":false,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(3,1,'camera',0.0,'2026-12-26T09:21:00.457+00:00','{"t":0.0,"type":"seen","zone":"2","view":"clear","face_down":false,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(4,1,'camera',0.0,'2026-12-26T09:21:00.460+00:00','{"t":0.0,"type":"seen","zone":"3","view":"clear","face_down":false,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(5,1,'camera',0.0,'2026-12-26T09:21:00.461+00:00','{"t":0.0,"type":"seen","zone":"4","view":"clear","face_down":false,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(6,1,'camera',0.0,'2026-12-26T09:21:00.463+00:00','{"t":0.0,"type":"seen","zone":"5","view":"clear","face_down":false,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(7,1,'camera',0.0,'2026-12-26T09:21:00.465+00:00','{"t":0.0,"type":"seen","zone":"6","view":"clear","face_down":false,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(8,1,'camera',0.0,'2026-12-26T09:21:00.468+00:00','{"t":0.0,"type":"seen","zone":"7","view":"clear","face_down":false,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(9,1,'camera',0.0,'2026-12-26T09:21:00.470+00:00','{"t":0.0,"type":"seen","zone":"8","view":"clear","face_down":false,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(10,1,'camera',3.00000000000000044408e-01,'2026-12-26T09:21:00.472+00:00','{"t":0.30000000000000004,"type":"seen","zone":"1","view":"clear","face_down":true,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(11,1,'camera',0.6,'2026-12-26T09:21:00.474+00:00','{"t":0.6,"type":"seen","zone":"3","view":"clear","face_down":true,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(12,1,'camera',8.99999999999999911182e-01,'2026-12-26T09:21:00.476+00:00','{"t":0.8999999999999999,"type":"seen","zone":"6","view":"clear","face_down":true,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(13,1,'camera',1.2,'2026-12-26T09:21:00.479+00:00','{"t":1.2,"type":"seen","zone":"1","view":"clear","face_down":true,"reads":["Kd"],"turned":[]}');
INSERT INTO "events" VALUES(14,1,'camera',1.50000000000000022204e+00,'2026-12-26T09:21:00.481+00:00','{"t":1.5000000000000002,"type":"seen","zone":"3","view":"clear","face_down":true,"reads":["2c"],"turned":[]}');
INSERT INTO "events" VALUES(15,1,'camera',1.80000000000000048849e+00,'2026-12-26T09:21:00.485+00:00','{"t":1.8000000000000005,"type":"seen","zone":"6","view":"clear","face_down":true,"reads":["9h"],"turned":[]}');
INSERT INTO "events" VALUES(16,1,'screen',3.80000000000000204281e+00,'2026-12-26T09:21:00.489+00:00','{"t":3.800000000000002,"id":"eab5b28526a5499db1bdd136b8e8343a","turn":"1.3","by":"screen","type":"act","seat":3,"says":"bring-in","amount":null,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(17,1,'screen',3.80000000000000204281e+00,'2026-12-26T09:21:00.496+00:00','{"t":3.800000000000002,"id":"31ec6d9597e64bd5946187a7d275c92a","turn":"1.3.1","by":"screen","type":"act","seat":6,"says":"raise","amount":500,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(18,1,'screen',3.80000000000000204281e+00,'2026-12-26T09:21:00.502+00:00','{"t":3.800000000000002,"id":"7479bb5a556444e5b8fcc50206d0bcad","turn":"1.3.2","by":"screen","type":"act","seat":1,"says":"call","amount":null,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(19,1,'screen',3.80000000000000204281e+00,'2026-12-26T09:21:00.507+00:00','{"t":3.800000000000002,"id":"cbfba62bc7b349609a68030da6b3a4c2","turn":"1.3.3","by":"screen","type":"act","seat":3,"says":"fold","amount":null,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(20,1,'camera',4.10000000000000142108e+00,'2026-12-26T09:21:00.511+00:00','{"t":4.100000000000001,"type":"seen","zone":"3","view":"clear","face_down":false,"reads":[],"turned":[]}');
INSERT INTO "events" VALUES(21,1,'camera',5.39999999999999680255e+00,'2026-12-26T09:21:00.514+00:00','{"t":5.399999999999997,"type":"seen","zone":"1","view":"clear","face_down":true,"reads":["Kd","4s"],"turned":[]}');
INSERT INTO "events" VALUES(22,1,'camera',5.69999999999999573674e+00,'2026-12-26T09:21:00.518+00:00','{"t":5.699999999999996,"type":"seen","zone":"6","view":"clear","face_down":true,"reads":["9h","9c"],"turned":[]}');
INSERT INTO "events" VALUES(23,1,'screen',6.69999999999999218402e+00,'2026-12-26T09:21:00.522+00:00','{"t":6.699999999999992,"id":"608856e0daa448548e27a8e08f6581dd","turn":"1.4.4","by":"screen","type":"act","seat":6,"says":"raise","amount":500,"chips":[],"more_chips":[]}');
CREATE TABLE floor_commands (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE journal (id TEXT NOT NULL);
INSERT INTO "journal" VALUES('b6c3be0a-7c15-4eb2-a89b-cf50d4caecd4');
CREATE TABLE marks (pruned_through INTEGER NOT NULL, checksums_after INTEGER NOT NULL);
INSERT INTO "marks" VALUES(0,0);
CREATE TABLE outputs (
    sequence INTEGER NOT NULL REFERENCES events,
    place INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (sequence, place)
);
INSERT INTO "outputs" VALUES(1,0,'checkpoint','{"t": 0.0, "settings": {"format": 1, "name": "Table", "game": "stud", "betting": "limit", "house": "roberts", "rotation": [], "hands_per_game": null, "seats": null, "rotating_deal": false, "show_pot": false, "stakes": {"ante": "1", "bring_in": "2", "small_bet": "5", "big_bet": "10", "small_blind": null, "big_blind": null, "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "players": {"1": "100", "3": "100", "6": "100"}, "rules": {"tied_boards": null, "common_card_opener": null, "may_skip_last_burn": null, "open_pair_big_bet": null, "raises": null, "raises_in_two_round_games": null, "uncapped": null, "odd_chip_by": null, "tournament": null, "bare_raise": null, "clock_seconds": null, "straddle": null, "button": null, "small_blind_counts_as_big": null, "kill": null, "progressive_fantasyland": null}, "camera": null, "zones": {"1": [[0.0125, 0.6667], [0.25, 0.6667], [0.25, 0.9722], [0.0125, 0.9722]], "2": [[0.0125, 0.3472], [0.25, 0.3472], [0.25, 0.6528], [0.0125, 0.6528]], "3": [[0.0125, 0.0278], [0.25, 0.0278], [0.25, 0.3333], [0.0125, 0.3333]], "4": [[0.2583, 0.0278], [0.4958, 0.0278], [0.4958, 0.3333], [0.2583, 0.3333]], "5": [[0.5042, 0.0278], [0.7417, 0.0278], [0.7417, 0.3333], [0.5042, 0.3333]], "6": [[0.75, 0.0278], [0.9875, 0.0278], [0.9875, 0.3333], [0.75, 0.3333]], "7": [[0.75, 0.3472], [0.9875, 0.3472], [0.9875, 0.6528], [0.75, 0.6528]], "8": [[0.75, 0.6667], [0.9875, 0.6667], [0.9875, 0.9722], [0.75, 0.9722]]}, "panel": null, "hub": null, "retention_days": null}, "lineup": {"variant": "limit stud", "place_in_rotation": 0, "hands_left": null, "next_variant": null, "players": {"1": {"stack": 10000, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "3": {"stack": 10000, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "6": {"stack": 10000, "out": false, "debt": "nothing", "waits": 0, "posts": false}}, "leavers": {}, "last_players": [], "last": null, "button": null, "straddle": false, "last_winner": null, "killer": null, "fantasyland": {}, "level": {"stakes": null, "label": null}, "next_level": null, "paused": false, "held_alerts": {}}, "hand": 1, "sightings": [], "leftovers": [], "events": [{"t": 0.0, "type": "started", "settings": {"format": 1, "name": "Table", "game": "stud", "betting": "limit", "house": "roberts", "rotation": [], "hands_per_game": null, "seats": null, "rotating_deal": false, "show_pot": false, "stakes": {"ante": "1", "bring_in": "2", "small_bet": "5", "big_bet": "10", "small_blind": null, "big_blind": null, "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "players": {"1": "100", "3": "100", "6": "100"}, "rules": {"tied_boards": null, "common_card_opener": null, "may_skip_last_burn": null, "open_pair_big_bet": null, "raises": null, "raises_in_two_round_games": null, "uncapped": null, "odd_chip_by": null, "tournament": null, "bare_raise": null, "clock_seconds": null, "straddle": null, "button": null, "small_blind_counts_as_big": null, "kill": null, "progressive_fantasyland": null}, "camera": null, "zones": {"1": [[0.0125, 0.6667], [0.25, 0.6667], [0.25, 0.9722], [0.0125, 0.9722]], "2": [[0.0125, 0.3472], [0.25, 0.3472], [0.25, 0.6528], [0.0125, 0.6528]], "3": [[0.0125, 0.0278], [0.25, 0.0278], [0.25, 0.3333], [0.0125, 0.3333]], "4": [[0.2583, 0.0278], [0.4958, 0.0278], [0.4958, 0.3333], [0.2583, 0.3333]], "5": [[0.5042, 0.0278], [0.7417, 0.0278], [0.7417, 0.3333], [0.5042, 0.3333]], "6": [[0.75, 0.0278], [0.9875, 0.0278], [0.9875, 0.3333], [0.75, 0.3333]], "7": [[0.75, 0.3472], [0.9875, 0.3472], [0.9875, 0.6528], [0.75, 0.6528]], "8": [[0.75, 0.6667], [0.9875, 0.6667], [0.9875, 0.9722], [0.75, 0.9722]]}, "panel": null, "hub": null, "retention_days": null}}], "memory": {"prompted_at": 0.0, "dispute_due": null, "duplicate_in_hand": 0, "floor_called_at": null}, "revision": 0}');
INSERT INTO "outputs" VALUES(15,0,'prompt','{"t": 1.8, "hand": 1, "street": 3, "kind": "bring-in", "seat": 3, "rule": "S2", "reason": "Seat 3 brings in: 2\u2663 is the lowest card", "boards": {"1": ["Kd"], "3": ["2c"], "6": ["9h"]}, "board": [], "game": "stud"}');
INSERT INTO "outputs" VALUES(22,0,'prompt','{"t": 5.7, "hand": 1, "street": 4, "kind": "first-to-act", "seat": 6, "rule": "S7", "reason": "Seat 6 acts first: 9\u2665 9\u2663 (a pair of nines) is the highest board", "boards": {"1": ["Kd", "4s"], "6": ["9h", "9c"]}, "board": [], "game": "stud"}');
CREATE TRIGGER no_update_of_events BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER no_update_of_outputs BEFORE UPDATE ON outputs BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE INDEX events_of_hand ON events (hand);
CREATE TRIGGER no_delete_of_events BEFORE DELETE ON events
    WHEN old.sequence > (SELECT pruned_through FROM marks) BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER no_delete_of_outputs BEFORE DELETE ON outputs
    WHEN old.sequence > (SELECT pruned_through FROM marks) BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
COMMIT;
