-- A journal as format 3 wrote it. Never regenerate this: every later version must open it.
PRAGMA application_id = 1413631059;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE checksums (sequence INTEGER PRIMARY KEY, crc INTEGER NOT NULL);
INSERT INTO "checksums" VALUES(1,4267455301);
INSERT INTO "checksums" VALUES(2,4043238826);
INSERT INTO "checksums" VALUES(3,2662640197);
INSERT INTO "checksums" VALUES(4,176201328);
INSERT INTO "checksums" VALUES(5,4199169428);
INSERT INTO "checksums" VALUES(6,511158398);
INSERT INTO "checksums" VALUES(7,3805472127);
INSERT INTO "checksums" VALUES(8,613300614);
INSERT INTO "checksums" VALUES(9,3834548782);
INSERT INTO "checksums" VALUES(10,3567875889);
INSERT INTO "checksums" VALUES(11,3908477111);
CREATE TABLE events (
    sequence INTEGER PRIMARY KEY,
    hand INTEGER NOT NULL,
    source TEXT NOT NULL,
    t REAL NOT NULL,
    wall_time TEXT NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1,'table',0.0,'2026-12-26T12:17:59.603+00:00','{"t":0.0,"type":"started","settings":{"format":1,"name":"Table","game":"holdem","betting":"no-limit","house":"tda","rotation":[],"hands_per_game":null,"seats":null,"rotating_deal":false,"show_pot":false,"stakes":{"ante":null,"bring_in":null,"small_bet":null,"big_bet":null,"small_blind":"5","big_blind":"10","big_blind_ante":null,"smallest_chip":null,"point":null,"buy_in":null,"by_game":{}},"players":{"1":"500","2":"500","3":"500","4":"500","5":"90","6":"500"},"rules":{"tied_boards":null,"common_card_opener":null,"may_skip_last_burn":null,"open_pair_big_bet":null,"raises":null,"raises_in_two_round_games":null,"uncapped":null,"odd_chip_by":null,"tournament":null,"bare_raise":null,"clock_seconds":null,"straddle":null,"button":null,"small_blind_counts_as_big":null,"kill":null,"progressive_fantasyland":null},"camera":null,"zones":{},"panel":null,"hub":null,"retention_days":null}}');
