-- A journal as format 3 wrote it. Never regenerate this: every later version must open it.
PRAGMA application_id = 1413631059;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE checksums (sequence INTEGER PRIMARY KEY, crc INTEGER NOT NULL);
INSERT INTO "checksums" VALUES(1,2313120833);
INSERT INTO "checksums" VALUES(2,3816114562);
INSERT INTO "checksums" VALUES(3,4129906572);
INSERT INTO "checksums" VALUES(4,1404376604);
INSERT INTO "checksums" VALUES(5,3264636095);
INSERT INTO "checksums" VALUES(6,710948240);
INSERT INTO "checksums" VALUES(7,1060905886);
INSERT INTO "checksums" VALUES(8,3278933796);
INSERT INTO "checksums" VALUES(9,2438103568);
INSERT INTO "checksums" VALUES(10,3098032615);
INSERT INTO "checksums" VALUES(11,773974144);
INSERT INTO "checksums" VALUES(12,3475434231);
INSERT INTO "checksums" VALUES(13,2821037220);
INSERT INTO "checksums" VALUES(14,713058908);
INSERT INTO "checksums" VALUES(15,647039690);
INSERT INTO "checksums" VALUES(16,2314438586);
INSERT INTO "checksums" VALUES(17,3306802033);
INSERT INTO "checksums" VALUES(18,2091897890);
INSERT INTO "checksums" VALUES(19,1249707079);
INSERT INTO "checksums" VALUES(20,1329866029);
INSERT INTO "checksums" VALUES(21,1600081334);
INSERT INTO "checksums" VALUES(22,300076824);
INSERT INTO "checksums" VALUES(23,3463569129);
CREATE TABLE events (
    sequence INTEGER PRIMARY KEY,
    hand INTEGER NOT NULL,
    source TEXT NOT NULL,
    t REAL NOT NULL,
    wall_time TEXT NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO "events" VALUES(1,1,'table',0.0,'2026-12-26T09:20:58.084+00:00','{"t":0.0,"type":"started","settings":{"format":1,"name":"Table","game":"stud","betting":"limit","house":"roberts","rotation":[],"hands_per_game":null,"seats":null,"rotating_deal":false,"show_pot":false,"stakes":{"ante":"1","bring_in":"2","small_bet":"5","big_bet":"10","small_blind":null,"big_blind":null,"big_blind_ante":null,"smallest_chip":null,"point":null,"buy_in":null,"by_game":{}},"players":{"1":"100","3":"100","6":"100"},"rules":{"tied_boards":null,"common_card_opener":null,"may_skip_last_burn":null,"open_pair_big_bet":null,"raises":null,"raises_in_two_round_games":null,"uncapped":null,"odd_chip_by":null,"tournament":null,"bare_raise":null,"clock_seconds":null,"straddle":null,"button":null,"small_blind_counts_as_big":null,"kill":null,"progressive_fantasyland":null},"camera":null,"zones":{"1":[[0.2833,0.8515],[0.2299,0.8477],[0.1788,0.8212],[0.1334,0.7714],[0.0972,0.7019],[0.1902,0.5859],[0.2056,0.6154],[0.2249,0.6366],[0.2467,0.6479],[0.2833,0.6495]],"2":[[0.0923,0.6887],[0.07,0.6026],[0.0614,0.5091],[0.0672,0.415],[0.087,0.327],[0.1859,0.4264],[0.1775,0.4638],[0.175,0.5039],[0.1787,0.5437],[0.1881,0.5803]],"3":[[0.0915,0.3133],[0.1257,0.2406],[0.1695,0.1867],[0.2198,0.1555],[0.273,0.1485],[0.273,0.3505],[0.2424,0.3535],[0.221,0.3667],[0.2023,0.3897],[0.1878,0.4206]],"4":[[0.2819,0.1485],[0.3354,0.1485],[0.3888,0.1485],[0.4423,0.1485],[0.4957,0.1485],[0.4957,0.3505],[0.4423,0.3505],[0.3888,0.3505],[0.3354,0.3505],[0.2819,0.3505]],"5":[[0.5046,0.1485],[0.5581,0.1485],[0.6115,0.1485],[0.665,0.1485],[0.7185,0.1485],[0.7185,0.3505],[0.665,0.3505],[0.6115,0.3505],[0.5581,0.3505],[0.5046,0.3505]],"6":[[0.7274,0.1485],[0.7806,0.1556],[0.8308,0.187],[0.8746,0.241],[0.9087,0.3139],[0.8122,0.4209],[0.7978,0.3899],[0.7792,0.3669],[0.7578,0.3535],[0.7274,0.3505]],"7":[[0.9132,0.3275],[0.9329,0.4156],[0.9386,0.5098],[0.9299,0.6033],[0.9075,0.6893],[0.8118,0.5805],[0.8213,0.5439],[0.825,0.5042],[0.8225,0.4641],[0.8142,0.4266]],"8":[[0.9026,0.7024],[0.8663,0.7718],[0.8209,0.8215],[0.7697,0.8478],[0.7164,0.8515],[0.7164,0.6495],[0.7532,0.6479],[0.7749,0.6367],[0.7942,0.6156],[0.8097,0.5861]]},"panel":null,"hub":null,"retention_days":null}}');
INSERT INTO "events" VALUES(2,1,'camera',0.0,'2026-12-26T09:20:58.092+00:00','{"t":0.0,"type":"seen","zone":"1","view":"clear","face_down":false,"reads":[],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(3,1,'camera',0.0,'2026-12-26T09:20:58.094+00:00','{"t":0.0,"type":"seen","zone":"2","view":"clear","face_down":false,"reads":[],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(4,1,'camera',0.0,'2026-12-26T09:20:58.100+00:00','{"t":0.0,"type":"seen","zone":"3","view":"clear","face_down":false,"reads":[],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(5,1,'camera',0.0,'2026-12-26T09:20:58.102+00:00','{"t":0.0,"type":"seen","zone":"4","view":"clear","face_down":false,"reads":[],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(6,1,'camera',0.0,'2026-12-26T09:20:58.112+00:00','{"t":0.0,"type":"seen","zone":"5","view":"clear","face_down":false,"reads":[],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(7,1,'camera',0.0,'2026-12-26T09:20:58.114+00:00','{"t":0.0,"type":"seen","zone":"6","view":"clear","face_down":false,"reads":[],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(8,1,'camera',0.0,'2026-12-26T09:20:58.116+00:00','{"t":0.0,"type":"seen","zone":"7","view":"clear","face_down":false,"reads":[],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(9,1,'camera',0.0,'2026-12-26T09:20:58.117+00:00','{"t":0.0,"type":"seen","zone":"8","view":"clear","face_down":false,"reads":[],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(10,1,'camera',3.00000000000000044408e-01,'2026-12-26T09:20:58.119+00:00','{"t":0.30000000000000004,"type":"seen","zone":"1","view":"clear","face_down":true,"reads":[],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(11,1,'camera',0.6,'2026-12-26T09:20:58.122+00:00','{"t":0.6,"type":"seen","zone":"3","view":"clear","face_down":true,"reads":[],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(12,1,'camera',8.99999999999999911182e-01,'2026-12-26T09:20:58.124+00:00','{"t":0.8999999999999999,"type":"seen","zone":"6","view":"clear","face_down":true,"reads":[],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(13,1,'camera',1.2,'2026-12-26T09:20:58.126+00:00','{"t":1.2,"type":"seen","zone":"1","view":"clear","face_down":true,"reads":["Kd"],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(14,1,'camera',1.50000000000000022204e+00,'2026-12-26T09:20:58.129+00:00','{"t":1.5000000000000002,"type":"seen","zone":"3","view":"clear","face_down":true,"reads":["2c"],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(15,1,'camera',1.80000000000000048849e+00,'2026-12-26T09:20:58.133+00:00','{"t":1.8000000000000005,"type":"seen","zone":"6","view":"clear","face_down":true,"reads":["9h"],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(16,1,'screen',3.80000000000000204281e+00,'2026-12-26T09:20:58.137+00:00','{"t":3.800000000000002,"id":"ce2afffa359e4d81be1e03833fcd0303","turn":"1.3","by":"screen","type":"act","seat":3,"says":"bring-in","amount":null,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(17,1,'screen',3.80000000000000204281e+00,'2026-12-26T09:20:58.142+00:00','{"t":3.800000000000002,"id":"c59b8c36faef434cace487c5036c0cff","turn":"1.3.1","by":"screen","type":"act","seat":6,"says":"raise","amount":500,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(18,1,'screen',3.80000000000000204281e+00,'2026-12-26T09:20:58.147+00:00','{"t":3.800000000000002,"id":"468e23df0b7c4e30918ad8f462473732","turn":"1.3.2","by":"screen","type":"act","seat":1,"says":"call","amount":null,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(19,1,'screen',3.80000000000000204281e+00,'2026-12-26T09:20:58.151+00:00','{"t":3.800000000000002,"id":"7279471c36cc4b43a0dcb12aa3a1d55c","turn":"1.3.3","by":"screen","type":"act","seat":3,"says":"fold","amount":null,"chips":[],"more_chips":[]}');
INSERT INTO "events" VALUES(20,1,'camera',4.10000000000000142108e+00,'2026-12-26T09:20:58.155+00:00','{"t":4.100000000000001,"type":"seen","zone":"3","view":"clear","face_down":false,"reads":[],"turned":[],"uncovered":[],"passage":"mucked"}');
INSERT INTO "events" VALUES(21,1,'camera',5.39999999999999680255e+00,'2026-12-26T09:20:58.158+00:00','{"t":5.399999999999997,"type":"seen","zone":"1","view":"clear","face_down":true,"reads":["Kd","4s"],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(22,1,'camera',5.69999999999999573674e+00,'2026-12-26T09:20:58.161+00:00','{"t":5.699999999999996,"type":"seen","zone":"6","view":"clear","face_down":true,"reads":["9h","9c"],"turned":[],"uncovered":[],"passage":null}');
INSERT INTO "events" VALUES(23,1,'screen',6.69999999999999218402e+00,'2026-12-26T09:20:58.165+00:00','{"t":6.699999999999992,"id":"8a975809fcb34eca9353ec64dbb6cda5","turn":"1.4.4","by":"screen","type":"act","seat":6,"says":"raise","amount":500,"chips":[],"more_chips":[]}');
CREATE TABLE floor_commands (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE journal (id TEXT NOT NULL);
INSERT INTO "journal" VALUES('c505269f-4b16-429e-b4c9-8e5c6bfaded2');
CREATE TABLE marks (pruned_through INTEGER NOT NULL, checksums_after INTEGER NOT NULL);
INSERT INTO "marks" VALUES(0,0);
CREATE TABLE outputs (
    sequence INTEGER NOT NULL REFERENCES events,
    place INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (sequence, place)
);
INSERT INTO "outputs" VALUES(1,0,'checkpoint','{"t": 0.0, "settings": {"format": 1, "name": "Table", "game": "stud", "betting": "limit", "house": "roberts", "rotation": [], "hands_per_game": null, "seats": null, "rotating_deal": false, "show_pot": false, "stakes": {"ante": "1", "bring_in": "2", "small_bet": "5", "big_bet": "10", "small_blind": null, "big_blind": null, "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "players": {"1": "100", "3": "100", "6": "100"}, "rules": {"tied_boards": null, "common_card_opener": null, "may_skip_last_burn": null, "open_pair_big_bet": null, "raises": null, "raises_in_two_round_games": null, "uncapped": null, "odd_chip_by": null, "tournament": null, "bare_raise": null, "clock_seconds": null, "straddle": null, "button": null, "small_blind_counts_as_big": null, "kill": null, "progressive_fantasyland": null}, "camera": null, "zones": {"1": [[0.2833, 0.8515], [0.2299, 0.8477], [0.1788, 0.8212], [0.1334, 0.7714], [0.0972, 0.7019], [0.1902, 0.5859], [0.2056, 0.6154], [0.2249, 0.6366], [0.2467, 0.6479], [0.2833, 0.6495]], "2": [[0.0923, 0.6887], [0.07, 0.6026], [0.0614, 0.5091], [0.0672, 0.415], [0.087, 0.327], [0.1859, 0.4264], [0.1775, 0.4638], [0.175, 0.5039], [0.1787, 0.5437], [0.1881, 0.5803]], "3": [[0.0915, 0.3133], [0.1257, 0.2406], [0.1695, 0.1867], [0.2198, 0.1555], [0.273, 0.1485], [0.273, 0.3505], [0.2424, 0.3535], [0.221, 0.3667], [0.2023, 0.3897], [0.1878, 0.4206]], "4": [[0.2819, 0.1485], [0.3354, 0.1485], [0.3888, 0.1485], [0.4423, 0.1485], [0.4957, 0.1485], [0.4957, 0.3505], [0.4423, 0.3505], [0.3888, 0.3505], [0.3354, 0.3505], [0.2819, 0.3505]], "5": [[0.5046, 0.1485], [0.5581, 0.1485], [0.6115, 0.1485], [0.665, 0.1485], [0.7185, 0.1485], [0.7185, 0.3505], [0.665, 0.3505], [0.6115, 0.3505], [0.5581, 0.3505], [0.5046, 0.3505]], "6": [[0.7274, 0.1485], [0.7806, 0.1556], [0.8308, 0.187], [0.8746, 0.241], [0.9087, 0.3139], [0.8122, 0.4209], [0.7978, 0.3899], [0.7792, 0.3669], [0.7578, 0.3535], [0.7274, 0.3505]], "7": [[0.9132, 0.3275], [0.9329, 0.4156], [0.9386, 0.5098], [0.9299, 0.6033], [0.9075, 0.6893], [0.8118, 0.5805], [0.8213, 0.5439], [0.825, 0.5042], [0.8225, 0.4641], [0.8142, 0.4266]], "8": [[0.9026, 0.7024], [0.8663, 0.7718], [0.8209, 0.8215], [0.7697, 0.8478], [0.7164, 0.8515], [0.7164, 0.6495], [0.7532, 0.6479], [0.7749, 0.6367], [0.7942, 0.6156], [0.8097, 0.5861]]}, "panel": null, "hub": null, "retention_days": null}, "lineup": {"variant": "limit stud", "place_in_rotation": 0, "hands_left": null, "next_variant": null, "players": {"1": {"stack": 10000, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "3": {"stack": 10000, "out": false, "debt": "nothing", "waits": 0, "posts": false}, "6": {"stack": 10000, "out": false, "debt": "nothing", "waits": 0, "posts": false}}, "leavers": {}, "last_players": [], "last": null, "button": null, "straddle": false, "last_winner": null, "killer": null, "fantasyland": {}, "level": {"stakes": null, "label": null}, "next_level": null, "paused": false, "held_alerts": {}}, "hand": 1, "sightings": [], "leftovers": [], "events": [{"t": 0.0, "type": "started", "settings": {"format": 1, "name": "Table", "game": "stud", "betting": "limit", "house": "roberts", "rotation": [], "hands_per_game": null, "seats": null, "rotating_deal": false, "show_pot": false, "stakes": {"ante": "1", "bring_in": "2", "small_bet": "5", "big_bet": "10", "small_blind": null, "big_blind": null, "big_blind_ante": null, "smallest_chip": null, "point": null, "buy_in": null, "by_game": {}}, "players": {"1": "100", "3": "100", "6": "100"}, "rules": {"tied_boards": null, "common_card_opener": null, "may_skip_last_burn": null, "open_pair_big_bet": null, "raises": null, "raises_in_two_round_games": null, "uncapped": null, "odd_chip_by": null, "tournament": null, "bare_raise": null, "clock_seconds": null, "straddle": null, "button": null, "small_blind_counts_as_big": null, "kill": null, "progressive_fantasyland": null}, "camera": null, "zones": {"1": [[0.2833, 0.8515], [0.2299, 0.8477], [0.1788, 0.8212], [0.1334, 0.7714], [0.0972, 0.7019], [0.1902, 0.5859], [0.2056, 0.6154], [0.2249, 0.6366], [0.2467, 0.6479], [0.2833, 0.6495]], "2": [[0.0923, 0.6887], [0.07, 0.6026], [0.0614, 0.5091], [0.0672, 0.415], [0.087, 0.327], [0.1859, 0.4264], [0.1775, 0.4638], [0.175, 0.5039], [0.1787, 0.5437], [0.1881, 0.5803]], "3": [[0.0915, 0.3133], [0.1257, 0.2406], [0.1695, 0.1867], [0.2198, 0.1555], [0.273, 0.1485], [0.273, 0.3505], [0.2424, 0.3535], [0.221, 0.3667], [0.2023, 0.3897], [0.1878, 0.4206]], "4": [[0.2819, 0.1485], [0.3354, 0.1485], [0.3888, 0.1485], [0.4423, 0.1485], [0.4957, 0.1485], [0.4957, 0.3505], [0.4423, 0.3505], [0.3888, 0.3505], [0.3354, 0.3505], [0.2819, 0.3505]], "5": [[0.5046, 0.1485], [0.5581, 0.1485], [0.6115, 0.1485], [0.665, 0.1485], [0.7185, 0.1485], [0.7185, 0.3505], [0.665, 0.3505], [0.6115, 0.3505], [0.5581, 0.3505], [0.5046, 0.3505]], "6": [[0.7274, 0.1485], [0.7806, 0.1556], [0.8308, 0.187], [0.8746, 0.241], [0.9087, 0.3139], [0.8122, 0.4209], [0.7978, 0.3899], [0.7792, 0.3669], [0.7578, 0.3535], [0.7274, 0.3505]], "7": [[0.9132, 0.3275], [0.9329, 0.4156], [0.9386, 0.5098], [0.9299, 0.6033], [0.9075, 0.6893], [0.8118, 0.5805], [0.8213, 0.5439], [0.825, 0.5042], [0.8225, 0.4641], [0.8142, 0.4266]], "8": [[0.9026, 0.7024], [0.8663, 0.7718], [0.8209, 0.8215], [0.7697, 0.8478], [0.7164, 0.8515], [0.7164, 0.6495], [0.7532, 0.6479], [0.7749, 0.6367], [0.7942, 0.6156], [0.8097, 0.5861]]}, "panel": null, "hub": null, "retention_days": null}}], "memory": {"prompted_at": 0.0, "dispute_due": null, "duplicate_in_hand": 0, "floor_called_at": null}, "revision": 0, "format": 3}');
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
