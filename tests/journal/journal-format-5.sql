BEGIN TRANSACTION;
CREATE TABLE checksums (sequence INTEGER PRIMARY KEY, crc INTEGER NOT NULL);
INSERT INTO "checksums" VALUES(1,3677964221);
INSERT INTO "checksums" VALUES(2,50024402);
INSERT INTO "checksums" VALUES(3,2033760341);
INSERT INTO "checksums" VALUES(4,466618300);
INSERT INTO "checksums" VALUES(5,1320737896);
CREATE TABLE events (
    sequence INTEGER PRIMARY KEY,
    hand INTEGER NOT NULL,
    source TEXT NOT NULL,
    t REAL NOT NULL,
    wall_time TEXT NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1,'table',0.0,'2026-12-29T04:50:59.314+00:00','{"t":0.0,"type":"started","settings":{"format":1,"name":"Table","game":"holdem","betting":"no-limit","house":"roberts","keying":"bets-only","rotation":[],"hands_per_game":null,"seats":null,"rotating_deal":false,"show_pot":false,"stakes":{"ante":null,"bring_in":null,"small_bet":null,"big_bet":null,"small_blind":"5","big_blind":"10","big_blind_ante":null,"smallest_chip":null,"point":null,"buy_in":null,"by_game":{}},"players":{"1":"200","2":"200","3":"200"},"rules":{"tied_boards":null,"common_card_opener":null,"may_skip_last_burn":null,"open_pair_big_bet":null,"raises":null,"raises_in_two_round_games":null,"uncapped":null,"odd_chip_by":null,"tournament":null,"bare_raise":null,"clock_seconds":null,"straddle":null,"button":null,"small_blind_counts_as_big":null,"kill":null,"progressive_fantasyland":null},"camera":null,"zones":{},"panel":null,"hub":null,"retention_days":null}}');
