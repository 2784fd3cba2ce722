INSERT INTO person VALUES (1, 'Ada', 'Lovelace'), (2, 'Grace', 'Hopper'), (3, 'Flann', 'O''Brien');

INSERT INTO lock_guard (kind) VALUES ('TABLE'), ('LAYER'), ('OBJECT'), ('STATE');

INSERT INTO layers VALUES
  (1, 'Parcels', 'bob', 'METRES', 'UNCHECKED'),
  (2, 'Buildings', 'alice', 'METRES', 'UNCHECKED');

INSERT INTO features VALUES
  (1, 1, 'Lot 1', 20, 0, 0, 20, 30),
  (2, 1, 'Lot 2', 20, 20, 0, 40, 30),
  (3, 1, 'Lot 3', 35, 40, 0, 60, 30),
  (4, 2, 'Barn', 6, 4, 12, 14, 18),
  (5, 2, 'Mill', 12, 26, 12, 34, 18),
  (6, 2, 'Tower', 30, 46, 11, 55, 19);

INSERT INTO versions VALUES (1, 'Default', NULL, 1), (2, 'Subdivision', 1, 1);
INSERT INTO states VALUES (1, NULL);
INSERT INTO state_changes VALUES (1, 1, 'Lovelace'), (1, 2, 'Hopper'), (1, 3, 'O''Brien');
INSERT INTO state_tree (last_state_id) VALUES (1);