INSERT INTO "events" VALUES(2,1,'screen',0.0,'2026-12-26T12:17:59.609+00:00','{"t":0.0,"id":"f2a20e710e1f42d6974c9f36adff8505","turn":"1.1","by":"screen","type":"seat","seat":3,"do":"sit-out","amount":null,"other":null}');
INSERT INTO "events" VALUES(3,1,'floor',0.0,'2026-12-26T12:17:59.615+00:00','{"t":0.0,"id":"l","type":"stakes","stakes":{"ante":null,"bring_in":null,"small_bet":null,"big_bet":null,"small_blind":"10","big_blind":"20","big_blind_ante":null,"smallest_chip":null,"point":null,"buy_in":null,"by_game":{}},"level":null,"name":null}');
INSERT INTO "events" VALUES(4,1,'screen',0.0,'2026-12-26T12:17:59.622+00:00','{"t":0.0,"id":"d9ed957175684eb995615a39ae38ee50","turn":"1.1","by":"screen","type":"fold","seat":4,"on":true}');
INSERT INTO "events" VALUES(5,1,'screen',0.0,'2026-12-26T12:17:59.628+00:00','{"t":0.0,"id":"d88371004a2643c4b46de89386eb196a","turn":"1.1","by":"screen","type":"fold","seat":4,"on":false}');
INSERT INTO "events" VALUES(6,1,'screen',0.0,'2026-12-26T12:17:59.634+00:00','{"t":0.0,"id":"31b0298c94dd4b589ff31fa37b2c9c19","turn":"1.1","by":"screen","type":"clock","on":true}');
INSERT INTO "events" VALUES(7,1,'screen',0.0,'2026-12-26T12:17:59.639+00:00','{"t":0.0,"id":"277dff021ea84571a5dd479dc00b8737","turn":"1.1","by":"screen","type":"seat","seat":4,"do":"rebuy","amount":20000,"other":null}');
INSERT INTO "events" VALUES(8,1,'screen',0.0,'2026-12-26T12:17:59.646+00:00','{"t":0.0,"id":"fd9a68d250ac46abad59da9ff845ffca","turn":"1.1/1","by":"screen","type":"act","seat":4,"says":null,"amount":1200,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(9,1,'screen',0.0,'2026-12-26T12:17:59.653+00:00','{"t":0.0,"id":"4d0e1ee2996f441fb839260b167db81e","turn":"1.1/2","by":"screen","type":"resolve","how":"as-ruled"}');
INSERT INTO "events" VALUES(10,1,'screen',0.0,'2026-12-26T12:17:59.660+00:00','{"t":0.0,"id":"34ea72853e8a4d71960ba279241be960","turn":"1.1.1/3","by":"screen","type":"act","seat":5,"says":"all-in","amount":8300,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(11,1,'screen',0.0,'2026-12-26T12:17:59.664+00:00','{"t":0.0,"id":"call","turn":"1.1.2/3","by":"screen","type":"call-floor"}');
CREATE TABLE floor_commands (id TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "floor_commands" VALUES('l');
CREATE TABLE journal (id TEXT NOT NULL);
INSERT INTO "journal" VALUES('31e1eb4a-3f43-4654-9675-bbe8c16180c8');
CREATE TABLE marks (pruned_through INTEGER NOT NULL, checksums_after INTEGER NOT NULL);
INSERT INTO "marks" VALUES(0,0);
CREATE TABLE outputs (
    sequence INTEGER NOT NULL REFERENCES events,
    place INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (sequence, place)
);
INSERT INTO "outputs" VALUES(1,0,'checkpoint','{"t": 0.0, "settings": {"format": 1, "name": "Table", "game": "holdem", "betting": "no-limit", "house": "tda", "rotation": [], "hands_per_game": null, "seats": null, "rotating_deal": false, "show_pot": false, "stakes": {"ante": null, "bring_in": null, "small_bet": null, "big_bet": null, "small_blind": "5", "big_blind": "10", "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "players": {"1": "500", "2": "500", "3": "500", "4": "500", "5": "90", "6": "500"}, "rules": {"tied_boards": null, "common_card_opener": null, "may_skip_last_burn": null, "open_pair_big_bet": null, "raises": null, "raises_in_two_round_games": null, "uncapped": null, "odd_chip_by": null, "tournament": null, "bare_raise": null, "clock_seconds": null, "straddle": null, "button": null, "small_blind_counts_as_big": null, "kill": null, "progressive_fantasyland": null}, "camera": null, "zones": {}, "panel": null, "hub": null, "retention_days": null}, "lineup": {"variant": "no-limit holdem", "place_in_rotation": 0, "hands_left": null, "next_variant": null, "players": {"1": {"stack": 50000, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "2": {"stack": 50000, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "3": {"stack": 50000, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "4": {"stack": 50000, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "5": {"stack": 9000, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "6": {"stack": 50000, "out": false, "debt": "nothing", "waits": 0, "posts": false}}, "leavers": {}, "last_players": [], "last": null, "button": null, "straddle": false, "last_winner": null, "killer": null, "fantasyland": {}, "level": {"stakes": null, "label": null}, "next_level": null, "paused": false, "held_alerts": {}}, "hand": 1, "sightings": [], "leftovers": [], "events": [{"t": 0.0, "type": "started", "settings": {"format": 1, "name": "Table", "game": "holdem", "betting": "no-limit", "house": "tda", "rotation": [], "hands_per_game": null, "seats": null, "rotating_deal": false, "show_pot": false, "stakes": {"ante": null, "bring_in": null, "small_bet": null, "big_bet": null, "small_blind": "5", "big_blind": "10", "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "players": {"1": "500", "2": "500", "3": "500", "4": "500", "5": "90", "6": "500"}, "rules": {"tied_boards": null, "common_card_opener": null, "may_skip_last_burn": null, "open_pair_big_bet": null, "raises": null, "raises_in_two_round_games": null, "uncapped": null, "odd_chip_by": null, "tournament": null, "bare_raise": null, "clock_seconds": null, "straddle": null, "button": null, "small_blind_counts_as_big": null, "kill": null, "progressive_fantasyland": null}, "camera": null, "zones": {}, "panel": null, "hub": null, "retention_days": null}}], "memory": {"prompted_at": 0.0, "dispute_due": null, "duplicate_in_hand": 0, "floor_called_at": null}, "revision": 0, "format": 3}');
INSERT INTO "outputs" VALUES(2,0,'prompt','{"t": 0.0, "hand": 1, "street": 1, "kind": "first-to-act", "seat": 4, "rule": "D1", "reason": "Seat 4 acts first: it is left of the big blind at seat 2, with the button at 6", "boards": {}, "board": [], "game": "holdem"}');
INSERT INTO "outputs" VALUES(8,0,'ruling','{"t": 0.0, "hand": 1, "rule": "N1", "reason": "Seat 4: the smallest raise is to 20, not 12; it becomes a raise to 20, by A8"}');
INSERT INTO "outputs" VALUES(11,0,'alert','{"t": 0.0, "hand": 1, "kind": "floor-call", "text": "The dealer calls the floor"}');
CREATE TRIGGER no_update_of_events BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER no_update_of_outputs BEFORE UPDATE ON outputs BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE INDEX events_of_hand ON events (hand);
CREATE TRIGGER no_delete_of_events BEFORE DELETE ON events
    WHEN old.sequence > (SELECT pruned_through FROM marks) BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER no_delete_of_outputs BEFORE DELETE ON outputs
    WHEN old.sequence > (SELECT pruned_through FROM marks) BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
COMMIT;