INSERT INTO "events" VALUES(2,1,'screen',0.0,'2026-12-29T04:50:59.322+00:00','{"t":0.0,"id":"a295b76bd9914a798e15b0a6926d44ab","turn":"1.1","by":"screen","type":"act","seat":3,"says":"raise","amount":3000,"chips":[],"more_chips":[],"out":null,"in_turn":true}');
INSERT INTO "events" VALUES(3,1,'screen',0.0,'2026-12-29T04:50:59.334+00:00','{"t":0.0,"id":"011591e32fa645ac9b04e6ac4476217c","turn":"1.1.1","by":"screen","type":"all-dealt"}');
INSERT INTO "events" VALUES(4,1,'screen',0.0,'2026-12-29T04:50:59.342+00:00','{"t":0.0,"id":"0bc5fdd381654a5686ae42a26d8985af","turn":"1.2.1","by":"screen","type":"act","seat":2,"says":"raise","amount":2000,"chips":[],"more_chips":[],"out":null,"in_turn":true}');
INSERT INTO "events" VALUES(5,1,'screen',0.0,'2026-12-29T04:50:59.346+00:00','{"t":0.0,"id":"b2249dda02824bbc969873c91a6c3edf","turn":"1.2.2","by":"screen","type":"correct","seat":1,"action":"1.0.3000","says":"fold","amount":null}');
CREATE TABLE floor_commands (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE journal (id TEXT NOT NULL);
INSERT INTO "journal" VALUES('a027deb1-84b3-4e84-9b93-0c9a0a89cdac');
CREATE TABLE marks (pruned_through INTEGER NOT NULL, checksums_after INTEGER NOT NULL);
INSERT INTO "marks" VALUES(0,0);
CREATE TABLE outputs (
    sequence INTEGER NOT NULL REFERENCES events,
    place INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (sequence, place)
);
INSERT INTO "outputs" VALUES(1,0,'checkpoint','{"t": 0.0, "settings": {"format": 1, "name": "Table", "game": "holdem", "betting": "no-limit", "house": "roberts", "keying": "bets-only", "rotation": [], "hands_per_game": null, "seats": null, "rotating_deal": false, "show_pot": false, "stakes": {"ante": null, "bring_in": null, "small_bet": null, "big_bet": null, "small_blind": "5", "big_blind": "10", "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "players": {"1": "200", "2": "200", "3": "200"}, "rules": {"tied_boards": null, "common_card_opener": null, "may_skip_last_burn": null, "open_pair_big_bet": null, "raises": null, "raises_in_two_round_games": null, "uncapped": null, "odd_chip_by": null, "tournament": null, "bare_raise": null, "clock_seconds": null, "straddle": null, "button": null, "small_blind_counts_as_big": null, "kill": null, "progressive_fantasyland": null}, "camera": null, "zones": {}, "panel": null, "hub": null, "retention_days": null}, "lineup": {"variant": "no-limit holdem", "place_in_rotation": 0, "hands_left": null, "next_variant": null, "players": {"1": {"stack": 20000, "out": false, "debt": "nothing", "waits": 0, "posts": false, "absent": false, "leg_up": false}, "2": {"stack": 20000, "out": false, "debt": "nothing", "waits": 0, "posts": false, "absent": false, "leg_up": false}, "3": {"stack": 20000, "out": false, "debt": "nothing", "waits": 0, "posts": false, "absent": false, "leg_up": false}}, "unseated_stacks": {}, "leavers": {}, "last_players": [], "last": null, "button": null, "straddle": false, "last_winner": null, "killer": null, "fantasyland": {}, "level": {"stakes": null, "label": null}, "next_level": null, "next_settings": null, "paused": false, "held_alerts": {}}, "hand": 1, "sightings": [], "leftovers": [], "cards": [], "events": [{"t": 1e-06, "type": "started", "settings": {"format": 1, "name": "Table", "game": "holdem", "betting": "no-limit", "house": "roberts", "keying": "bets-only", "rotation": [], "hands_per_game": null, "seats": null, "rotating_deal": false, "show_pot": false, "stakes": {"ante": null, "bring_in": null, "small_bet": null, "big_bet": null, "small_blind": "5", "big_blind": "10", "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "players": {"1": "200", "2": "200", "3": "200"}, "rules": {"tied_boards": null, "common_card_opener": null, "may_skip_last_burn": null, "open_pair_big_bet": null, "raises": null, "raises_in_two_round_games": null, "uncapped": null, "odd_chip_by": null, "tournament": null, "bare_raise": null, "clock_seconds": null, "straddle": null, "button": null, "small_blind_counts_as_big": null, "kill": null, "progressive_fantasyland": null}, "camera": null, "zones": {}, "panel": null, "hub": null, "retention_days": null}}], "memory": {"prompted_at": 0.0, "dispute_due": null, "duplicate_in_hand": 0, "floor_called_at": null}, "revision": 0, "before": null, "format": 4}');
INSERT INTO "outputs" VALUES(3,0,'prompt','{"t": 0.0, "hand": 1, "street": 2, "kind": "first-to-act", "seat": 1, "rule": "D1", "reason": "Seat 1 acts first: after the flop, the first seat in play left of the button at seat 3 opens", "boards": {}, "board": [], "game": "holdem"}');
INSERT INTO "outputs" VALUES(3,1,'inferred','{"t": 0.0, "hand": 1, "actions": [{"id": "1.0.3000", "seat": 1, "round": 0, "street": "the deal", "action": "call", "total": "30", "text": "calls 30", "source": "inferred", "inferred": true}, {"id": "2.0.3000", "seat": 2, "round": 0, "street": "the deal", "action": "call", "total": "30", "text": "calls 30", "source": "inferred", "inferred": true}], "withdrawn": []}');
INSERT INTO "outputs" VALUES(4,0,'inferred','{"t": 0.0, "hand": 1, "actions": [{"id": "1.1.0", "seat": 1, "round": 1, "street": "the flop", "action": "check", "total": "0", "text": "checks", "source": "inferred", "inferred": true}], "withdrawn": []}');
INSERT INTO "outputs" VALUES(5,0,'inferred','{"t": 0.0, "hand": 1, "actions": [], "withdrawn": [{"id": "1.0.3000", "seat": 1, "round": 0, "street": "the deal", "action": "call", "total": "30", "text": "calls 30", "source": "inferred", "inferred": true}, {"id": "1.1.0", "seat": 1, "round": 1, "street": "the flop", "action": "check", "total": "0", "text": "checks", "source": "inferred", "inferred": true}]}');
CREATE TRIGGER no_update_of_events BEFORE UPDATE ON events BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER no_update_of_outputs BEFORE UPDATE ON outputs BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE INDEX events_of_hand ON events (hand);
CREATE TRIGGER no_delete_of_events BEFORE DELETE ON events
    WHEN old.sequence > (SELECT pruned_through FROM marks) BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER no_delete_of_outputs BEFORE DELETE ON outputs
    WHEN old.sequence > (SELECT pruned_through FROM marks) BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
COMMIT;
PRAGMA application_id = 1413631059;
PRAGMA user_version = 5;
